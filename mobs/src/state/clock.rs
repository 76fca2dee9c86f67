//! The level's time, and its fixed step.

use bevy_ecs::prelude::*;
use framelab_sim::{Accumulator, Nanos, Rate};

const STEPS_PER_SECOND: u32 = 30;
/// The time that one fixed step simulates.
pub const STEP_SECONDS: f32 = 1.0 / STEPS_PER_SECOND as f32;
const MOST_STEPS_PER_FRAME: u32 = 4;
/// Below this many frames a second, the game slows down rather than catches up.
pub const SLOWEST_FULL_SPEED_HZ: f64 = STEPS_PER_SECOND as f64 / MOST_STEPS_PER_FRAME as f64;

/// The whole number of fixed steps that is nearest to `seconds`.
pub(crate) const fn steps(seconds: f32) -> u16 {
    (seconds * STEPS_PER_SECOND as f32 + 0.5) as u16
}

/// The level's own time, which stops while it is paused.
#[derive(Resource, Debug)]
pub(crate) struct LevelClock {
    pub(crate) accumulator: Accumulator,
    /// Fixed steps since the level began.
    pub(crate) steps: u64,
    pub(crate) elapsed: Nanos,
}

impl Default for LevelClock {
    fn default() -> Self {
        let rate = Rate::from_millihertz(STEPS_PER_SECOND * 1_000);
        let accumulator = Accumulator::new(rate, MOST_STEPS_PER_FRAME);
        Self { accumulator, steps: 0, elapsed: Nanos::ZERO }
    }
}

impl LevelClock {
    /// How many multiples of `period` the clock passed in the last `dt`. Effects that are timed by
    /// this come equally often at any frame rate.
    pub(crate) fn ticks(&self, period: Nanos, dt: Nanos) -> u64 {
        self.elapsed.0 / period.0 - self.elapsed.saturating_sub(dt).0 / period.0
    }
}
