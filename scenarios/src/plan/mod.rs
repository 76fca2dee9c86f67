//! Plans: what the player does, and what happens to him, by simulated time.

mod autopilot;
mod pilot;
mod player;
mod spawn;
mod stroll;

use framelab_kirby::Fixes;
use framelab_sim::Key;
use serde::{Deserialize, Serialize};

pub(crate) use player::{STAND_IN, install};

use crate::Seconds;
use crate::read::word::Written;
use crate::read::{Garbage, Microseconds};

/// One line of a plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Timed", into = "Timed")]
pub(crate) struct Step(Timed);

impl Step {
    pub(crate) fn fix(at: Seconds, fixes: Fixes) -> Self {
        Self(Timed { at, every: None, until: None, action: Action::Fix(Written(fixes)) })
    }

    pub(crate) fn add_fixes(&mut self, more: Fixes) {
        if let Action::Fix(Written(fixes)) = &mut self.0.action {
            *fixes = *fixes | more;
        }
    }

    pub(crate) fn is_arrival(&self) -> bool {
        self.0.action == Action::Arrive
    }
}

impl From<Step> for Timed {
    fn from(step: Step) -> Self {
        step.0
    }
}

impl TryFrom<Timed> for Step {
    type Error = &'static str;

    fn try_from(step: Timed) -> Result<Self, Self::Error> {
        match (step.until, step.every) {
            (Some(_), None) => Err("`until` needs `every`; to end a press, add a `Release` step"),
            (Some(until), _) if until < step.at => Err("`until` is before `at`"),
            _ => Ok(Self(step)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Step")]
struct Timed {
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
    /// Plays to the exit of each level, with the keys.
    Explore,
    /// Ends a stroll or an exploration.
    Stop,
    /// Leaves for the next level, as the exit would.
    NextLevel,
    /// Puts enemies ahead of the hero.
    Spawn(spawn::Spawn),
    /// Starts the guest's arrival. In a plan that has this step, he is not there before it.
    Arrive,
    /// Changes the mod to the build with just these fixes.
    Fix(Written<Fixes>),
    /// Adds a stand-in handler, which calls the original and costs this much more each time.
    Hook {
        point: String,
        #[serde(default)]
        us: Microseconds,
        #[serde(default)]
        bytes: Garbage,
    },
    /// Removes the plan's handlers from a point.
    Unhook { point: String },
}
