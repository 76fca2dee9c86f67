//! Keeps the emulator's archive between builds: cargo runs this script anew for each profile, and
//! again for `check`, `clippy` and `doc`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::Result;

const FOLDER_VARIABLE: &str = "FRAMELAB_DESMUME_CACHE";

/// Leaves at `archive` what `make` would. It is called only if the cache has nothing under `key`.
pub(crate) fn fetch_or_make(
    key: u64,
    archive: &Path,
    make: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let named = std::env::var_os(FOLDER_VARIABLE).filter(|folder| !folder.is_empty());
    // A folder that cannot be written to, as in a read-only checkout, is no reason to fail.
    let shared = named.map(PathBuf::from).and_then(|folder| Some((lock(&folder).ok()?, folder)));
    let name = format!("{key:016x}.a");
    let kept = match &shared {
        Some((_lock, folder)) => folder.join(name),
        None => archive.with_file_name(name),
    };
    if fs::copy(&kept, archive).is_err() {
        make()?;
        // A build that is killed here leaves no half archive under the key.
        let partial = kept.with_extension("partial");
        fs::copy(archive, &partial)?;
        fs::rename(&partial, &kept)?;
    }
    Ok(())
}

/// Waits for any other build that is filling the folder. Closing the file lets the next one in.
fn lock(folder: &Path) -> std::io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::create(folder.join("lock"))?;
    file.lock()?;
    Ok(file)
}
