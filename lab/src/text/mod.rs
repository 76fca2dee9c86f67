//! Reports for a terminal.

mod advice;
mod calibration;
mod capture;
mod changes;
mod comparison;
mod report;
mod reproduction;
mod sweep;
mod table;

use indexmap::IndexMap;
use serde_json::Value;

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

use crate::run::Summary;

/// "1 frame", "2 frames".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Counts that a user has declared are never shown as simulated ones.
pub(crate) fn labelled(name: &str, is_declared: bool) -> String {
    format!("{name}{}", if is_declared { " (declared)" } else { "" })
}

/// What was run, on one line.
pub(crate) fn settings(summary: &Summary) -> String {
    settings_with(&format!("seed {}", summary.seed), summary)
}

fn settings_with(seeds: &str, summary: &Summary) -> String {
    let Summary { scene, hero, fix, loader, profile, pace, console, .. } = summary;
    let what_ifs: String = summary.what_if.iter().map(|it| format!(", what if {it}")).collect();
    let mods: String = summary
        .own_mods
        .iter()
        .map(|it| {
            format!(
                ", mod {}",
                labelled(it, summary.mods.get(it).is_some_and(|line| line.declared))
            )
        })
        .collect();
    let unusual = [("bindings", &summary.bindings, "boxed"), ("lua-gc", &summary.lua_gc, "auto")];
    let unusual = unusual.iter().filter(|(_, value, it)| value == it);
    let mods = unusual.fold(mods, |text, (flag, value, _)| format!("{text}, {flag} {value}"));
    let files = [("ROM", &summary.rom), ("map", &summary.rom_map)];
    let rom: String =
        files.iter().filter_map(|(kind, it)| Some(format!(", {kind} {}", it.as_ref()?))).collect();
    let then = Some(&summary.fix_at_end).filter(|it| !it.is_empty() && *it != fix);
    let then = then.map(|it| format!(" and at the end {it}")).unwrap_or_default();
    format!(
        "{scene}: {seeds}, hero {hero}, fix {fix}{then}{mods}{what_ifs}, loader {loader}, profile {profile}, \
         pace {pace}, console {console}{rom}"
    )
}

/// Each setting in which two runs differ, with both values.
pub(crate) fn differing_settings(runs: [&Summary; 2]) -> IndexMap<&'static str, [Value; 2]> {
    const SETTINGS: &str = "scene seed biome enemies plan_hash jitter_seed hero fix mod bindings lua_gc what_if \
         keys loader profile clock pace console rom rom_map";
    let values = runs.map(|run| serde_json::to_value(run).unwrap_or_default());
    let settings =
        SETTINGS.split(' ').map(|key| (key, values.each_ref().map(|run| run[key].clone())));
    // A run ends with the first frame that is past its length.
    let lengths = ("seconds", runs.map(|run| run.seconds.floor().into()));
    settings.chain([lengths]).filter(|(_, [a, b])| a != b).collect()
}

/// `word`, quoted if a shell would not take it as it is.
pub(crate) fn shell_word(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || "-_./:,@+=".contains(c));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

/// As an item of a list, in lines that fit a terminal.
fn wrapped(note: &str) -> String {
    let options = textwrap::Options::new(100).initial_indent("  - ").subsequent_indent("    ");
    textwrap::fill(note, options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}
