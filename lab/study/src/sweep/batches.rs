//! Runs that differ only in their prices are played once, and priced again for the others.

use std::collections::BTreeMap;

use framelab_scenarios::Scenario;

use super::{RunId, RunResult};
use crate::{Finished, Job, JobError};

/// By now the playing is a small part of a batch, so more runs are better off on another core.
const MOST_RUNS: usize = 50;
/// Each run of a batch keeps eight bytes of each frame.
const MOST_FRAMES: f64 = 2e6;

/// The runs of one job.
pub(super) struct Batch {
    played: RunId,
    repriced: Vec<RunId>,
}

impl Batch {
    pub(super) fn alone(played: RunId) -> Self {
        Self { played, repriced: Vec::new() }
    }

    /// The batches that hold `runs`, in the order of their first runs.
    pub(super) fn all(runs: &[RunId], scenarios: &[Scenario]) -> Vec<Self> {
        let mut first_builds = BTreeMap::new();
        let games = scenarios.iter().enumerate().map(|(build, scenario)| {
            let game = scenario.game_apart_from_prices();
            game.map_or(build, |game| *first_builds.entry(game).or_insert(build))
        });
        let (games, mut open, mut all) =
            (Vec::from_iter(games), BTreeMap::new(), Vec::<Self>::new());
        for &id in runs {
            let (game, most) = ((games[id.build], id.seed), most_runs(&scenarios[id.build]));
            match open.get(&game).map(|&index: &usize| &mut all[index].repriced) {
                Some(repriced) if repriced.len() + 1 < most => repriced.push(id),
                _ => {
                    open.insert(game, all.len());
                    all.push(Self::alone(id));
                }
            }
        }
        all
    }

    pub(super) fn job(&self, scenarios: &[Scenario]) -> Job {
        let mut scenario = scenarios[self.played.build].clone();
        scenario.seed = self.played.seed;
        let other_prices = self.repriced.iter().map(|id| scenarios[id.build].set.clone()).collect();
        Job { other_prices, ..Job::new("", scenario) }
    }

    /// Each run's result, or `None` if it must be played alone.
    pub(super) fn results(
        &self,
        result: Result<Finished, JobError>,
    ) -> impl Iterator<Item = (RunId, Option<RunResult>)> {
        let (played, repriced) = match result.and_then(Finished::unless_a_mod_failed) {
            Ok(Finished { summary, repriced, .. }) => (Ok(summary), repriced),
            Err(JobError::BadInput(cause) | JobError::Failed(cause)) => (Err(cause), Vec::new()),
        };
        let mut repriced = repriced.into_iter();
        let others = self.repriced.iter().map(move |&id| (id, repriced.next().flatten().map(Ok)));
        [(self.played, Some(played))].into_iter().chain(others)
    }
}

fn most_runs(scenario: &Scenario) -> usize {
    let frames = f64::from(scenario.seconds) * scenario.pace.nominal_rate().hertz();
    MOST_RUNS.min((MOST_FRAMES / frames) as usize)
}
