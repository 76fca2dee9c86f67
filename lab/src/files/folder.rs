//! The folder of `--out`.

use std::fs::{File, TryLockError};
use std::path::Path;

use framelab_study::Error;

use super::{check_not_input, temporary};

pub(crate) const REPORT: &str = "report.html";
pub(crate) const SUMMARY: &str = "summary.json";
pub(crate) const COMPARISON: &str = "compare.json";
pub(crate) const SWEEP_PLAN: &str = "sweep.json";
/// A sweep holds a lock on this file for as long as it runs.
pub(crate) const SWEEP_JOURNAL: &str = "runs.jsonl";
/// The files by which a folder is taken for a result.
const RESULTS: [&str; 4] = [SUMMARY, COMPARISON, SWEEP_PLAN, REPORT];

/// Checks that `folder` is free, and can be written into.
pub(crate) fn claim_folder(folder: &Path, force: bool) -> Result<(), Error> {
    if folder.exists() && !folder.is_dir() {
        return Err(Error::writing(folder, "it is a file, and --out needs a folder"));
    }
    let journal = folder.join(SWEEP_JOURNAL);
    if let Some(Ok(journal)) = journal.is_file().then(|| File::open(journal)) {
        check_no_sweep(folder, journal.try_lock_shared())?;
    }
    // Stale files go here. An unfinished one that stays is of a command that is still at work.
    std::fs::create_dir_all(folder)
        .and_then(|()| temporary::create_in(folder))
        .map_err(|error| Error::writing(folder, error))?;
    let mut entries = folder.read_dir().into_iter().flatten().flatten();
    if !force && entries.any(|entry| !temporary::is_ours(&entry.path())) {
        let cause = "the folder is not empty; name another, or pass --force to write into it";
        return Err(Error::input(folder.display(), cause));
    }
    Ok(())
}

/// Refuses `folder` if the attempt to `lock` its journal found a sweep at work.
pub(crate) fn check_no_sweep(folder: &Path, lock: Result<(), TryLockError>) -> Result<(), Error> {
    match lock {
        Err(TryLockError::WouldBlock) => {
            Err(Error::writing(folder, "another sweep is running in it"))
        }
        // Some clusters' file systems have no locks.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(()),
    }
}

/// Refuses to save a result in `folder` if that would write over an input, or remove one. `names` are
/// the result's files.
pub(crate) fn check_keeps_inputs<'a>(
    folder: &Path,
    names: impl IntoIterator<Item = &'a str>,
) -> Result<(), Error> {
    names.into_iter().chain(RESULTS).try_for_each(|name| check_not_input(&folder.join(name)))
}

/// Removes the files by which `folder` would still be taken for what it held before `--force`.
pub(crate) fn retire_earlier_result(folder: &Path) {
    for name in RESULTS {
        _ = std::fs::remove_file(folder.join(name));
    }
}
