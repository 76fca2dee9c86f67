//! When the guest steps: at the DS's own rate, or once a frame if the host is near that rate.

use bevy_ecs::prelude::*;
use framelab_guest::STEP_MILLIHERTZ;
use framelab_sim::{Accumulator, Nanos, Rate};

const GUEST_RATE: Rate = Rate::from_millihertz(STEP_MILLIHERTZ);
/// The most steps in one frame: a quarter of a second. The guest does not catch up on more.
const MOST_STEPS: u32 = 15;
/// A host this near to the guest's rate gets one step a frame. Left to the accumulator, it would
/// skip or double a step every few seconds, which is visible.
const LOCKSTEP_TOLERANCE: f64 = 0.03;

/// When the guest steps.
#[derive(Resource, Debug)]
pub(crate) struct GuestClock {
    /// The guest waits while the host's game is paused or has no level.
    pub(crate) is_running: bool,
    accumulator: Accumulator,
}

impl Default for GuestClock {
    fn default() -> Self {
        Self { is_running: false, accumulator: Accumulator::new(GUEST_RATE, MOST_STEPS) }
    }
}

impl GuestClock {
    pub(crate) fn steps_due(&mut self, dt: Nanos) -> u32 {
        let host_to_guest_rate = 1.0 / (dt.seconds() * GUEST_RATE.hertz());
        if !self.is_running {
            0
        } else if (host_to_guest_rate - 1.0).abs() <= LOCKSTEP_TOLERANCE {
            1
        } else {
            self.accumulator.steps_due(dt)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps_in(frames: u32, hertz: f64) -> u32 {
        let mut clock = GuestClock { is_running: true, ..GuestClock::default() };
        (0..frames).map(|_| clock.steps_due(Nanos::from_seconds(1.0 / hertz))).sum()
    }

    #[test]
    fn a_host_within_three_percent_gets_one_step_a_frame() {
        assert_eq!(steps_in(1_000, 58.1), 1_000);
        assert_eq!(steps_in(1_000, 61.6), 1_000);
        assert_eq!(steps_in(1_000, 62.0), 964);
    }

    #[test]
    fn the_guest_catches_up_on_a_quarter_of_a_second_at_most() {
        assert_eq!(steps_in(1, 2.5), 15);
    }
}
