//! Reports for a terminal.

mod advice;
mod changes;
mod comparison;
mod report;
mod reproduction;
mod table;

pub(crate) use changes::changes;
pub(crate) use comparison::comparison;
pub(crate) use report::report;
pub(crate) use reproduction::{reproduction, reproduction_as_markdown};
pub(crate) use table::Table;

use crate::run::Summary;

/// "1 frame", "2 frames".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// What was run, on one line.
pub(crate) fn settings(summary: &Summary) -> String {
    let Summary { scene, seed, hero, fix, loader, profile, pace, console, .. } = summary;
    let what_ifs: String = summary.what_if.iter().map(|it| format!(", what if {it}")).collect();
    let rom: String = summary.rom.iter().map(|it| format!(", ROM {it}")).collect();
    format!(
        "{scene}: seed {seed}, hero {hero}, fix {fix}{what_ifs}, loader {loader}, profile {profile}, \
         pace {pace}, console {console}{rom}"
    )
}
