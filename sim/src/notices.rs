//! What went wrong during a run.

use std::fmt::Display;

use bevy_ecs::prelude::{Resource, World};

/// A mod or a console failed. The run ends after the frame in which it happened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{culprit} failed in {place}: {cause}")]
pub struct Failure {
    /// What failed, such as "mod `kirby`".
    pub culprit: String,
    /// What it was doing, such as a hook point's name.
    pub place: String,
    /// Why it failed.
    pub cause: String,
}

/// The warnings of a run, and its first failure.
#[derive(Resource, Debug, Default)]
pub struct Notices {
    warnings: Vec<String>,
    failure: Option<Failure>,
    turned_off: Option<Failure>,
    blames_input: bool,
}

impl Notices {
    /// Records a warning, unless the same one is there already.
    pub fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Records a failure. Only the first is kept, since the rest tend to follow from it.
    pub fn fail(&mut self, failure: Failure) {
        self.failure.get_or_insert(failure);
    }

    /// Records a failure that the user's input caused, though it showed only during the run.
    pub fn fail_on_input(&mut self, failure: Failure) {
        self.blames_input |= self.failure.is_none();
        self.fail(failure);
    }

    /// Whether the first failure was recorded by [`Self::fail_on_input`].
    pub fn blames_input(&self) -> bool {
        self.blames_input
    }

    /// Records that `failure` turned a mod off in `frame`, and that the run goes on without it.
    pub fn turn_off(&mut self, failure: Failure, frame: u64) {
        self.warn(format!("{failure}\nIt was turned off in frame {frame}."));
        self.turned_off.get_or_insert(failure);
    }

    /// The first failure that turned a mod off.
    pub fn turned_off(&self) -> Option<&Failure> {
        self.turned_off.as_ref()
    }

    /// The warnings, oldest first.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The first failure.
    pub fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }
}

#[cold]
pub(crate) fn record_failure(world: &mut World, culprit: String, place: &str, cause: &dyn Display) {
    let failure = Failure { culprit, place: place.to_owned(), cause: cause.to_string() };
    world.resource_mut::<Notices>().fail(failure);
}
