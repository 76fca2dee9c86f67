//! What differs between two saved runs.

use std::path::Path;

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;
use serde_json::Value;

use crate::figures::Figures;
use crate::run::Summary;
use crate::text::{Table, changes, differing_settings};

const DECIDE_THE_GAME: [&str; 8] =
    ["seed", "biome", "enemies", "plan_hash", "seconds", "hero", "rom", "rom_map"];
/// A hook whose crossings moved by less is left out, as the frame rate alone moves them that much.
const TELLING_CROSSINGS: f64 = 0.25;

/// Each pair is of A and then B.
#[derive(Serialize)]
pub(crate) struct RunDiff<'a> {
    settings: IndexMap<&'static str, [Value; 2]>,
    figures: IndexMap<&'static str, [f64; 2]>,
    crossings_by_hook: IndexMap<&'a str, [f64; 2]>,
    same_state_hash: bool,
    a: &'a Summary,
    b: &'a Summary,
}

fn figures(run: &Summary) -> Figures {
    Figures::of([run])
}

impl<'a> RunDiff<'a> {
    pub(crate) fn of(runs @ [a, b]: &'a [Summary; 2]) -> Self {
        let hooks: IndexSet<&str> =
            a.hooks.keys().chain(b.hooks.keys()).map(String::as_str).collect();
        let crossings = hooks.into_iter().map(|name| {
            (
                name,
                runs.each_ref()
                    .map(|run| run.hooks.get(name).map_or(0.0, |it| it.crossings_per_frame)),
            )
        });
        let pairs = figures(a).values().into_iter().zip(figures(b).values()).map(Into::into);
        Self {
            settings: differing_settings([a, b]),
            figures: Figures::NAMES.map(|(key, _)| key).into_iter().zip(pairs).collect(),
            crossings_by_hook: crossings
                .filter(|(_, [a, b])| (a - b).abs() >= TELLING_CROSSINGS)
                .collect(),
            same_state_hash: a.state_hash == b.state_hash,
            a,
            b,
        }
    }

    pub(crate) fn describe(&self, [a_path, b_path]: [&Path; 2]) -> String {
        let (a, b) = (self.a, self.b);
        let mut sections = vec![format!(
            "A is {}, with {} times. B is {}, with {} times. Pauses are modelled.\n",
            a_path.display(),
            a.origin(),
            b_path.display(),
            b.origin()
        )];
        let mut settings = Table::new("Settings that differ", &["A", "B"]);
        for (key, values) in &self.settings {
            settings.row(key, values.each_ref().map(|it| it.to_string().replace('"', "")));
        }
        sections.extend((!self.settings.is_empty()).then(|| settings.to_string()));
        sections.push(changes(("A", figures(a)), &[], [("B", figures(b), Vec::new())]).to_string());
        let mut hooks = Table::new("Crossings that differ, a frame", &["A", "B"]);
        for (name, crossings) in &self.crossings_by_hook {
            hooks.row(name, crossings.map(|it| format!("{it:.1}")));
        }
        sections.extend((!self.crossings_by_hook.is_empty()).then(|| hooks.to_string()));

        let has_equal_pace =
            a.pace == b.pace && a.frames == b.frames && a.pace.parse::<f64>().is_ok();
        let behaviour = match (self.same_state_hash, has_equal_pace) {
            (true, _) => "The state hashes are the same: both played the same game.",
            _ if DECIDE_THE_GAME.iter().any(|key| self.settings.contains_key(key)) => {
                "The state hashes differ, as their settings ask for different games."
            }
            (false, true) => "The state hashes differ at equal pace: they played different games.",
            (false, false) => "The state hashes differ, as they do whenever frame times differ.",
        };
        sections.push(format!(
            "{behaviour}\nOne run a side gives no verdict; `framelab compare` gives one.\n"
        ));
        sections.join("\n")
    }
}
