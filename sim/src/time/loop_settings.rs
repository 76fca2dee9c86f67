//! The choices that make one game loop differ from another.

use bevy_ecs::prelude::Resource;

use crate::{Nanos, Rate};

/// The loop's settings. The default is the host's own loop.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct LoopSettings {
    /// The rate of fixed steps.
    pub step_rate: Rate,
    /// The most fixed steps in one frame, or `None` to catch up on all the time that has passed.
    pub max_steps: Option<u32>,
    /// How long a step is.
    pub timestep: Timestep,
    /// How a step turns a changing speed into a move.
    pub integrator: Integrator,
    /// Whether things are drawn between their last two fixed steps, and not at the last.
    pub interpolates: bool,
    /// How far to the side of the view entities are awake, in pixels.
    pub wake_margin: f32,
    /// How many pictures the game and the display share, under vsync.
    pub buffers: Buffers,
}

impl Default for LoopSettings {
    fn default() -> Self {
        Self {
            step_rate: Rate::from_millihertz(30_000),
            max_steps: Some(4),
            timestep: Timestep::Fixed,
            integrator: Integrator::Exact,
            interpolates: true,
            wake_margin: 48.0,
            buffers: Buffers::Double,
        }
    }
}

impl LoopSettings {
    /// Whether nothing limits the fixed steps in a frame, so that they can spiral.
    pub fn is_uncapped(&self) -> bool {
        self.timestep == Timestep::Fixed && self.max_steps.is_none()
    }

    /// A frame this long is a stall: the game is given the previous `dt` again in its place.
    pub(crate) fn stall(&self) -> Nanos {
        // The host's half second is itself a cap on catching up. Without one, the limit only keeps
        // a process that was suspended for hours from stepping through them all in one frame.
        Nanos::from_millis(if self.is_uncapped() { 10_000 } else { 500 })
    }
}

/// How long a step is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timestep {
    /// Always one period of the step's rate. A frame runs as many steps as are due.
    Fixed,
    /// The frame's `dt`. Each frame runs one step.
    Variable,
}

/// How a step turns a changing speed into a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Integrator {
    /// By the mean of the speeds before and after the step, which is exact under steady gravity.
    Exact,
    /// By the speed before the step. Its error grows with the step's length.
    Euler,
}

/// How many pictures the game and the display share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Buffers {
    /// The game draws into the picture that the display is reading.
    Single,
    /// The game draws one picture while the display reads the other. They swap at a refresh.
    Double,
    /// A finished picture waits its turn in a queue, while the game draws the next.
    Triple,
}
