//! Writing files so that nothing is lost, and reading them back.

mod animation;
mod folder;
mod inputs;
mod json;
mod pending;
mod picture;
mod temporary;

use std::path::Path;

pub(crate) use animation::{Animation, LONGEST_ANIMATION};
pub(crate) use folder::{
    COMPARISON, REPORT, SUMMARY, SWEEP_JOURNAL, SWEEP_PLAN, check_keeps_inputs, check_no_sweep,
    claim_folder, retire_earlier_result,
};
use framelab_pages::html::Page;
use framelab_study::Error;
pub(crate) use inputs::check_not_input;
pub(crate) use json::read_versioned_json;
pub(crate) use pending::PendingFile;
pub(crate) use picture::{create_png, create_svg};
pub(crate) use temporary::remove_unfinished;

pub(crate) fn save_page(page: &Page, path: &Path) -> Result<(), Error> {
    PendingFile::create(path)?.finish_with(page.to_html().as_bytes())
}

/// Whether `path` ends in `any` of these extensions, in any letter case.
pub(crate) fn has_extension(path: &Path, any: &[&str]) -> bool {
    path.extension().is_some_and(|own| any.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// Begins the single file that `--out` names. Only with `force` does it replace one, and never an input.
pub(crate) fn create_new(out: &Path, force: bool) -> Result<PendingFile, Error> {
    check_not_input(out)?;
    if out.is_file() && !force {
        let cause = "it exists already; name another with --out, or pass --force";
        return Err(Error::input(out.display(), cause));
    }
    PendingFile::create(out)
}
