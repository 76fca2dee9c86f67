//! Generates and checks the levels of a range of seeds.

use std::fmt;
use std::ops::Range;

use framelab_levelgen::{Biome, generate};
use framelab_study::Error;
use indexmap::IndexMap;
use serde::Serialize;

use super::counts::Counts;
use super::report::Failure;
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
    spread: IndexMap<String, IndexMap<&'static str, u64>>,
}

impl Survey {
    /// Generates each level. `show_progress` is called with the seeds done, and their total.
    pub fn run(
        name: String,
        biome: &Biome,
        seeds: Range<u64>,
        show_progress: impl Fn(u64, u64),
    ) -> Self {
        let (mut counts, mut failures) = (IndexMap::<String, Vec<u64>>::new(), Vec::new());
        for seed in seeds.clone() {
            show_progress(seed - seeds.start, seeds.end - seeds.start);
            // The generator's last step is the check, so a level that it returns has passed.
            match generate(biome, seed).map(|level| serde_json::json!(Counts::of(&level))) {
                Ok(level) => {
                    for (key, count) in level.as_object().into_iter().flatten() {
                        counts.entry(key.clone()).or_default().extend(count.as_u64());
                    }
                }
                Err(error) => failures.push(Failure { seed, reason: error.to_string() }),
            }
        }
        let passed = (seeds.end - seeds.start) as usize - failures.len();
        let spread = counts.into_iter().map(|(key, mut values)| {
            values.sort_unstable();
            let at = |percent: usize| values[(passed * percent / 100).min(passed - 1)];
            (key, PERCENTILES.map(|(name, percent)| (name, at(percent))).into())
        });
        Self { biome: name, seeds, passed, failures, spread: spread.collect() }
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
                table.row(&key.replace('_', " "), figures.values().map(u64::to_string));
            }
            write!(f, "{table}")?;
        }
        if !self.failures.is_empty() {
            writeln!(f, "\nFailures")?;
        }
        self.failures.iter().try_for_each(|it| writeln!(f, "  seed {}: {}", it.seed, it.reason))
    }
}
