//! What building each level took.

use framelab_sim::Nanos;

/// One level's loading. Times are on the run's clock.
#[derive(Clone, Debug, Default)]
pub struct Load {
    /// The biome's name.
    pub biome: String,
    /// The level's own seed, with which it can be generated alone.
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
