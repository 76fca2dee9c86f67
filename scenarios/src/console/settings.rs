//! The console and the ROM as settings.
//!
//! A saved scenario names a core and a ROM by their absolute paths, and never copies them: they may
//! be large, and not the user's to pass on.

use std::path::{Path, PathBuf};

use super::{ConsoleChoice, with_home_expanded};
use crate::InputError;
use crate::read::word::Written;
use crate::settings::{OwnFiles, Source, Value, Words};

/// `None` is [the default](ConsoleChoice::default), which a saved scenario spells out.
impl Value for Option<ConsoleChoice> {
    type Saved = Written<ConsoleChoice>;

    fn parse(words: Words) -> Result<Self, InputError> {
        Ok(words.parse_each(ConsoleChoice::in_this_build)?.pop())
    }

    fn read(saved: &Self::Saved, source: Source) -> Result<Self, InputError> {
        Ok(Some(with_core_at(saved.0.clone(), |core| source.document.folder.join(core))))
    }

    fn save(&self, _: &mut OwnFiles) -> Option<Self::Saved> {
        Some(Written(with_core_at(self.clone().unwrap_or_default(), absolute)))
    }

    fn describe(&self) -> String {
        self.clone().unwrap_or_default().to_string()
    }
}

fn with_core_at(choice: ConsoleChoice, path: impl Fn(&Path) -> PathBuf) -> ConsoleChoice {
    match choice {
        ConsoleChoice::Libretro(core) => ConsoleChoice::Libretro(path(&core)),
        other => other,
    }
}

impl Value for PathBuf {
    type Saved = String;

    fn parse(words: Words) -> Result<Self, InputError> {
        words.path()
    }

    fn read(path: &String, source: Source) -> Result<Self, InputError> {
        Ok(source.document.folder.join(with_home_expanded(path)))
    }

    fn save(&self, _: &mut OwnFiles) -> Option<String> {
        Some(absolute(self).describe())
    }

    fn describe(&self) -> String {
        self.display().to_string()
    }
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
