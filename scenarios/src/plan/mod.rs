//! Plans: what the player does, and what happens to him, by simulated time.

mod player;
mod stroll;

use framelab_sim::Key;
use serde::{Deserialize, Serialize};

pub(crate) use player::install;

use crate::Seconds;
use crate::read::word::Written;

/// One line of a plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Step {
    /// It happens in the first frame that starts at or after this time.
    #[serde(default)]
    at: Seconds,
    /// It happens again at this interval, at most once a frame.
    #[serde(default, deserialize_with = "crate::seconds::some_length")]
    #[serde(skip_serializing_if = "Option::is_none")]
    every: Option<Seconds>,
    /// It does not happen again after this time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    until: Option<Seconds>,
    #[serde(rename = "do")]
    action: Action,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
enum Action {
    /// Holds a key down.
    Press(Written<Key>),
    /// Lets it go.
    Release(Written<Key>),
    /// Holds it for one frame.
    Tap(Written<Key>),
    /// Runs to and fro with the arrow keys, up to this many cells from where the hero is now.
    Stroll { cells: u16 },
    /// Ends a stroll.
    Stop,
    /// Adds a stand-in handler, which calls the original and costs this much more each time.
    Hook {
        point: String,
        #[serde(default)]
        us: f64,
        #[serde(default)]
        bytes: u64,
    },
    /// Removes the plan's handlers from a point.
    Unhook { point: String },
}
