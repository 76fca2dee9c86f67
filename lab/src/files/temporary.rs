//! The temporary names of unfinished files.
//!
//! An unfinished file is locked by its process. So one that can be locked was left by a process
//! that was killed, and can go.

use std::fs::{File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

use super::check_not_input;

const PREFIX: &str = ".framelab-";
const RANDOM_CHARACTERS: usize = 6;

/// This process's unfinished files, for an exit that runs no destructor.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A new, locked file in `folder`. Stale ones there are removed.
pub(super) fn create_in(folder: &Path) -> std::io::Result<NamedTempFile> {
    let entries = folder.read_dir().into_iter().flatten().flatten().map(|it| it.path());
    entries.filter(|path| is_temporary(path) && !is_ours(path)).for_each(remove_if_stale);

    let mut unfinished = unfinished();
    let temporary = tempfile::Builder::new()
        .prefix(PREFIX)
        .rand_bytes(RANDOM_CHARACTERS)
        .make_in(folder, create_locked)
        .map_err(|error| std::io::Error::from(error.kind()))?;
    unfinished.retain(|path| path.exists());
    unfinished.push(temporary.path().to_owned());
    Ok(temporary)
}

/// Opened as any new file is, since a temporary one would be private to its owner.
fn create_locked(path: &Path) -> std::io::Result<File> {
    let file = File::create_new(path)?;
    // Another process may have taken it for stale in this instant. This error tries another name.
    if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) || !path.exists() {
        return Err(ErrorKind::AlreadyExists.into());
    }
    Ok(file)
}

fn remove_if_stale(path: PathBuf) {
    if check_not_input(&path).is_ok()
        && let Ok(file) = File::options().write(true).open(&path)
        && file.try_lock().is_ok()
    {
        _ = std::fs::remove_file(path);
    }
}

fn is_temporary(path: &Path) -> bool {
    let random = path.file_name().and_then(|name| name.to_str()?.strip_prefix(PREFIX));
    random.is_some_and(|it| {
        it.len() == RANDOM_CHARACTERS && it.bytes().all(|byte| byte.is_ascii_alphanumeric())
    }) && path.is_file()
}

pub(super) fn is_ours(path: &Path) -> bool {
    unfinished().iter().any(|ours| ours.file_name() == path.file_name())
}

/// Removes this process's unfinished files, and lets no other be begun. It is about to end.
pub(crate) fn remove_unfinished() {
    let unfinished = unfinished();
    unfinished.iter().for_each(|path| _ = std::fs::remove_file(path));
    std::mem::forget(unfinished);
}
