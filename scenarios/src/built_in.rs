//! The built-in files, and references to one of them or to a user's own file.

use std::fmt;
use std::path::{Path, PathBuf};

use framelab_levelgen::Biome;
use framelab_sim::UnknownName;
use serde::Deserialize;

use crate::InputError;
use crate::read::Document;

macro_rules! files {
    ($folder:literal: $($name:literal),+) => {
        vec![$(($name, include_str!(concat!("../data/", $folder, "/", $name, ".ron")))),+]
    };
}

/// A kind of file of which some are built in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Catalogue {
    /// What happens in a run.
    Scenes,
    /// Plans for levels.
    Biomes,
    /// Mod loaders.
    Loaders,
    /// Unit prices.
    Profiles,
}

/// One built-in file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its name.
    pub name: &'static str,
    /// What it is, in a sentence.
    pub about: String,
}

impl Catalogue {
    /// The built-in files of this kind.
    pub fn entries(self) -> Vec<Entry> {
        #[derive(Default, Deserialize)]
        struct Described {
            about: String,
        }
        let describe = |(name, text)| {
            let Described { about } = Document::built_in(name, text).parse().unwrap_or_default();
            Entry { name, about }
        };
        self.files().into_iter().map(describe).collect()
    }

    /// The built-in file called `word`, or else the file at that path.
    pub fn refer(self, word: &str) -> Result<Reference, UnknownName> {
        let files =
            self.files().into_iter().map(|(name, text)| (name, Reference::BuiltIn { name, text }));
        UnknownName::choose(self.kind(), word, files).or_else(|unknown| {
            let path = Path::new(word);
            let is_path =
                path.extension().is_some() || path.components().count() > 1 || path.is_file();
            if is_path { Ok(Reference::File(path.to_owned())) } else { Err(unknown) }
        })
    }

    fn kind(self) -> &'static str {
        match self {
            Self::Scenes => "scene",
            Self::Biomes => "biome",
            Self::Loaders => "loader",
            Self::Profiles => "profile",
        }
    }

    fn files(self) -> Vec<(&'static str, &'static str)> {
        match self {
            Self::Scenes => {
                files!("scenes": "walk", "crowd", "wade", "arrival", "load", "explore", "horde")
            }
            Self::Biomes => Biome::built_in_files().collect(),
            Self::Loaders => {
                files!("loaders": "dccm", "suppressed-finalizer", "no-finalizer", "cached-chain", "cached")
            }
            Self::Profiles => files!("profiles": "software", "gpu"),
        }
    }

    pub(crate) fn references(self) -> Vec<Reference> {
        self.files().into_iter().map(|(name, text)| Reference::BuiltIn { name, text }).collect()
    }

    /// What `word` refers to in `document`, from whose folder a path starts.
    pub(crate) fn refer_from(
        self,
        document: &Document,
        word: &str,
    ) -> Result<Reference, InputError> {
        let at_word = |cause: &dyn fmt::Display| document.error_at(&format!("\"{word}\""), cause);
        match self.refer(word).map_err(|unknown| at_word(&unknown))? {
            Reference::File(path) => match document.folder.join(path) {
                path if path.exists() => Ok(Reference::File(path)),
                path => {
                    Err(at_word(&format!("there is no {} file at {}", self.kind(), path.display())))
                }
            },
            built_in => Ok(built_in),
        }
    }
}

/// A built-in file or a user's own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reference {
    /// A file that is compiled in.
    BuiltIn {
        /// Its name.
        name: &'static str,
        /// Its text.
        text: &'static str,
    },
    /// A file on disk.
    File(PathBuf),
}

impl Reference {
    pub(crate) fn open(&self) -> Result<Document, InputError> {
        match self {
            Self::BuiltIn { name, text } => Ok(Document::built_in(name, text)),
            Self::File(path) => Document::open(path),
        }
    }

    /// Like [`Self::name`], with `.ron` after a user's file to tell it from a built-in one.
    pub(crate) fn file_name(&self) -> String {
        self.name() + if matches!(self, Self::File(_)) { ".ron" } else { "" }
    }

    /// A built-in file's name, or a file's stem: the same wherever the file is.
    pub fn name(&self) -> String {
        match self {
            Self::BuiltIn { name, .. } => (*name).to_owned(),
            Self::File(path) => path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        }
    }
}
