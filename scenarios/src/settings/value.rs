//! How a setting of each type is typed, read, changed and saved.
//!
//! A new enum needs only to implement [`Choice`]. A list or a file has its [`Value`] beside its type.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fmt::Display;
use std::path::PathBuf;

use framelab_document::Document;
use framelab_sim::Pace;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::read::word::{Word, Written, one_or_more};
use crate::{Choice, Fixes, InputError, Threads};

/// The type of a setting.
pub(crate) trait Value: Sized {
    /// Its form in a scenario file.
    type Saved: Serialize + DeserializeOwned;
    /// Whether its flag may be given several times.
    const REPEATS: bool = false;
    /// Whether a file with no value for it says `None`, instead of leaving its key out.
    const SAVES_NONE: bool = false;

    /// Its values, if they are a few names.
    fn choices() -> Option<String> {
        None
    }

    /// The value that was typed after its flag.
    fn parse(words: Words) -> Result<Self, InputError>;

    /// The value that a file gives.
    fn read(saved: &Self::Saved, source: Source) -> Result<Self, InputError>;

    /// What a saved file holds for it. The user's own files that it names are added to `files`.
    fn save(&self, files: &mut OwnFiles) -> Option<Self::Saved>;

    /// The value as messages show it.
    fn describe(&self) -> String;

    /// Overrides it.
    fn change_to(&mut self, new: Self) {
        *self = new;
    }

    /// Whether `new` is another value.
    fn differs_from(&self, new: &Self) -> bool {
        self.describe() != new.describe()
    }
}

/// The words after a flag: one for each time that it was typed.
#[derive(Clone, Copy)]
pub(crate) struct Words<'a> {
    /// What errors call the setting.
    pub(super) place: &'a str,
    pub(super) words: &'a [&'a OsStr],
}

impl<'a> Words<'a> {
    pub(crate) fn parse_each<T, E: Display>(
        self,
        parse: impl Fn(&'a str) -> Result<T, E>,
    ) -> Result<Vec<T>, InputError> {
        let parse_word = |word: &&'a OsStr| {
            let place = format!("{} '{}'", self.place, word.display());
            let text = word.to_str().ok_or_else(|| InputError::new(&place, "this is not UTF-8"))?;
            parse(text).map_err(|cause| InputError::new(place, cause))
        };
        self.words.iter().map(parse_word).collect()
    }

    pub(crate) fn parse_one<T, E: Display>(
        self,
        parse: impl Fn(&'a str) -> Result<T, E>,
    ) -> Result<T, InputError> {
        self.parse_each(parse)?.pop().ok_or_else(|| self.no_value())
    }

    /// Unlike other words, a path need not be UTF-8.
    pub(crate) fn path(self) -> Result<PathBuf, InputError> {
        self.words.last().filter(|it| !it.is_empty()).map(PathBuf::from).ok_or(self.no_value())
    }

    fn no_value(self) -> InputError {
        InputError::new(self.place, "a value is required")
    }
}

/// The scenario file that is being read.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) document: &'a Document,
    /// The texts of files that it holds, by path. They stand in for files on disk.
    pub(crate) held: &'a BTreeMap<String, String>,
}

/// The user's own files that a scenario names, gathered as it is saved.
pub(crate) struct OwnFiles {
    /// Their texts, by path.
    pub(crate) texts: BTreeMap<String, String>,
    /// Whether they will be written beside the scenario file, and not held inside it.
    #[cfg_attr(not(feature = "lua"), expect(dead_code, reason = "only Lua mods differ by it"))]
    pub(crate) are_written_beside: bool,
}

/// A setting's field in a scenario file.
#[derive(Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub(crate) struct Field<T: Value>(pub(crate) Option<T::Saved>);

impl<T: Value> Default for Field<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Value> Field<T> {
    pub(super) fn read(&self, source: Source) -> Result<Option<T>, InputError> {
        self.0.as_ref().map(|saved| T::read(saved, source)).transpose()
    }

    pub(super) fn is_left_out(&self) -> bool {
        self.0.is_none() && !T::SAVES_NONE
    }
}

/// A type that is one word, the same after a flag and in a file.
trait OneWord: Word + Copy {
    /// Joins the values of a flag that may be given several times.
    const JOIN: Option<fn(Self, Self) -> Self> = None;

    fn choices() -> Option<String> {
        None
    }
}

impl<T: Choice> OneWord for T {
    fn choices() -> Option<String> {
        Some(Vec::from_iter(T::ALL.iter().map(|it| it.0)).join(", "))
    }
}

impl OneWord for Pace {}
impl OneWord for Threads {}

/// The fixes of repeated flags add up. Together they replace the scenario's.
impl OneWord for Fixes {
    const JOIN: Option<fn(Self, Self) -> Self> = Some(std::ops::BitOr::bitor);
}

impl<T: OneWord> Value for T {
    type Saved = Written<T>;
    const REPEATS: bool = T::JOIN.is_some();

    fn choices() -> Option<String> {
        <T as OneWord>::choices()
    }

    fn parse(words: Words) -> Result<Self, InputError> {
        let join = T::JOIN.unwrap_or(|_, last| last);
        words.parse_each(T::from_word)?.into_iter().reduce(join).ok_or_else(|| words.no_value())
    }

    fn read(saved: &Written<T>, _: Source) -> Result<Self, InputError> {
        Ok(saved.0)
    }

    fn save(&self, _: &mut OwnFiles) -> Option<Written<T>> {
        Some(Written(*self))
    }

    fn describe(&self) -> String {
        self.to_word()
    }
}

impl Value for u64 {
    type Saved = Self;

    fn parse(words: Words) -> Result<Self, InputError> {
        words.parse_one(parse_whole_number)
    }

    fn read(saved: &Self, _: Source) -> Result<Self, InputError> {
        Ok(*saved)
    }

    fn save(&self, _: &mut OwnFiles) -> Option<Self> {
        Some(*self)
    }

    fn describe(&self) -> String {
        self.to_string()
    }
}

/// Parses a seed or a count, with an error that gives the range.
pub fn parse_whole_number(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| format!("expected a whole number from 0 to {}", u64::MAX))
}

/// A file that may be absent, and that can be named again after it has moved.
impl<T: Value> Value for Option<T> {
    type Saved = T::Saved;

    fn parse(words: Words) -> Result<Self, InputError> {
        (!words.words.is_empty()).then(|| T::parse(words)).transpose()
    }

    fn read(saved: &T::Saved, source: Source) -> Result<Self, InputError> {
        T::read(saved, source).map(Some)
    }

    fn save(&self, files: &mut OwnFiles) -> Option<T::Saved> {
        self.as_ref()?.save(files)
    }

    fn describe(&self) -> String {
        self.as_ref().map_or("none".to_owned(), T::describe)
    }

    fn differs_from(&self, new: &Self) -> bool {
        self.is_some() != new.is_some()
    }
}

/// A list in a file. A list of one word needs no brackets.
#[derive(Serialize, Deserialize)]
#[serde(transparent, bound = "T: Word")]
pub(crate) struct WordList<T>(#[serde(deserialize_with = "one_or_more")] Vec<Written<T>>);

impl<T: Clone> WordList<T> {
    pub(crate) fn new(items: &[T]) -> Self {
        Self(items.iter().cloned().map(Written).collect())
    }

    pub(crate) fn items(&self) -> impl Iterator<Item = T> {
        self.0.iter().map(|it| it.0.clone())
    }
}
