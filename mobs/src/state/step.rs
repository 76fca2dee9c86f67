//! The length of one step, and what is measured against it: timers, and rates of decay.

use framelab_sim::{Nanos, Rate};

/// The time that one step simulates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub(crate) seconds: f32,
    /// In whole nanoseconds, so that a timer ends in the same step on any machine.
    length: Nanos,
}

impl Step {
    pub(super) fn at_rate(rate: Rate) -> Self {
        Self { seconds: 1.0 / rate.hertz() as f32, length: Nanos::from_seconds(1.0 / rate.hertz()) }
    }

    pub(super) fn lasting(length: Nanos) -> Self {
        Self { seconds: length.seconds() as f32, length }
    }

    /// The share that is left after this step, of something that keeps `share` in each 1/30 s.
    pub(crate) fn decay(self, share: f32) -> f32 {
        libm::powf(share, 30.0 * self.seconds)
    }
}

/// Time that steps count down. It ends at the step's end that is nearest to its time. The default
/// has ended.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Timer {
    left: Nanos,
}

impl Timer {
    /// Rounds to whole microseconds, since an `f32` is a little off for a time such as 0.35 s.
    pub(crate) const fn of(seconds: f32) -> Self {
        Self { left: Nanos::from_micros((seconds as f64 * 1e6 + 0.5) as u64) }
    }

    pub(crate) fn is_running(self) -> bool {
        self.left > Nanos::ZERO
    }

    /// Counts `step` off, and says whether that ended the timer.
    pub(crate) fn tick(&mut self, step: Step) -> bool {
        let (was_running, left) = (self.is_running(), self.left.saturating_sub(step.length));
        self.left = if left + left < step.length { Nanos::ZERO } else { left };
        was_running && !self.is_running()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(hertz: u32) -> Step {
        Step::at_rate(Rate::from_millihertz(1_000 * hertz))
    }

    #[test]
    fn a_timer_lasts_the_nearest_whole_number_of_steps_and_at_least_one() {
        let steps = |seconds, hertz| {
            let mut timer = Timer::of(seconds);
            (1..1_000).find(|_| timer.tick(at(hertz)))
        };
        assert_eq!([1, 30, 60, 120].map(|hertz| steps(0.35, hertz)), [1, 11, 21, 42].map(Some));
        assert!((1..120_u8).all(|count| steps(f32::from(count) / 30.0, 30) == Some(count.into())));
        assert_eq!(steps(0.0, 30), None);
    }

    #[test]
    fn shorter_steps_decay_as_much_in_the_same_time() {
        assert_eq!(at(30).decay(0.6), 0.6);
        let four_steps: f32 = [at(120).decay(0.6); 4].iter().product();
        assert!((four_steps - 0.6).abs() < 1e-6);
    }
}
