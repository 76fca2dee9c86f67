//! The report of `diff` on two saved runs.

use std::path::Path;

use framelab_study::{Figures, RunDiff, StepDifference};

use super::changes::{self, Build, CAUSES, JUDGED, LOOP};
use super::game_loop::is_about_the_loop;
use super::{Table, item};

/// The settings, figures and crossings in which two saved runs differ.
pub fn run_diff(diff: &RunDiff, [a_path, b_path]: [&Path; 2]) -> String {
    let (a, b) = (diff.a, diff.b);
    let verdict = match diff.judgement.is_judged() {
        true => changes::b_against_a(&diff.judgement),
        false => "There is no verdict: that takes two folders of whole runs on one clock and runtime, of 4 s or more.".to_owned(),
    };
    let pauses = match [a, b].map(|it| it.pause_origin()) {
        [a, b] if a == b => format!("Pauses are {a}."),
        [a, b] => format!("A's pauses are {a}, and B's {b}."),
    };
    let mut sections = vec![format!(
        "{verdict}\nA is {}, with {} times. B is {}, with {} times. {pauses}\n",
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
    let after =
        [Build { label: "B".to_owned(), first_cells: Vec::new(), figures: Figures::of([b]) }];
    let figures = |keys| changes::figures("", &[], keys, ("A", Figures::of([a])), &after);
    let tables = [
        Some(figures(JUDGED)),
        changes::intervals([("B", &diff.judgement)]),
        (a.game_speed.is_some() && is_about_the_loop([a, b])).then(|| figures(LOOP)),
        Some(figures(CAUSES)),
    ];
    sections.extend(tables.iter().flatten().map(Table::to_string));
    let mut hooks = Table::new("Crossings that differ, a frame", &["A", "B"]);
    for (name, crossings) in &diff.crossings_by_hook {
        hooks.row(name, crossings.map(|it| format!("{it:.1}")));
    }
    sections.extend((!diff.crossings_by_hook.is_empty()).then(|| hooks.to_string()));

    let has_equal_pace = a.pace == b.pace && a.frames == b.frames && a.pace.parse::<f64>().is_ok();
    let behaviour = match (diff.same_state_hash, has_equal_pace) {
        (true, _) => "The state hashes are the same: both played the same game.",
        _ if diff.difference.is_none() && diff.equal_steps.is_some() => {
            "The state hashes differ, as one run is longer."
        }
        _ if diff.are_different_games() => {
            "The state hashes differ, as their settings ask for different games."
        }
        (false, true) => "The state hashes differ at equal pace: they played different games.",
        (false, false) => "The state hashes differ, as they do whenever frame times differ.",
    };
    let parting = match (&diff.difference, diff.equal_steps) {
        _ if diff.same_state_hash => String::new(),
        (Some(StepDifference { step, frames: [a, b], description, .. }), _) => item(&format!(
            "B first differs at step {step}, in its frame {b} (A's {a}): {description}."
        )),
        (None, Some(steps)) => {
            item(&format!("They are the same for all {steps} steps of the shorter run."))
        }
        (None, None) => {
            item("Where they part is not known: that takes each run's folder, with its steps.csv.")
        }
    };
    let caveat = "With one run a side, the intervals cover only the noise between the parts of a run. \
                  `framelab compare` plays several, and is surer.";
    sections.push(item(behaviour) + &parting + &item(caveat));
    super::sections(sections)
}
