//! How a study gets its runs played.

use framelab_scenarios::{Assignments, Scenario};
use serde::{Deserialize, Serialize};

use crate::{BehaviourTrace, Error, FrameHistory, Playing, PricedRun, Summary};

/// One run to play.
#[derive(Clone)]
pub struct Job {
    /// What messages call the run.
    pub name: String,
    pub scenario: Scenario,
    /// Whether a report will show its frames.
    pub keeps_history: bool,
    /// Whether its behaviour will be compared with another's.
    pub traces_behaviour: bool,
    /// Whether likely ranges will be drawn from its costs.
    pub keeps_prices: bool,
    /// The `set`s of scenarios that differ from it only in their prices, and want a summary too.
    pub other_prices: Vec<Assignments>,
    /// The folder to save it in, below the runner's own. A runner with no folder saves nothing.
    pub save_as: Option<String>,
}

impl Job {
    /// A run of which only the summary is wanted.
    pub fn new(name: &str, scenario: Scenario) -> Self {
        Self {
            name: name.to_owned(),
            scenario,
            keeps_history: false,
            traces_behaviour: false,
            keeps_prices: false,
            other_prices: Vec::new(),
            save_as: None,
        }
    }
}

/// What a run gave.
#[derive(Default, Serialize, Deserialize)]
pub struct Finished {
    pub summary: Summary,
    /// These three are empty unless the job asked for them.
    pub history: FrameHistory,
    pub behaviour: BehaviourTrace,
    pub priced: PricedRun,
    /// For each of the job's other prices: the summary, unless they need a run of their own.
    pub repriced: Vec<Option<Summary>>,
}

/// Why a run gave no summary.
#[derive(Debug, Serialize, Deserialize)]
pub enum JobError {
    BadInput(String),
    /// A mod or the console failed, or the run's process died.
    Failed(String),
}

impl Finished {
    /// A mod that an error has turned off costs nothing, so its run would pass any gate.
    pub(crate) fn unless_a_mod_failed(self) -> Result<Self, JobError> {
        match self.summary.error() {
            Some(error) => Err(JobError::Failed(error.to_owned())),
            None => Ok(self),
        }
    }
}

impl JobError {
    /// As the error of a command, which calls the run `name`.
    pub(crate) fn of_run(self, name: &str) -> Error {
        match self {
            Self::BadInput(cause) => Error::input(name, cause),
            Self::Failed(cause) => Error::RunFailed(format!("the run of {name} failed: {cause}")),
        }
    }
}

impl From<Error> for JobError {
    fn from(error: Error) -> Self {
        match error {
            Error::BadInput(error) => Self::BadInput(error.to_string()),
            other => Self::Failed(other.to_string()),
        }
    }
}

/// Plays a study's runs.
pub trait Runner {
    /// Starts the jobs `0..count` in order, and hands each result to `finish` as it comes. An error
    /// from `finish` ends the other jobs.
    fn run_each(
        &self,
        count: usize,
        job: &(dyn Fn(usize) -> Job + Sync),
        finish: &mut dyn FnMut(usize, Result<Finished, JobError>) -> Result<(), Error>,
    ) -> Result<(), Error>;

    /// Tells the user that `done` of the `all` runs called `title` have ended.
    fn show_progress(&self, _title: &str, _done: usize, _all: usize) {}

    /// Gives the jobs' results in the jobs' order. The first job that fails ends them all.
    fn run_all(&self, title: &str, jobs: &[Job]) -> Result<Vec<Finished>, Error> {
        let mut results = std::collections::BTreeMap::new();
        self.show_progress(title, 0, jobs.len());
        self.run_each(jobs.len(), &|index| jobs[index].clone(), &mut |index, result| {
            results.insert(index, result.map_err(|error| error.of_run(&jobs[index].name))?);
            self.show_progress(title, results.len(), jobs.len());
            Ok(())
        })?;
        Ok(results.into_values().collect())
    }
}

/// Plays one run after another on this thread, for a place that has no processes.
pub struct InProcess;

impl InProcess {
    fn play(job: Job) -> Result<Finished, Error> {
        let mut playing = Playing::start(job)?;
        while !playing.run.is_over() {
            playing.next_frame();
        }
        playing.run.outcome()?;
        Ok(playing.finish())
    }
}

impl Runner for InProcess {
    fn run_each(
        &self,
        count: usize,
        job: &(dyn Fn(usize) -> Job + Sync),
        finish: &mut dyn FnMut(usize, Result<Finished, JobError>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        (0..count).try_for_each(|index| finish(index, Self::play(job(index)).map_err(Into::into)))
    }
}
