//! Clocks: how long a frame took, when the next starts, and how many fixed steps are due.

mod accumulator;
mod checkpoints;
mod display;
mod frame_time;
mod jitter;
mod loop_settings;
mod pace;
mod rate;

use bevy_ecs::prelude::Resource;

pub use accumulator::Accumulator;
pub use checkpoints::Checkpoints;
pub(crate) use checkpoints::forget_checkpoints;
pub use display::SHORTEST_FRAME;
pub use frame_time::FrameTime;
pub use jitter::{Jitter, JitterSample};
pub use loop_settings::{Buffers, Integrator, LoopSettings, Timestep};
pub use pace::Pace;
pub use rate::Rate;

/// Where a frame's duration comes from.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Clock {
    /// Counts times a profile's prices, plus pauses and seeded jitter. Runs repeat exactly.
    #[default]
    Model,
    /// The time that this machine really takes. Modelled pauses are never added to it.
    Wall,
}
