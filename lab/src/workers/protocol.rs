//! What a command and its worker say to each other: one line of JSON each way.
//!
//! The [`Request`] goes to the worker's standard input, which then stays open. When it closes,
//! because the command has given up or died, the worker takes that for Ctrl-C. The [`Reply`] comes
//! on its standard output. Standard error is the mods' to print on.

use framelab_scenarios::{Assignments, Scenario};
use framelab_study::{Error, Finished, Job, JobError};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The first argument of a worker. A second is the folder to save its run in.
pub(super) const WORKER_FLAG: &str = "--worker";

#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    /// The text of a scenario that needs no other file.
    scenario: String,
    keeps_history: bool,
    traces_behaviour: bool,
    keeps_prices: bool,
    /// Each is a list of `PATH=VALUE`.
    other_prices: Vec<Vec<String>>,
}

impl Request {
    pub(super) fn of(job: &Job) -> Self {
        let words = |set: &Assignments| set.0.iter().map(ToString::to_string).collect();
        Self {
            scenario: job.scenario.to_one_file(),
            keeps_history: job.keeps_history,
            traces_behaviour: job.traces_behaviour,
            keeps_prices: job.keeps_prices,
            other_prices: job.other_prices.iter().map(words).collect(),
        }
    }

    pub(super) fn into_job(self) -> Result<Job, Error> {
        let Self { scenario, keeps_history, traces_behaviour, keeps_prices, other_prices } = self;
        let set = |words: &Vec<String>| {
            Result::from_iter(words.iter().map(|it| it.parse())).map(Assignments)
        };
        let other_prices = Result::from_iter(other_prices.iter().map(set))
            .map_err(|cause: String| Error::input("stdin", cause))?;
        let job = Job::new("", Scenario::parse("stdin", &scenario)?);
        Ok(Job { keeps_history, traces_behaviour, keeps_prices, other_prices, ..job })
    }
}

pub(super) type Reply = Result<Finished, JobError>;

pub(super) fn to_line(message: &impl Serialize) -> String {
    // Only a map with keys that are not strings could fail, and no message has one.
    serde_json::to_string(message).unwrap_or_default() + "\n"
}

/// The last line of `bytes` that is a `T`. A mod in Rust may have printed lines of its own.
pub(super) fn last_message<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    bytes.rsplit(|&byte| byte == b'\n').find_map(|line| serde_json::from_slice(line).ok())
}
