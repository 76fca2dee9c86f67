//! Settings that name a RON file: a biome, a loader, a profile or a ROM map.

use framelab_document::Document;
use framelab_levelgen::Biome;

use crate::settings::{OwnFiles, Source, Value, Words};
use crate::{Catalogue, InputError, Reference};

/// What one kind of RON file holds.
pub trait FileFormat: Sized {
    /// The folder of a saved run that gets a copy of the user's file.
    const FOLDER: &'static str;
    /// The built-in files of this kind, if there are any.
    const BUILT_IN: Option<Catalogue>;

    /// Parses and checks a file.
    fn parse(document: &Document) -> Result<Self, InputError>;
}

/// A value, with the file that it was read from.
#[derive(Clone, Debug)]
pub struct Loaded<T> {
    pub(crate) from: Reference,
    pub(crate) document: Document,
    pub(crate) value: T,
}

impl<T: FileFormat> Loaded<T> {
    /// Reads and checks a built-in file or a user's own.
    pub fn open(from: Reference) -> Result<Self, InputError> {
        let document = from.open()?;
        Self::new(from, document)
    }

    pub(crate) fn new(from: Reference, document: Document) -> Result<Self, InputError> {
        Ok(Self { value: T::parse(&document)?, from, document })
    }
}

impl<T: FileFormat> Value for Loaded<T> {
    type Saved = String;

    fn parse(words: Words) -> Result<Self, InputError> {
        Self::open(match T::BUILT_IN {
            Some(catalogue) => words.parse_one(|word| catalogue.refer(word))?,
            None => Reference::File(words.path()?),
        })
    }

    fn read(word: &String, Source { document, held }: Source) -> Result<Self, InputError> {
        match (held.get(word), T::BUILT_IN) {
            (Some(text), _) => {
                let name = format!("{}: {word}", document.name);
                Self::new(Reference::File(word.into()), Document::built_in(&name, text))
            }
            (None, Some(catalogue)) => Self::open(catalogue.refer_from(document, word)?),
            (None, None) => Self::open(Reference::File(document.folder.join(word))),
        }
    }

    fn save(&self, files: &mut OwnFiles) -> Option<String> {
        if let Reference::BuiltIn { .. } = self.from {
            return Some(self.from.name());
        }
        let path = format!("{}/{}.ron", T::FOLDER, self.from.name());
        files.texts.insert(path.clone(), self.document.text().to_owned());
        Some(path)
    }

    fn describe(&self) -> String {
        self.from.file_name()
    }

    fn differs_from(&self, new: &Self) -> bool {
        self.from != new.from
    }
}

impl FileFormat for Biome {
    const FOLDER: &'static str = "biome";
    const BUILT_IN: Option<Catalogue> = Some(Catalogue::Biomes);

    fn parse(document: &Document) -> Result<Self, InputError> {
        let biome: Self = document.parse()?;
        biome.validate().map_err(|error| InputError::new(&document.name, error))?;
        Ok(biome)
    }
}
