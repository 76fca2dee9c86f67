//! The folder of `--out`.

use std::path::Path;

use framelab_study::Error;

use super::PendingFile;

pub(crate) const REPORT: &str = "report.html";
pub(crate) const SUMMARY: &str = "summary.json";
pub(crate) const COMPARISON: &str = "compare.json";
pub(crate) const SWEEP_PLAN: &str = "sweep.json";

/// Checks that `folder` is free, and can be written into.
pub(crate) fn claim_folder(folder: &Path, force: bool) -> Result<(), Error> {
    if folder.exists() && !folder.is_dir() {
        return Err(Error::writing(folder, "it is a file, and --out needs a folder"));
    }
    let mut entries = folder.read_dir().into_iter().flatten().flatten();
    if !force && entries.any(|entry| !PendingFile::is_left_over(&entry.file_name())) {
        let cause = "the folder is not empty; name another, or pass --force to write into it";
        return Err(Error::input(folder.display(), cause));
    }
    PendingFile::create(&folder.join(SUMMARY)).map(drop)
}

/// Removes the files by which `folder` would still be taken for what it held before `--force`.
pub(crate) fn retire_earlier_result(folder: &Path) {
    for name in [SUMMARY, COMPARISON, SWEEP_PLAN, REPORT] {
        _ = std::fs::remove_file(folder.join(name));
    }
}
