//! From a document to a value, and back.

use framelab_sim::{UnknownName, same_name};
use ron::error::{Error, Position, SpannedError};
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Document;
use crate::InputError;

/// Each respelt name costs another parse, and no file has this many different ones.
const MOST_RESPELLINGS: usize = 2_000;

/// The version of a file's format. A file without one is taken for version 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub(crate) struct Version(u32);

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
        .with_recursion_limit(64)
}

impl Document {
    /// Parses the document. Names of fields and variants may be in any letter case, with `-` or `_`.
    pub(crate) fn parse<T: DeserializeOwned>(&self) -> Result<T, InputError> {
        if self.text.trim().is_empty() {
            return Err(InputError::new(&self.name, "the file is empty"));
        }
        let mut text = self.text.clone();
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
                None => return Err(self.explain(&self.wrong_version().unwrap_or(error))),
            }
        }
    }

    /// A newer file may fail on some new field, when its version is the true cause.
    fn wrong_version(&self) -> Option<SpannedError> {
        #[derive(Deserialize)]
        struct Versioned {
            #[serde(default, rename = "version")]
            _version: Version,
        }
        let error = options().from_str::<Versioned>(&self.text).err()?;
        Some(error).filter(
            |error| matches!(&error.code, Error::Message(it) if it.starts_with("format version")),
        )
    }

    /// Whether it is a struct with the field `name`.
    pub(crate) fn has_field(&self, name: &str) -> bool {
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

/// `text` with the name that `error` is about spelt as the format spells it, if that is all it takes.
fn respelt(text: &str, error: &SpannedError) -> Option<String> {
    let (found, proper) = match (&error.code, unknown_name(&error.code)) {
        (Error::SuggestRawIdentifier(found), _) => (found.as_str(), found.replace('-', "_")),
        (_, Some((_, found, valid))) => {
            (found, (*valid.iter().find(|name| same_name(name, found))?).to_owned())
        }
        _ => return None,
    };
    let start = offset_of(text, error.span.start);
    let at = start + text[start..].find(found)?;
    (proper != found).then(|| [&text[..at], &proper, &text[at + found.len()..]].concat())
}

/// `text` with the `6.0` at which `error` stopped written as `6`, for a field that takes whole numbers.
fn made_whole(text: &str, error: &SpannedError) -> Option<String> {
    let (before, after) = text.split_at(offset_of(text, error.span.end));
    let rest = after.strip_prefix(".0")?.trim_start_matches('0');
    let is_whole = before.ends_with(|it: char| it.is_ascii_digit())
        && !rest.starts_with(char::is_alphanumeric);
    // Spaces take its place, so that later errors keep their columns.
    is_whole.then(|| [before, &" ".repeat(after.len() - rest.len()), rest].concat())
}

fn offset_of(text: &str, Position { line, col }: Position) -> usize {
    let line: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
    line + text[line..].chars().take(col - 1).map(char::len_utf8).sum::<usize>()
}

/// As a file, with each element of a list or a map on a line of its own.
pub(crate) fn to_ron(value: &impl Serialize) -> String {
    let style = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n");
    // Only a map with keys that are not strings could fail, and no format has one.
    options().to_string_pretty(value, style).unwrap_or_default() + "\n"
}
