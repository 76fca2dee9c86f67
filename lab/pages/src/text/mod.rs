//! Reports for a terminal.

mod actors;
mod advice;
mod calibration;
mod capture;
mod changes;
mod comparison;
mod report;
mod reproduction;
mod run_diff;
mod settings;
mod sweep;
mod table;

pub use actors::actors;
pub use advice::{advice_notes, advice_table};
pub use calibration::calibration;
pub use capture::{capture, capture_findings, capture_heading, contrast};
pub use changes::changes;
pub use comparison::{comparison, comparison_heading, comparison_notes, comparison_table};
use framelab_study::words::{counted, labelled};
pub use report::{crossings, heading, lua_heaps, mods, phases, report};
pub use reproduction::{reproduction, reproduction_as_markdown, verdict as reproduction_verdict};
pub use run_diff::run_diff;
use settings::{clock_note, settings, settings_with};
pub use sweep::{Style, sweep, sweep_heading, sweep_lists, sweep_tables};
pub use table::Table;

/// As an item of a list, in lines that fit a terminal.
fn wrapped(note: &str) -> String {
    let options = textwrap::Options::new(100).initial_indent("  - ").subsequent_indent("    ");
    textwrap::fill(note, options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}
