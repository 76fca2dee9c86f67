//! The three sentences that every report opens with, and a fourth if it rests on guesses.

mod cost;
mod fix;
mod grid;
mod stutter;
mod variants;

use serde::{Deserialize, Serialize};

pub(crate) use grid::of_grid;
pub use stutter::Stutters;
pub(crate) use variants::{Candidate, verdict_sentence};

use crate::Summary;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Answer {
    /// What the mod costs.
    pub cost: String,
    /// Whether it stutters, how often and why.
    pub stutter: String,
    /// The best fix and what it would save, or that nothing is worth fixing.
    pub fix: String,
    /// Which range of a table matters most. Empty if there is none.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub guess: String,
}

impl Answer {
    /// From the runs of one build.
    pub(crate) fn of_runs(runs: &[&Summary]) -> Self {
        if runs.iter().all(|run| run.frames == 0) {
            return Self {
                cost: "No frame was played, so there is no cost to report.".to_owned(),
                stutter: "Whether it stutters is not known.".to_owned(),
                fix: "Mend what stopped the run, and try again.".to_owned(),
                guess: String::new(),
            };
        }
        let runs = Runs(runs);
        Self {
            cost: cost::sentence(runs),
            stutter: stutter::sentence(runs),
            fix: fix::sentence(runs),
            guess: runs.first().guess_sentence(),
        }
    }

    pub fn sentences(&self) -> impl Iterator<Item = &str> {
        [&self.cost, &self.stutter, &self.fix, &self.guess]
            .into_iter()
            .map(String::as_str)
            .filter(|it| !it.is_empty())
    }
}

/// One or more runs of one build.
#[derive(Clone, Copy)]
struct Runs<'a>(&'a [&'a Summary]);

impl<'a> Runs<'a> {
    /// For the settings, which they share.
    fn first(self) -> &'a Summary {
        self.0[0]
    }

    fn sum(self, of: impl Fn(&Summary) -> f64) -> f64 {
        self.0.iter().map(|run| of(run)).sum()
    }

    fn mean(self, of: impl Fn(&Summary) -> f64) -> f64 {
        self.sum(of) / self.0.len() as f64
    }

    fn minutes(self) -> f64 {
        self.sum(|run| run.seconds) / 60.0
    }

    fn stutters(self) -> f64 {
        self.sum(|run| run.stutters().0 as f64)
    }

    /// The mods that the answer is about: the user's, or if there are none the built-in one.
    fn mods(self) -> Vec<&'a str> {
        let all = self.first().mods.keys().map(String::as_str);
        let all = all.filter(|name| !framelab_scenarios::is_fixture(name));
        let users: Vec<&str> =
            all.clone().filter(|&name| name != framelab_scenarios::BUILT_IN_MOD).collect();
        if users.is_empty() { all.collect() } else { users }
    }
}
