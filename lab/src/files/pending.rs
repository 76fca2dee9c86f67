//! A file that appears whole or not at all.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use framelab_study::Error;
use tempfile::NamedTempFile;

use super::{check_not_input, temporary};

/// A file that is written under a temporary name and then renamed. Dropped unfinished, it leaves nothing.
pub(crate) struct PendingFile {
    path: PathBuf,
    /// None for what is not a plain file, such as a pipe, which a rename would destroy.
    temporary: Option<NamedTempFile>,
    file: std::fs::File,
}

impl PendingFile {
    /// Creates the file now, so that a place that cannot be written is found before any work.
    pub(crate) fn create(path: &Path) -> Result<Self, Error> {
        check_not_input(path)?;
        Self::try_create(path).map_err(|error| Error::writing(path, error))
    }

    /// Like [`Self::create`], but a file that is there must be `what`, and start with `signature`.
    pub(crate) fn replacing_only(path: &Path, signature: &[u8], what: &str) -> Result<Self, Error> {
        let mut start = Vec::new();
        if path.is_file() {
            std::fs::File::open(path)
                .and_then(|file| file.take(signature.len() as u64).read_to_end(&mut start))
                .map_err(|error| Error::writing(path, error))?;
        }
        if !signature.starts_with(&start) {
            return Err(Error::writing(path, format!("that file is something other than {what}")));
        }
        Self::create(path)
    }

    fn try_create(path: &Path) -> std::io::Result<Self> {
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            let file = std::fs::OpenOptions::new().write(true).open(path)?;
            return Ok(Self { path: path.to_owned(), temporary: None, file });
        }
        // A rename would replace the link, and not the file that it leads to.
        let target = path.is_symlink().then(|| path.canonicalize().ok()).flatten();
        let path = target.as_deref().unwrap_or(path);
        let folder =
            path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        let temporary = temporary::create_in(folder)?;
        let file = temporary.as_file().try_clone()?;
        Ok(Self { path: path.to_owned(), temporary: Some(temporary), file })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the last of the file, and puts it in its place.
    pub(crate) fn finish_with(self, bytes: &[u8]) -> Result<(), Error> {
        self.filled_with(bytes)?.put_in_place()
    }

    /// Writes the last of the file. Some disks say that they are full only when it is flushed.
    pub(crate) fn filled_with(mut self, bytes: &[u8]) -> Result<Self, Error> {
        let written = self.file.write_all(bytes).and_then(|()| match self.temporary {
            Some(_) => self.file.sync_data(),
            None => Ok(()),
        });
        written.map_err(|error| Error::writing(&self.path, error)).map(|()| self)
    }

    pub(crate) fn put_in_place(self) -> Result<(), Error> {
        let renamed = self.temporary.map(|it| it.persist(&self.path)).transpose();
        renamed.map(drop).map_err(|it| Error::writing(&self.path, it.error))
    }
}

impl Write for PendingFile {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.file.flush()
    }
}
