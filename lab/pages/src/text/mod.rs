//! Reports for a terminal.

mod actors;
mod advice;
mod calibration;
mod capture;
mod changes;
mod comparison;
mod factorial;
mod grid;
mod layout;
mod markdown;
mod report;
mod reproduction;
mod run_diff;
mod settings;
mod sweep;
mod table;

pub(crate) use actors::actors;
pub(crate) use advice::{advice_notes, advice_table};
pub use calibration::calibration;
pub use capture::{capture, capture_diff};
pub(crate) use capture::{capture_findings, capture_heading};
pub use comparison::comparison;
pub(crate) use comparison::{comparison_heading, comparison_lists, comparison_tables};
pub(crate) use factorial::factorial_tables;
use framelab_study::words::{counted, labelled};
pub use layout::indented;
use layout::{item, sections};
pub use report::report;
pub(crate) use report::{crossings, heading, lua_heaps, mods, phases};
pub(crate) use reproduction::verdict as reproduction_verdict;
pub use reproduction::{reproduction, reproduction_as_markdown};
pub use run_diff::run_diff;
use settings::{clock_note, settings, settings_with};
pub use sweep::{Style, sweep};
pub(crate) use sweep::{sweep_heading, sweep_lists, sweep_tables};
pub use table::Table;
