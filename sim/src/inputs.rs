//! The user's files that this process has read, so that no command writes over one.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

static INPUTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Records that the file at `path` is an input, and gives the path back to open it by.
pub fn as_input(path: &Path) -> &Path {
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned());
    path
}

/// Every path that [`as_input`] has been given.
pub fn inputs() -> BTreeSet<PathBuf> {
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner).clone()
}
