//! Turning frames of any length into steps of one length.

use super::rate::ONE_PERIOD;
use crate::{Nanos, Rate};

/// Accumulates each frame's time, and turns it into whole fixed steps.
#[derive(Clone, Debug)]
pub struct Accumulator {
    rate: Rate,
    most_steps: u32,
    /// The time not yet stepped, in units of which [`ONE_PERIOD`] make a step.
    accumulated: u128,
    dropped_steps: u64,
}

impl Accumulator {
    /// Steps at `rate`, with at most `most_steps` of them in a frame.
    ///
    /// Without that cap, a step that costs more than its own length would make each frame need
    /// more steps than the last. With it, the game slows down instead.
    pub const fn new(rate: Rate, most_steps: u32) -> Self {
        Self { rate, most_steps, accumulated: 0, dropped_steps: 0 }
    }

    /// Adds `dt` and gives the number of steps now due. Steps beyond the cap are dropped.
    pub fn steps_due(&mut self, dt: Nanos) -> u32 {
        self.accumulated += self.rate.measure(dt);
        let due = self.accumulated / ONE_PERIOD;
        self.accumulated %= ONE_PERIOD;
        let taken = due.min(self.most_steps.into());
        self.dropped_steps += (due - taken) as u64;
        taken as u32
    }

    /// The time of all the steps that the cap has dropped.
    pub fn dropped(&self) -> Nanos {
        self.rate.periods(self.dropped_steps)
    }

    /// How far the time is between the last step and the next, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        (self.accumulated as u64 as f64 / ONE_PERIOD as f64) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const THIRTY: Rate = Rate::from_millihertz(30_000);

    #[test]
    fn short_frames_add_up_to_steps_without_drift() {
        let mut steps = Accumulator::new(THIRTY, 4);
        let hour: u32 = (0..3_600_000).map(|_| steps.steps_due(Nanos::from_millis(1))).sum();
        assert_eq!(hour, 30 * 3_600);
    }

    #[test]
    fn steps_beyond_the_cap_are_not_owed_later() {
        let mut steps = Accumulator::new(THIRTY, 4);
        assert_eq!(steps.steps_due(Nanos::from_millis(400)), 4);
        assert_eq!(steps.steps_due(Nanos::from_millis(1)), 0);
        assert_eq!(steps.dropped(), THIRTY.periods(8));
    }

    #[test]
    fn the_fraction_is_the_time_left_over() {
        let mut steps = Accumulator::new(THIRTY, 4);
        assert_eq!(steps.steps_due(Nanos::from_millis(50)), 1);
        assert_eq!(steps.fraction(), 0.5);
    }
}
