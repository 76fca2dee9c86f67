//! Generates and checks the levels of a range of seeds.

use std::fmt;
use std::ops::Range;

use framelab_levelgen::{Biome, generate};
use framelab_study::Error;
use indexmap::IndexMap;
use serde::Serialize;

use super::counts::Counts;
use crate::text::Table;

const PERCENTILES: [(&str, usize); 5] =
    [("min", 0), ("p5", 5), ("p50", 50), ("p95", 95), ("max", 100)];

/// The results of generating a level from each of many seeds. It serializes, and displays as text.
#[derive(Serialize)]
pub struct Survey {
    biome: String,
    seeds: Range<u64>,
    passed: usize,
    failures: Vec<Failure>,
    /// The percentiles of each count, over the levels that passed. Empty if none did.
    spread: IndexMap<&'static str, IndexMap<&'static str, usize>>,
}

#[derive(Serialize)]
struct Failure {
    seed: u64,
    reason: String,
}

impl Survey {
    /// Generates each level. `show_progress` is called with the seeds done, and their total.
    pub fn run(
        name: String,
        biome: &Biome,
        seeds: Range<u64>,
        show_progress: impl Fn(u64, u64),
    ) -> Self {
        let (mut levels, mut failures) = (Vec::new(), Vec::new());
        for seed in seeds.clone() {
            show_progress(seed - seeds.start, seeds.end - seeds.start);
            // The generator's last step is the check, so a level that it returns has passed.
            match generate(biome, seed) {
                Ok(level) => levels.push(Counts::of(&level)),
                Err(error) => failures.push(Failure { seed, reason: error.to_string() }),
            }
        }
        let mut spread = IndexMap::new();
        if let Some(last) = levels.len().checked_sub(1) {
            for (key, count) in Counts::KEYS {
                levels.sort_unstable_by_key(count);
                let at = |percent: usize| count(&levels[(levels.len() * percent / 100).min(last)]);
                spread.insert(key, PERCENTILES.map(|(name, percent)| (name, at(percent))).into());
            }
        }
        Self { biome: name, seeds, passed: levels.len(), failures, spread }
    }

    /// An error if any seed failed.
    pub fn outcome(&self) -> Result<(), Error> {
        match self.failures.len() {
            0 => Ok(()),
            failed => Err(Error::CheckFailed(format!("{failed} of {} seeds failed", self.total()))),
        }
    }

    fn total(&self) -> usize {
        self.passed + self.failures.len()
    }
}

impl fmt::Display for Survey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { biome, seeds, passed, .. } = self;
        writeln!(f, "{biome}, seeds {seeds:?}: {passed} of {} levels pass", self.total())?;
        if !self.spread.is_empty() {
            writeln!(
                f,
                "In each, no rooms overlap, the exit and every switch can be reached in an"
            )?;
            writeln!(f, "order that works, and the hero cannot get stuck.\n")?;
            let mut table = Table::new("Counts", &PERCENTILES.map(|(name, _)| name));
            for (key, figures) in &self.spread {
                table.row(&key.replace('_', " "), figures.values().map(usize::to_string));
            }
            write!(f, "{table}")?;
        }
        if !self.failures.is_empty() {
            writeln!(f, "\nFailures")?;
        }
        self.failures.iter().try_for_each(|it| writeln!(f, "  seed {}: {}", it.seed, it.reason))
    }
}
