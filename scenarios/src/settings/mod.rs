//! A scenario's settings.
//!
//! `table` lists them, with one entry each. `expand` makes the scenario's fields, the file format
//! and the descriptions of the flags from that list. `value` says how each type is read and saved.
//! `paths` is `--set`, which also reaches settings that have no flag.

mod expand;
mod paths;
mod table;
mod value;

use std::ffi::OsStr;

pub use paths::{Assignment, Assignments, SettingPath};
pub(crate) use paths::{Owner, Tuned};
pub(crate) use table::ScenarioFile;
pub use table::{Overrides, SETTINGS, Scenario};
pub use value::parse_whole_number;
pub(crate) use value::{Field, OwnFiles, Source, Value, WordList, Words};

use crate::InputError;

/// The description of one setting.
pub struct Setting {
    /// Its key in a scenario file.
    pub key: &'static str,
    /// What it means, as `--help` shows it.
    pub help: &'static str,
    /// Its flag and the name of the flag's value, such as `--seed N`. Empty if it has no flag.
    flag: &'static str,
    /// Its default, as a user would type it. Empty if by default it has no value.
    pub default: &'static str,
    /// Its unit, and its values in words, for `list settings`.
    unit: &'static str,
    range: &'static str,
    /// In place of `range`, for a setting that is one of a few names.
    choices: fn() -> Option<String>,
    /// Whether its flag may be given several times.
    pub repeats: bool,
    /// Whether it decides what was played, so that a recording refuses another value.
    pub(crate) fixed_by_recording: bool,
    parse: fn(&mut Overrides, Words) -> Result<(), InputError>,
    /// The value in the scenario, if the overrides would change it.
    pub(crate) changed_from: fn(&Scenario, &Overrides) -> Option<String>,
}

impl Setting {
    /// Gives the fields that an entry of the table leaves out.
    const BLANK: Self = Self {
        key: "",
        help: "",
        flag: "",
        default: "",
        unit: "",
        range: "",
        choices: || None,
        repeats: false,
        fixed_by_recording: false,
        parse: |_, _| Ok(()),
        changed_from: |_, _| None,
    };

    /// Its flag without the dashes, and the name of the flag's value.
    pub fn flag(&self) -> Option<(&'static str, &'static str)> {
        self.flag.strip_prefix("--")?.split_once(' ')
    }

    /// What an error calls it: its flag, or else its key.
    pub(crate) fn place(&self) -> &'static str {
        self.flag.split_once(' ').map_or(self.key, |(flag, _)| flag)
    }

    /// Puts the value that `words` give into `changes`, reading any file that they name. There is
    /// one word for each time that the flag was typed.
    pub fn parse_into(&self, changes: &mut Overrides, words: &[&OsStr]) -> Result<(), InputError> {
        (self.parse)(changes, Words { place: self.place(), words })
    }

    fn default_value<T: Value>(&self) -> Result<T, InputError> {
        let word = Some(OsStr::new(self.default)).filter(|word| !word.is_empty());
        T::parse(Words { place: self.place(), words: word.as_slice() })
    }
}
