//! From a document to a value, and back.

use std::marker::PhantomData;

use framelab_sim::{UnknownName, same_name};
use ron::error::{Error, SpannedError};
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::loose_names::LooseNames;
use crate::tidy::{tidied, version};
use crate::{Document, InputError};

/// The parser counts up to four levels for each of the 64 that a file may have.
const MOST_LEVELS: usize = 256;

/// The version of a file's format. A file without one is taken for version 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Into, Serialize, Deserialize)]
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
        let seed = LooseNames(PhantomData::<T>, &[]);
        let parsed = options().from_str_seed(&tidied(&self.text), seed);
        parsed.map_err(|error| self.wrong_version().unwrap_or_else(|| self.explain(&error)))
    }

    /// A newer file may fail on some new field, when its version is the true cause.
    fn wrong_version(&self) -> Option<InputError> {
        let (version, at) = version(&self.text)?;
        Some(self.error_at_byte(at, Version::try_from(version).err()?))
    }

    /// Whether it is a struct with the field `name`.
    pub fn has_field(&self, name: &str) -> bool {
        let Ok(ron::Value::Map(fields)) = options().from_str(&self.text) else {
            let start = format!("{name}:");
            return self.text.lines().any(|line| line.trim_start().starts_with(&start));
        };
        fields.keys().any(|key| matches!(key, ron::Value::String(key) if same_name(key, name)))
    }

    fn explain(&self, error: &SpannedError) -> InputError {
        let unknown = |kind, found: &str, valid: &[&str]| {
            UnknownName::new(kind, found, valid.iter().copied()).to_string()
        };
        let cause = match &error.code {
            Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
            Error::NoSuchEnumVariant { expected, found, .. } => unknown("name", found, expected),
            Error::ExceededRecursionLimit => "this is nested more than 64 deep".to_owned(),
            other => other.to_string(),
        };
        self.error_in(error.span.start.line, error.span.start.col, cause)
    }
}

/// `value` as the text of a file, with each element of a list or a map on a line of its own.
pub fn to_ron(value: &impl Serialize) -> String {
    let style = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n");
    // Only a map with keys that are not strings could fail, and no format has one.
    options().to_string_pretty(value, style).unwrap_or_default() + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct RomMap {
        #[serde(default)]
        version: Version,
        first_step: Step,
    }

    #[derive(Debug, PartialEq, Deserialize)]
    enum Step {
        WalkTo { cell_x: i32 },
        Say(String),
    }

    fn parse(text: &str) -> Result<Step, String> {
        let parsed = Document::built_in("it", text).parse::<RomMap>();
        parsed.map(|it| it.first_step).map_err(|it| it.to_string())
    }

    #[test]
    fn names_and_whole_numbers_may_be_spelled_loosely() {
        for text in [
            "RomMap(first_step: WalkTo(cell_x: -6))",
            "rommap(FIRST-STEP: walk-to(CellX: -6.00))",
            "ROMMAP\u{a0}(version: 1.0,\u{a0}firststep: WALKTO(cell_x: -6.))",
            "rom_map // It's \"a map.\n /* b */ (first-step: walk_to(cell-x: -6))",
            "/* /* /* a */ */ \" */ (first-step: WalkTo(cell-x: -6))",
        ] {
            assert_eq!(parse(text), Ok(Step::WalkTo { cell_x: -6 }), "{text}");
        }
    }

    #[test]
    fn text_in_quotes_is_kept() {
        let said = "a\" b-c(6.0)\u{a0}\"";
        for quoted in
            [format!("\"{}\"", said.replace('"', "\\\"")), format!("r#####\"{said}\"#####")]
        {
            let text = format!("(first_step: Say({quoted}))");
            assert_eq!(parse(&text), Ok(Step::Say(said.to_owned())), "{text}");
        }
    }

    #[test]
    fn an_error_keeps_its_place_and_cause() {
        for (text, start) in [
            (
                "rom-map(version: 1.0, frist_step: 1)",
                "it:1:23: unknown field `frist_step`; the nearest is `first_step`",
            ),
            ("(new_field: 1,\n Version: 2.0)", "it:2:11: format version 2 needs a newer"),
            ("Other(first_step: Say(\"\"))", "it:1:1: Expected struct"),
        ] {
            let error = parse(text).unwrap_err();
            assert!(error.starts_with(start), "{error}");
        }
    }
}
