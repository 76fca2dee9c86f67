//! The report of `diff` on two saved runs.

use std::path::Path;

use framelab_study::{Figures, RunDiff};

use super::{Table, changes};

/// The settings, figures and crossings in which two saved runs differ.
pub fn run_diff(diff: &RunDiff, [a_path, b_path]: [&Path; 2]) -> String {
    let (a, b) = (diff.a, diff.b);
    let mut sections = vec![format!(
        "A is {}, with {} times. B is {}, with {} times. Pauses are modelled.\n",
        a_path.display(),
        a.origin(),
        b_path.display(),
        b.origin()
    )];
    let mut settings = Table::new("Settings that differ", &["A", "B"]);
    for (key, values) in &diff.settings {
        settings.row(key, values.each_ref().map(|it| it.to_string().replace('"', "")));
    }
    sections.extend((!diff.settings.is_empty()).then(|| settings.to_string()));
    sections.push(
        changes(("A", Figures::of([a])), &[], [("B", Figures::of([b]), Vec::new())]).to_string(),
    );
    let mut hooks = Table::new("Crossings that differ, a frame", &["A", "B"]);
    for (name, crossings) in &diff.crossings_by_hook {
        hooks.row(name, crossings.map(|it| format!("{it:.1}")));
    }
    sections.extend((!diff.crossings_by_hook.is_empty()).then(|| hooks.to_string()));

    let has_equal_pace = a.pace == b.pace && a.frames == b.frames && a.pace.parse::<f64>().is_ok();
    let behaviour = match (diff.same_state_hash, has_equal_pace) {
        (true, _) => "The state hashes are the same: both played the same game.",
        _ if diff.are_different_games() => {
            "The state hashes differ, as their settings ask for different games."
        }
        (false, true) => "The state hashes differ at equal pace: they played different games.",
        (false, false) => "The state hashes differ, as they do whenever frame times differ.",
    };
    sections.push(format!(
        "{behaviour}\nA single run on each side gives no verdict; `framelab compare` gives one.\n"
    ));
    sections.join("\n")
}
