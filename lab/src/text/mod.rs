//! Reports for a terminal.

mod actors;
mod advice;
mod calibration;
mod capture;
mod changes;
mod comparison;
mod report;
mod reproduction;
mod settings;
mod sweep;
mod table;

pub(crate) use actors::actors;
pub(crate) use advice::{advice_notes, advice_table};
pub(crate) use calibration::calibration;
pub(crate) use capture::{capture, capture_findings, capture_heading, contrast};
pub(crate) use changes::changes;
pub(crate) use comparison::{comparison, comparison_heading, comparison_notes, comparison_table};
pub(crate) use report::{crossings, heading, lua_heaps, mods, phases, report};
pub(crate) use reproduction::{
    reproduction, reproduction_as_markdown, verdict as reproduction_verdict,
};
pub(crate) use sweep::{Style, sweep, sweep_heading, sweep_lists, sweep_tables};
pub(crate) use table::Table;

use crate::words::{counted, labelled};
pub(crate) use settings::differing_settings;
use settings::{clock_note, settings, settings_with};

/// As an item of a list, in lines that fit a terminal.
fn wrapped(note: &str) -> String {
    let options = textwrap::Options::new(100).initial_indent("  - ").subsequent_indent("    ");
    textwrap::fill(note, options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}
