//! What a command and its worker say to each other: one line of JSON each way.
//!
//! The [`Request`] goes to the worker's standard input, which then stays open. When it closes,
//! because the command has given up or died, the worker takes that for Ctrl-C. The [`Reply`] comes
//! on its standard output. Standard error is the mods' to print on.

use framelab_study::{Finished, JobError};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The first argument of a worker. A second is the folder to save its run in.
pub(super) const WORKER_FLAG: &str = "--worker";

#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    /// The text of a scenario that needs no other file.
    pub(super) scenario: String,
    pub(super) keeps_history: bool,
    pub(super) traces_behaviour: bool,
    pub(super) keeps_prices: bool,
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
