//! Reports for a terminal.

mod actors;
mod advice;
mod calibration;
mod capture;
mod changes;
mod comparison;
mod dotnet;
mod factorial;
mod game_loop;
mod grid;
mod layout;
mod likely;
mod machine;
mod markdown;
mod report;
mod reproduction;
mod run_diff;
#[cfg(feature = "scan")]
mod scan;
mod settings;
mod sweep;
mod table;

pub(crate) use actors::actors;
pub(crate) use advice::{advice_notes, advice_table};
pub use calibration::calibration;
pub use capture::{capture, capture_diff};
pub(crate) use capture::{capture_findings, capture_heading, pause_note};
pub use comparison::comparison;
pub(crate) use comparison::{comparison_heading, comparison_lists, comparison_tables};
pub(crate) use dotnet::{dotnet_notes, dotnet_table};
pub(crate) use factorial::factorial_tables;
use framelab_study::words::{counted, labelled};
pub(crate) use game_loop::loop_figures;
pub use layout::{fitted, indented};
use layout::{item, sections};
pub use machine::{machine, machine_check};
pub use report::report;
pub(crate) use report::{crossings, heading, lua_heaps, mods, phases, threads};
pub(crate) use reproduction::verdict as reproduction_verdict;
pub use reproduction::{reproduction, reproduction_as_markdown};
pub use run_diff::run_diff;
#[cfg(feature = "scan")]
pub use scan::scan;
use settings::{clock_note, settings, settings_with};
pub use sweep::{Style, sweep};
pub(crate) use sweep::{sweep_heading, sweep_lists, sweep_tables};
pub use table::Table;
