//! A mod's files.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{Translator, encoding};

const MAX_FILE_BYTES: u64 = 8 << 20;

/// A Lua file, and those that it may `require` from its folder.
///
/// A file is read once, and clones share what has been read. So after a run, a source holds all
/// that the run used, as it was then.
#[derive(Clone)]
pub struct Source {
    pub(crate) translator: Option<Translator>,
    path: PathBuf,
    /// The text of each file read so far, by its path from the folder, with `/`.
    read: Arc<Mutex<BTreeMap<String, String>>>,
}

/// Why a mod's entry file cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceError {
    /// The file, and perhaps a line.
    pub place: String,
    /// What is wrong there.
    pub cause: String,
}

/// A new text for one file of a mod.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// The mod, or `None` for the last one loaded.
    pub name: Option<String>,
    /// The file's path from the mod's folder, or `None` for its entry file.
    pub file: Option<String>,
    /// The whole text of the file.
    pub text: String,
}

impl Source {
    /// The mod in the file at `path`. Texts in `held` are used in place of its folder's files.
    pub fn open(path: &Path, held: BTreeMap<String, String>) -> Result<Self, SourceError> {
        let source =
            Self { translator: None, path: path.to_owned(), read: Arc::new(Mutex::new(held)) };
        if !source.lock().contains_key(&source.entry()) {
            let refuse = |cause| SourceError { place: path.display().to_string(), cause };
            source.lock().insert(source.entry(), read_file(path).map_err(refuse)?);
        }
        Ok(source)
    }

    /// A mod with no code and no folder.
    pub(crate) fn blank(name: &str) -> Self {
        let entry = format!("{name}.lua");
        let read = Arc::new(Mutex::new([(entry.clone(), String::new())].into()));
        Self { translator: None, path: entry.into(), read }
    }

    /// The same files, with the entry file translated to Lua by `translator`.
    pub fn translated_by(&self, translator: Translator) -> Self {
        Self { translator: Some(translator), ..self.clone() }
    }

    /// The mod's name in reports: `radar` for `radar.lua`, and `repel` for `repel.flow.ron`.
    pub fn name(&self) -> String {
        let is_lua = self.path.extension().is_none_or(|it| it.eq_ignore_ascii_case("lua"));
        let stem = self.path.file_stem().unwrap_or_default();
        let name = Path::new(stem).file_stem().filter(|_| !is_lua).unwrap_or(stem);
        name.to_string_lossy().into_owned()
    }

    /// The path of its entry file, as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The name of its entry file.
    pub fn entry(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The text of every file that has been read, by its path from the folder.
    pub fn files(&self) -> BTreeMap<String, String> {
        self.lock().clone()
    }

    /// The hash that `files_run` would give `file` now, if it can be read.
    pub fn hash_of(&self, file: &str) -> Option<String> {
        let held = self.lock().get(file).cloned();
        Some(hash_of(&held.or_else(|| self.read_from_disk(file).ok()?)?))
    }

    /// The text of `file`, or `None` if the folder has none of that name.
    pub fn read(&self, file: &str) -> Result<Option<String>, String> {
        if let Some(text) = self.lock().get(file) {
            return Ok(Some(text.clone()));
        }
        let text = self.read_from_disk(file)?;
        self.lock().extend(text.clone().map(|text| (file.to_owned(), text)));
        Ok(text)
    }

    pub(crate) fn read_from_disk(&self, file: &str) -> Result<Option<String>, String> {
        if file == self.entry() {
            return read_file(&self.path).map(Some);
        }
        let folder = self.path.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
        let is_plain = Path::new(file).components().all(|it| matches!(it, Component::Normal(_)));
        let outside = Err("that is outside the mod's folder".to_owned());
        match (folder.canonicalize(), folder.join(file).canonicalize()) {
            _ if !is_plain => outside,
            (Ok(folder), Ok(path)) if !path.starts_with(&folder) => outside,
            (Ok(_), Ok(path)) => read_file(&path).map(Some),
            _ => Ok(None),
        }
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<String, String>> {
        self.read.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(crate) fn hash_of(text: &str) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()))
}

fn read_file(path: &Path) -> Result<String, String> {
    let unreadable = |error: std::io::Error| format!("cannot read the file: {error}");
    // Opening a pipe would wait for ever.
    if !path.metadata().map_err(unreadable)?.is_file() {
        return Err("it is not a file".to_owned());
    }
    let mut bytes = Vec::new();
    let file = std::fs::File::open(framelab_sim::as_input(path)).map_err(unreadable)?;
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(format!("the file is over {} MiB", MAX_FILE_BYTES >> 20));
    } else if bytes.starts_with(b"\x1b") {
        return Err("it is a binary chunk, and a mod must be Lua's source text".to_owned());
    }
    // Lua takes any bytes, and a graph is RON, which does not.
    let is_lua = path.extension().is_none_or(|it| !it.eq_ignore_ascii_case("ron"));
    if is_lua { encoding::source_text(&bytes) } else { framelab_sim::decode_text(&bytes) }
        .map_err(|line| format!("line {line} is not UTF-8 text; save the file as UTF-8"))
}
