//! The text of a file, kept so that an error can point into it.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use framelab_sim::{UnknownName, as_input, decode_text};

use crate::InputError;

/// Far more than any file of settings, and little enough to refuse a wrong file quickly.
pub const LARGEST_FILE: u64 = 16 << 20;
/// An excerpt shows this many characters on each side of its mark.
const EXCERPT_REACH: usize = 60;

/// A file's name and text.
#[derive(Clone, Debug, Default)]
pub struct Document {
    /// What errors call it.
    pub name: String,
    /// Paths in it are relative to this.
    pub folder: PathBuf,
    pub(crate) text: String,
}

impl Document {
    /// `text`, which is in no file. Errors call it `name`.
    pub fn built_in(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), folder: PathBuf::new(), text: text.to_owned() }
    }

    /// Reads the text file at `path`.
    pub fn open(path: &Path) -> Result<Self, InputError> {
        let text = decode_text(&read_bytes(path)?).map_err(|line| {
            let place = format!("{}:{line}", path.display());
            InputError::new(place, "this is not UTF-8 text; save it as UTF-8")
        })?;
        Ok(Self::at(path, text))
    }

    /// A spreadsheet saves a note in the system's own encoding, which must not stop the numbers.
    pub fn open_table(path: &Path) -> Result<Self, InputError> {
        let bytes = bytes_of(path, File::open(as_input(path)).map(framelab_sheet::decoded))?;
        Ok(Self::at(path, String::from_utf8_lossy(&bytes).into_owned()))
    }

    /// `text`, as if it had been read from `path`.
    pub fn at(path: &Path, text: String) -> Self {
        let folder = path.parent().unwrap_or(path).to_owned();
        Self { name: path.display().to_string(), folder, text }
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line and column of the first place outside a comment where `word` stands.
    fn find(&self, word: &str) -> Option<(usize, usize)> {
        (1..).zip(self.text.lines()).find_map(|(number, line)| {
            let before = &line[..line.split("//").next()?.find(word)?];
            Some((number, before.chars().count() + 1))
        })
    }

    /// `file:line:column` of the first `word` outside a comment, or else just the file.
    pub fn place_of(&self, word: &str) -> String {
        let at = self.find(word).map(|(line, column)| format!(":{line}:{column}"));
        self.name.clone() + &at.unwrap_or_default()
    }

    /// Like [`Self::place_of`], for many `words` that stand in the text in this order. It reads the
    /// text once. From a word that is not there on, the place is just the file.
    pub fn places_of(&self, words: impl IntoIterator<Item = String>) -> Vec<String> {
        let code = self.text.lines().map(|line| line.split("//").next().unwrap_or_default());
        let (mut lines, mut number, mut column, mut rest) = (code, 0, 1, "");
        let mut find = |word: &str| loop {
            if let Some((before, after)) = rest.split_once(word) {
                let start = column + before.chars().count();
                (column, rest) = (start + word.chars().count(), after);
                return Some(format!("{}:{number}:{start}", self.name));
            }
            rest = "";
            (rest, number, column) = (lines.next()?, number + 1, 1);
        };
        words.into_iter().map(|word| find(&word).unwrap_or_else(|| self.name.clone())).collect()
    }

    /// An error at the first `word` outside a comment.
    pub fn error_at(&self, word: &str, cause: impl Display) -> InputError {
        match self.find(word) {
            Some((line, column)) => self.error_in(line, column, cause),
            None => InputError::new(&self.name, cause),
        }
    }

    /// An error at the key `name` whose value is a struct, though other maps may have that key too.
    pub fn error_at_entry(&self, name: &str, cause: impl Display) -> InputError {
        let key = format!("\"{name}\"");
        let is_entry = |&at: &usize| {
            let mut after = self.text[at + key.len()..].chars().filter(|it| !it.is_whitespace());
            matches!(
                [(); 3].map(|()| after.next()),
                [Some(':'), Some('('), Some(')' | 'a'..='z' | 'A'..='Z')]
            )
        };
        match self.text.match_indices(&key).map(|(at, _)| at).find(is_entry) {
            Some(at) => self.error_at_byte(at, cause),
            None => self.error_at(&key, cause),
        }
    }

    pub(crate) fn error_at_byte(&self, at: usize, cause: impl Display) -> InputError {
        let mut lines = self.text[..at].rsplit('\n');
        let column = lines.next().map_or(0, |line| line.chars().count()) + 1;
        self.error_in(lines.count() + 1, column, cause)
    }

    /// An error at the name that was not known, in the field of its kind if there is one.
    pub fn error_at_name(&self, unknown: &UnknownName) -> InputError {
        let quoted = format!("\"{}\"", unknown.typed());
        let in_field = format!("{}: {quoted}", unknown.kind());
        self.error_at(if self.find(&in_field).is_some() { &in_field } else { &quoted }, unknown)
    }

    /// An error at a line and a column, both counted from 1. It ends with that line, and a mark under it.
    pub(crate) fn error_in(&self, line: usize, column: usize, cause: impl Display) -> InputError {
        let place = format!("{}:{line}:{column}", self.name);
        let Some(text) = self.text.lines().nth(line.saturating_sub(1)) else {
            return InputError::new(place, cause);
        };
        let skipped = column.saturating_sub(EXCERPT_REACH);
        let printable = text.chars().map(|c| if c.is_control() { ' ' } else { c });
        let shown: String = printable.skip(skipped).take(2 * EXCERPT_REACH).collect();
        InputError::new(place, format!("{cause}\n  | {shown}\n  | {:>1$}", "^", column - skipped))
    }
}

fn bytes_of(path: &Path, file: std::io::Result<impl Read>) -> Result<Vec<u8>, InputError> {
    let (mut bytes, refuse) = (Vec::new(), |cause| InputError::new(path.display(), cause));
    file.and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
        .map_err(|error| refuse(format!("cannot read the file: {error}")))?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(refuse(format!("the file is over {} MiB", LARGEST_FILE >> 20)));
    }
    Ok(bytes)
}

/// The bytes of a user's file.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, InputError> {
    bytes_of(path, File::open(as_input(path)))
}

/// The text of a user's file, in whatever encoding and line ends it was saved with.
pub fn read_text(path: &Path) -> Result<String, InputError> {
    Document::open(path).map(|document| document.text)
}
