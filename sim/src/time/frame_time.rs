//! The time that each frame is given.

use bevy_ecs::prelude::Resource;

use crate::{Nanos, Pace, Rate};

/// A frame this long is a stall. The game is given the previous `dt` again in its place.
const DISCARDED_FROM: Nanos = Nanos::from_millis(500);
/// Time always moves on, even on a machine where nothing costs anything.
pub const SHORTEST_FRAME: Nanos = Nanos::from_micros(50);

/// The run's clock, and this frame's `dt`.
#[derive(Resource, Clone, Debug)]
pub struct FrameTime {
    pace: Pace,
    now: Nanos,
    dt: Nanos,
    /// Under a pace with a rate, how many of its periods have passed.
    periods: u64,
    /// In a replay, how long this frame lasts.
    replayed_interval: Option<Nanos>,
}

/// How one frame fitted its pace.
pub(crate) struct Pacing {
    pub(crate) interval: Nanos,
    pub(crate) missed_refreshes: u64,
}

impl FrameTime {
    pub(crate) fn new(pace: Pace) -> Self {
        // The first frame has none before it to take its `dt` from.
        let dt = pace.nominal_rate().periods(1);
        Self { pace, now: Nanos::ZERO, dt, periods: 0, replayed_interval: None }
    }

    /// When this frame started, counted from the start of the run.
    pub fn now(&self) -> Nanos {
        self.now
    }

    /// The time that this frame has to simulate: how long the last one lasted.
    pub fn dt(&self) -> Nanos {
        self.dt
    }

    /// The rule for when the next frame starts.
    #[doc(hidden)]
    pub fn pace(&self) -> Pace {
        self.pace
    }

    /// For a replay: makes this frame and those after it last `interval`, whatever they cost.
    #[doc(hidden)]
    pub fn dictate(&mut self, interval: Nanos) {
        self.replayed_interval = Some(interval);
    }

    /// Ends a frame whose work took `work`.
    pub(crate) fn advance(&mut self, work: Nanos) -> Pacing {
        let mut missed_refreshes = 0;
        let end = match self.pace {
            Pace::Free => self.now + work.max(SHORTEST_FRAME),
            Pace::Fixed(rate) => self.wait(rate, 1),
            Pace::Vsync(rate) => {
                missed_refreshes = rate.periods_to_fit(work) - 1;
                self.wait(rate, 1 + missed_refreshes)
            }
        };
        let interval = self.replayed_interval.unwrap_or_else(|| end - self.now);
        self.now += interval;
        if interval < DISCARDED_FROM {
            self.dt = interval;
        }
        Pacing { interval, missed_refreshes }
    }

    fn wait(&mut self, rate: Rate, periods: u64) -> Nanos {
        self.periods += periods;
        rate.periods(self.periods)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn time(pace: &str) -> FrameTime {
        FrameTime::new(pace.parse().unwrap())
    }

    #[test]
    fn a_frames_duration_is_the_next_dt() {
        let mut time = time("free");
        time.advance(Nanos::from_millis(9));
        assert_eq!(time.dt(), Nanos::from_millis(9));
    }

    #[test]
    fn half_a_second_is_discarded_and_the_last_dt_reused() {
        let mut time = time("free");
        time.advance(Nanos::from_millis(9));
        time.advance(Nanos::from_millis(500));
        assert_eq!((time.dt(), time.now()), (Nanos::from_millis(9), Nanos::from_millis(509)));
    }

    #[test]
    fn a_fixed_pace_ignores_cost_and_does_not_drift() {
        let mut time = time("144");
        for frame in 0..144 {
            time.advance(Nanos::from_millis(frame));
        }
        assert_eq!(time.now(), Nanos::SECOND);
    }

    #[test]
    fn vsync_waits_for_the_next_refresh() {
        let mut time = time("vsync:100");
        for (work, interval, missed) in [(0, 10, 0), (10, 10, 0), (11, 20, 1), (35, 40, 3)] {
            let paced = time.advance(Nanos::from_millis(work));
            assert_eq!(paced.interval, Nanos::from_millis(interval));
            assert_eq!(paced.missed_refreshes, missed);
        }
    }

    #[test]
    fn a_dictated_interval_overrules_the_cost_and_the_pace() {
        for pace in ["free", "60", "vsync:60"] {
            let mut time = time(pace);
            time.dictate(Nanos::from_millis(90));
            time.advance(Nanos::from_millis(1));
            time.advance(Nanos::from_millis(1));
            assert_eq!((time.dt(), time.now()), (Nanos::from_millis(90), Nanos::from_millis(180)));
        }
    }

    #[test]
    fn a_frame_that_costs_nothing_still_takes_time() {
        assert_eq!(time("free").advance(Nanos::ZERO).interval, SHORTEST_FRAME);
    }
}
