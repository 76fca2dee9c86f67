//! Sweeps: the same builds on many seeds.

mod folder;
mod plan;
mod report;
mod rows;
mod shards;

use std::collections::{BTreeMap, BTreeSet};

use framelab_scenarios::Scenario;
use serde::{Deserialize, Serialize};

pub(crate) use folder::{Folder, holds_sweep, read};
pub(crate) use plan::{Build, Plan};
pub(crate) use report::{Judged, Report, Spread};
pub(crate) use shards::{Shard, merge};

use crate::error::Error;
use crate::run::{Progress, Summary};
use crate::workers::{self, Job};

/// One run of a sweep. They sort as the rows do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct RunId {
    /// Its place in [`Plan::builds`].
    build: usize,
    seed: u64,
}

/// A run's summary, or why it has none.
type Ending = Result<Summary, String>;

/// A sweep, with as many of its runs as have ended.
pub(crate) struct Sweep {
    pub(crate) plan: Plan,
    runs: BTreeMap<RunId, Ending>,
}

impl Sweep {
    pub(crate) fn new(plan: Plan) -> Self {
        Self { plan, runs: BTreeMap::new() }
    }

    /// The runs that have yet to give a summary, in the order in which to make them.
    pub(crate) fn still_to_run(&self) -> Vec<RunId> {
        self.plan.runs().filter(|id| !matches!(self.runs.get(id), Some(Ok(_)))).collect()
    }

    /// Makes those runs. `scenarios` has one for each build.
    pub(crate) fn run(
        &mut self,
        scenarios: &[Scenario],
        at_once: usize,
        mut folder: Option<&mut Folder>,
    ) -> Result<(), Error> {
        let ids = self.still_to_run();
        let job = |index: usize| {
            let mut scenario = scenarios[ids[index].build].clone();
            scenario.seed = ids[index].seed;
            Job { name: String::new(), scenario, out: None }
        };
        let progress = Progress::of_runs("sweep", ids.len());
        workers::run_each(ids.len(), job, at_once, |index, result| {
            let ending = result.map_err(|fault| fault.cause);
            folder.iter_mut().try_for_each(|folder| folder.add(ids[index], &ending))?;
            self.runs.insert(ids[index], ending);
            progress.count_run();
            Ok(())
        })
    }

    /// One build's runs, by seed.
    pub(crate) fn runs_of(&self, build: usize) -> impl Iterator<Item = (u64, &Ending)> {
        let ids = RunId { build, seed: 0 }..=RunId { build, seed: u64::MAX };
        self.runs.range(ids).map(|(id, ending)| (id.seed, ending))
    }

    /// Each file that a mod ran, as its build, its mod, its name and its hash. The plan holds only
    /// those that are read before the first frame.
    fn files_run(&self) -> BTreeSet<(usize, &str, &str, &str)> {
        let summaries = self.runs.iter().filter_map(|(id, it)| Some((id.build, it.as_ref().ok()?)));
        let mods = summaries.flat_map(|(build, it)| it.mods.iter().map(move |it| (build, it)));
        let files = mods.flat_map(|(build, (name, line))| {
            let files = line.lua.iter().flat_map(|lua| &lua.files);
            files.map(move |(file, hash)| (build, name.as_str(), file.as_str(), hash.as_str()))
        });
        files.collect()
    }

    /// A file that was not the same in all of its runs.
    fn file_that_differs(&self) -> Option<&str> {
        let files = Vec::from_iter(self.files_run());
        let twins = files.array_windows().find(|[a, b]| (a.0, a.1, a.2) == (b.0, b.1, b.2));
        twins.map(|[(_, _, file, _), _]| *file)
    }

    /// A file that is not what it was in the runs so far. `scenarios` has one for each build.
    fn file_that_has_changed(&self, scenarios: &[Scenario]) -> Option<&str> {
        let has_changed = |&(build, name, file, hash): &(usize, &str, &str, &str)| {
            let mut mods = scenarios[build].mods.iter().filter(|it| it.name() == name);
            mods.any(|it| it.hash_of(file).as_deref() != Some(hash))
        };
        self.files_run().into_iter().find(has_changed).map(|(_, _, file, _)| file)
    }

    /// Whether it has a run to set against each of those of `plan`.
    pub(crate) fn check_pairs_with(&self, plan: &Plan) -> Result<(), String> {
        let shard = self.plan.shard;
        let is_other_part = shard != Shard::WHOLE && shard != plan.shard;
        let other_part =
            is_other_part.then(|| format!("it is only shard {shard}; `merge` joins shards"));
        plan.why_unpaired(&self.plan).or(other_part).map_or(Ok(()), Err)
    }

    /// Refuses a sweep that was interrupted.
    fn check_ended(&self, place: impl std::fmt::Display) -> Result<(), Error> {
        let missing = self.plan.runs().filter(|id| !self.runs.contains_key(id)).count();
        let cause = format!(
            "this sweep lacks {missing} of its {} runs; give its command again to finish it",
            self.plan.runs().count()
        );
        if missing == 0 { Ok(()) } else { Err(Error::input(place, cause)) }
    }
}
