//! From a document to a value, and back.

use framelab_sim::{UnknownName, same_name};
use ron::error::{Error, Position, SpannedError};
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Document;
use crate::InputError;
use crate::bare_words::{HARD_SPACE, bare_words};

/// Each name that is respelt costs another parse, and no format has this many names.
const MOST_RESPELLINGS: usize = 200;
/// The parser counts up to four levels for each of the 64 that a file may have.
const MOST_LEVELS: usize = 256;

/// The version of a file's format. A file without one is taken for version 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct Version(u32);

impl Default for Version {
    fn default() -> Self {
        Self(1)
    }
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        match version {
            1 => Ok(Self(version)),
            0 => Err("format versions start at 1".to_owned()),
            _ => Err(format!("format version {version} needs a newer framelab; this one reads 1")),
        }
    }
}

impl From<Version> for u32 {
    fn from(version: Version) -> Self {
        version.0
    }
}

fn options() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
        .with_recursion_limit(MOST_LEVELS)
}

impl Document {
    /// Parses the document. Names of fields and variants may be in any letter case, with `-` or `_`.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, InputError> {
        if self.text.trim().is_empty() {
            return Err(InputError::new(&self.name, "the file is empty"));
        }
        let softened = rewritten(&self.text, 0, |word, _| (word == HARD_SPACE).then(|| " ".into()));
        let mut text = softened.unwrap_or_else(|| self.text.clone());
        let mut respellings = 0..MOST_RESPELLINGS;
        loop {
            let error = match options().from_str(&text) {
                Ok(value) => return Ok(value),
                Err(error) => error,
            };
            match respellings
                .next()
                .and_then(|_| respelt(&text, &error).or_else(|| made_whole(&text, &error)))
            {
                Some(better) => text = better,
                None => return Err(self.wrong_version().unwrap_or_else(|| self.explain(&error))),
            }
        }
    }

    /// A newer file may fail on some new field, when its version is the true cause.
    fn wrong_version(&self) -> Option<InputError> {
        let text = &self.text;
        let mut words = bare_words(text);
        words.find(|at| same_name(&text[at.clone()], "version") && is_field(&text[at.end..]))?;
        let number = words.next()?;
        let version = without_decimals(&text[number.clone()]).trim().parse::<u32>().ok()?;
        Some(self.error_at_byte(number.start, Version::try_from(version).err()?))
    }

    /// Whether it is a struct with the field `name`.
    pub fn has_field(&self, name: &str) -> bool {
        let Ok(ron::Value::Map(fields)) = options().from_str(&self.text) else {
            return self
                .text
                .lines()
                .any(|line| line.trim_start().starts_with(&format!("{name}:")));
        };
        fields.keys().any(|key| matches!(key, ron::Value::String(key) if same_name(key, name)))
    }

    fn explain(&self, error: &SpannedError) -> InputError {
        let cause = match unknown_name(&error.code) {
            Some((kind, found, valid)) => {
                UnknownName::new(kind, found, valid.iter().copied()).to_string()
            }
            None if error.code == Error::ExceededRecursionLimit => {
                "this is nested more than 64 deep".to_owned()
            }
            None => error.code.to_string(),
        };
        self.error_in(error.span.start.line, error.span.start.col, cause)
    }
}

fn unknown_name(error: &Error) -> Option<(&'static str, &str, &'static [&'static str])> {
    match error {
        Error::NoSuchStructField { expected, found, .. } => Some(("field", found, expected)),
        Error::NoSuchEnumVariant { expected, found, .. } => Some(("name", found, expected)),
        _ => None,
    }
}

/// `text` with the name that `error` is about spelt as the format spells it, there and further on.
fn respelt(text: &str, error: &SpannedError) -> Option<String> {
    let (found, proper) = match (&error.code, unknown_name(&error.code)) {
        (Error::SuggestRawIdentifier(found), _) => (found.as_str(), found.replace('-', "_")),
        (Error::ExpectedDifferentStructName { expected, found }, _) => {
            (found.as_str(), (*expected).to_owned())
        }
        (_, Some((_, found, valid))) => {
            (found, (*valid.iter().find(|name| same_name(name, found))?).to_owned())
        }
        _ => return None,
    };
    let start = offset_of(text, error.span.start);
    let at = start + text[start..].find(found)?;
    // A field and a variant may differ by their letter case alone.
    let was_field = is_field(&text[at + found.len()..]);
    rewritten(text, at, |word, after| {
        (is_field(after) == was_field && same_name(word, &proper)).then(|| proper.clone())
    })
}

/// If `error` stopped at a `6.0`, `text` with that and every later one as `6`. Any field takes that.
fn made_whole(text: &str, error: &SpannedError) -> Option<String> {
    let end = offset_of(text, error.span.end);
    text[end..].starts_with(".0").then_some(())?;
    rewritten(text, end, |word, _| Some(without_decimals(word)))
}

/// Spaces take the place of `.0`, so that later errors keep their columns.
fn without_decimals(word: &str) -> String {
    let whole = word.trim_end_matches('0').strip_suffix('.');
    let whole = whole.filter(|it| it.parse::<i128>().is_ok()).unwrap_or(word);
    format!("{whole}{}", " ".repeat(word.len() - whole.len()))
}

fn is_field(after_name: &str) -> bool {
    after_name.trim_start().starts_with(':')
}

/// `text` with each word from the byte `start` on as `change` has it, given it and what follows.
/// Nothing if that changes nothing.
fn rewritten(
    text: &str,
    start: usize,
    change: impl Fn(&str, &str) -> Option<String>,
) -> Option<String> {
    let (mut new_text, mut copied) = (String::new(), 0);
    for at in bare_words(text).filter(|at| at.end > start) {
        if let Some(word) = change(&text[at.clone()], &text[at.end..]) {
            new_text.extend([&text[copied..at.start], &word]);
            copied = at.end;
        }
    }
    Some(new_text + &text[copied..]).filter(|new_text| new_text != text)
}

fn offset_of(text: &str, Position { line, col }: Position) -> usize {
    let line: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
    line + text[line..].chars().take(col - 1).map(char::len_utf8).sum::<usize>()
}

/// As a file, with each element of a list or a map on a line of its own.
pub fn to_ron(value: &impl Serialize) -> String {
    let style = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n");
    // Only a map with keys that are not strings could fail, and no format has one.
    options().to_string_pretty(value, style).unwrap_or_default() + "\n"
}
