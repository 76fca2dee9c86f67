//! The level that is being built, and the log of what building it took.

use bevy_ecs::prelude::*;
use framelab_levelgen::{Generator, Level};
use framelab_sim::Nanos;

/// The level that is being built. The world has this resource only during loading.
#[derive(Resource)]
pub(crate) struct Loading {
    pub(crate) log: Load,
    pub(crate) stage: LoadStage,
}

/// How far the building of a level has got.
pub(crate) enum LoadStage {
    Generating(Generator),
    Generated(Box<Level>),
    ArtBuilt(Box<Level>),
    Entered,
    Failed,
}

/// The log of one level's loading. Times are on the run's clock.
#[derive(Clone, Debug, Default)]
pub struct Load {
    /// The biome's name.
    pub biome: String,
    /// The level's own seed, which `framelab level --seed` takes to generate it again.
    pub seed: u64,
    /// When the old level ended.
    pub began: Nanos,
    /// Frames of the loading screen.
    pub frames: u64,
    /// Each checkpoint passed, with the time that the work before it took.
    pub checkpoints: Vec<(&'static str, Nanos)>,
    /// Why the generator had to start again, each time that it did.
    pub restarts: Vec<String>,
    /// When the new level began to run.
    pub ended: Nanos,
    /// The modelled pause of the collection that was then forced.
    pub forced_pause: Nanos,
}
