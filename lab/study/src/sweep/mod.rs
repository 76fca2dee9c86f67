//! Sweeps: the same builds on many seeds.

mod batches;
mod earlier_model;
mod gate;
mod grid;
mod plan;
mod report;
mod search;
mod shards;
mod worst_seeds;

use std::collections::{BTreeMap, BTreeSet};

use batches::Batch;
use framelab_scenarios::Scenario;
pub use gate::Gate;
pub use grid::{Axis, Grid};
pub use plan::{Build, SweepPlan};
pub use report::{BuildResult, Spread, SweepReport};
pub use search::{Condition, LikelyRange, SearchRange, Threshold};
use serde::{Deserialize, Serialize};
pub use shards::Shard;
pub use worst_seeds::WorstSeed;

use crate::error::Error;
use crate::{Runner, Summary};

/// One run of a sweep. They sort as the rows do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RunId {
    /// An index into [`SweepPlan::builds`].
    pub build: usize,
    pub seed: u64,
}

/// A run's summary, or why it has none.
pub type RunResult = Result<Summary, String>;

/// A sweep, with as many of its runs as have ended.
pub struct Sweep {
    pub plan: SweepPlan,
    pub runs: BTreeMap<RunId, RunResult>,
    /// What the commands in its report call this program.
    program_name: String,
    /// The earlier model that saved it, if its runs have been played again since.
    saved_by_model: Option<u32>,
}

impl Sweep {
    pub fn new(plan: SweepPlan, program_name: String) -> Self {
        Self { plan, runs: BTreeMap::new(), program_name, saved_by_model: None }
    }

    /// The runs that have no summary yet, in the order in which to play them.
    pub fn still_to_run(&self) -> Vec<RunId> {
        self.plan.runs().filter(|id| !matches!(self.runs.get(id), Some(Ok(_)))).collect()
    }

    /// Plays those runs, and hands each to `save` as it ends. `scenarios` has one for each build.
    pub fn run(
        &mut self,
        scenarios: &[Scenario],
        runner: &impl Runner,
        mut save: impl FnMut(RunId, &RunResult) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (ids, mut done) = (self.still_to_run(), 0);
        let mut batches = Batch::all(&ids, scenarios);
        runner.show_progress("sweep", done, ids.len());
        while !batches.is_empty() {
            let mut left_over = Vec::new();
            let job = |index: usize| batches[index].job(scenarios);
            runner.run_each(batches.len(), &job, &mut |index, result| {
                for (id, result) in batches[index].results(result) {
                    let Some(result) = result else {
                        left_over.push(Batch::alone(id));
                        continue;
                    };
                    save(id, &result)?;
                    self.runs.insert(id, result);
                    done += 1;
                }
                runner.show_progress("sweep", done, ids.len());
                Ok(())
            })?;
            batches = left_over;
        }
        Ok(())
    }

    /// One build's runs, by seed.
    pub fn runs_of(&self, build: usize) -> impl Iterator<Item = (u64, &RunResult)> {
        let ids = RunId { build, seed: 0 }..=RunId { build, seed: u64::MAX };
        self.runs.range(ids).map(|(id, ending)| (id.seed, ending))
    }

    /// Each file that a mod ran, as its build, its mod, its name and its hash. The plan holds only
    /// those that are read before the first frame.
    pub fn files_run(&self) -> BTreeSet<(usize, &str, &str, &str)> {
        let summaries = self.runs.iter().filter_map(|(id, it)| Some((id.build, it.as_ref().ok()?)));
        let mods = summaries.flat_map(|(build, it)| it.mods.iter().map(move |it| (build, it)));
        let files = mods.flat_map(|(build, (name, line))| {
            let files = line.lua.iter().flat_map(|lua| &lua.files);
            files.map(move |(file, hash)| (build, name.as_str(), file.as_str(), hash.as_str()))
        });
        files.collect()
    }

    /// A mod's file that was not the same in all of the sweep's runs.
    fn file_that_differs(&self) -> Option<&str> {
        let files = Vec::from_iter(self.files_run());
        let twins = files.array_windows().find(|[a, b]| (a.0, a.1, a.2) == (b.0, b.1, b.2));
        twins.map(|[(_, _, file, _), _]| *file)
    }

    /// Refuses this sweep as a baseline unless it has a run to pair with each run of `plan`.
    pub fn check_pairs_with(&self, plan: &SweepPlan) -> Result<(), String> {
        let shard = self.plan.shard;
        let is_other_part = shard != Shard::WHOLE && shard != plan.shard;
        let other_part =
            is_other_part.then(|| format!("it is only shard {shard}; `merge` joins shards"));
        plan.why_unpaired(&self.plan).or(other_part).map_or(Ok(()), Err)
    }

    /// Refuses a sweep that was interrupted.
    pub fn check_ended(&self, place: impl std::fmt::Display) -> Result<(), Error> {
        let missing = self.plan.runs().filter(|id| !self.runs.contains_key(id)).count();
        let cause = format!(
            "this sweep lacks {missing} of its {} runs; give its command again to finish it",
            self.plan.runs().count()
        );
        if missing == 0 { Ok(()) } else { Err(Error::input(place, cause)) }
    }
}
