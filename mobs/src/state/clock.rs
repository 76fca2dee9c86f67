//! The level's time, and the steps that it is cut into.

use bevy_ecs::prelude::*;
use framelab_sim::{Accumulator, Integrator, LoopSettings, Nanos, Timestep};

use super::Step;

/// The level's own time, which stops while it is paused.
#[derive(Resource, Debug)]
pub struct LevelClock {
    settings: LoopSettings,
    accumulator: Accumulator,
    /// The length of this frame's steps.
    pub(crate) step: Step,
    pub(crate) steps_in_frame: u32,
    /// Steps since the level began.
    pub(crate) steps: u64,
    pub(crate) elapsed: Nanos,
    dropped_in_earlier_levels: Nanos,
}

impl FromWorld for LevelClock {
    fn from_world(world: &mut World) -> Self {
        Self::new(*world.resource(), Nanos::ZERO)
    }
}

impl LevelClock {
    fn new(settings: LoopSettings, dropped_in_earlier_levels: Nanos) -> Self {
        let LoopSettings { step_rate, max_steps, .. } = settings;
        Self {
            settings,
            accumulator: Accumulator::new(step_rate, max_steps.unwrap_or(u32::MAX)),
            step: Step::at_rate(step_rate),
            steps_in_frame: 0,
            steps: 0,
            elapsed: Nanos::ZERO,
            dropped_in_earlier_levels,
        }
    }

    pub(crate) fn begin_level(&mut self) {
        *self = Self::new(self.settings, self.dropped());
    }

    /// Adds a frame's `dt`, and gives the number of steps that are now due.
    pub(crate) fn steps_due(&mut self, dt: Nanos) -> u32 {
        self.elapsed += dt;
        self.steps_in_frame = match self.settings.timestep {
            Timestep::Fixed => self.accumulator.steps_due(dt),
            Timestep::Variable if dt == Nanos::ZERO => 0,
            Timestep::Variable => {
                self.step = Step::lasting(dt);
                1
            }
        };
        self.steps_in_frame
    }

    /// How far from where the last step found them to where it left them things are drawn, from 0 to 1.
    pub fn drawn_fraction(&self) -> f32 {
        match self.settings.timestep {
            Timestep::Fixed if self.settings.interpolates => self.accumulator.fraction(),
            _ => 1.0,
        }
    }

    /// How far the time is between the last fixed step and the next, from 0 to 1.
    pub fn accumulated_fraction(&self) -> f32 {
        self.accumulator.fraction()
    }

    /// The time that the cap on steps has thrown away, since the run began.
    pub fn dropped(&self) -> Nanos {
        self.dropped_in_earlier_levels + self.accumulator.dropped()
    }

    /// The time that this level's steps have simulated.
    pub(crate) fn stepped_seconds(&self) -> f32 {
        match self.settings.timestep {
            Timestep::Fixed => self.steps as f32 * self.step.seconds,
            Timestep::Variable => self.elapsed.seconds() as f32,
        }
    }

    pub(crate) fn integrator(&self) -> Integrator {
        self.settings.integrator
    }

    /// How many multiples of `period` the clock passed in the last `dt`. Effects that are timed by
    /// this come equally often at any frame rate.
    pub(crate) fn ticks(&self, period: Nanos, dt: Nanos) -> u64 {
        self.elapsed.0 / period.0 - self.elapsed.saturating_sub(dt).0 / period.0
    }
}
