//! Mods for the real game. They cannot run here, so their DLL is read into a table of declared hooks.

use std::path::Path;

use framelab_document::Document;
use framelab_scan::{Rate, Scan};

use super::{Mod, ModFile};
use crate::declared::HookTable;
use crate::{InputError, RateRule};

/// Reads the compiled mod at `path`, and gives each of its hooks the catalogue's rate.
pub fn scan(path: &Path) -> Result<Scan, InputError> {
    Scan::of(path, |name| {
        let rule = RateRule::of(name);
        let calls_per_frame = rule.usual_calls_a_frame();
        Rate { calls: rule.calls, per: rule.per(), source: rule.source, calls_per_frame }
    })
}

/// A saved run holds the table, and so needs neither the DLL nor the same catalogue.
pub(super) fn open(file: &ModFile) -> Result<Mod, InputError> {
    let table = Document::built_in(&format!("{}.csv", file.stem()), &scan(&file.path)?.table());
    Ok(Mod::new(file.stem(), HookTable::from_csv(table)?))
}
