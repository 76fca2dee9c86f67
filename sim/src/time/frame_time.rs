//! The time that each frame is given.

use bevy_ecs::prelude::Resource;

use super::display::{Display, Pacing};
use crate::{LoopSettings, Nanos, Pace};

/// The run's clock, and this frame's `dt`.
#[derive(Resource, Clone, Debug)]
pub struct FrameTime {
    display: Display,
    now: Nanos,
    dt: Nanos,
    /// A frame this long is discarded, and the game is given the previous `dt` again.
    stall: Nanos,
    /// In a replay, how long this frame lasts.
    replayed_interval: Option<Nanos>,
}

impl FrameTime {
    pub(crate) fn new(pace: Pace, settings: &LoopSettings) -> Self {
        // The first frame has none before it to take its `dt` from.
        let dt = pace.nominal_rate().periods(1);
        let (display, stall) = (Display::new(pace, settings.buffers), settings.stall());
        Self { display, now: Nanos::ZERO, dt, stall, replayed_interval: None }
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
        self.display.pace
    }

    /// For a replay: makes this frame and those after it last `interval`, whatever they cost.
    #[doc(hidden)]
    pub fn dictate(&mut self, interval: Nanos) {
        self.replayed_interval = Some(interval);
    }

    /// Ends a frame whose work took `work`.
    pub(crate) fn advance(&mut self, work: Nanos) -> Pacing {
        let paced = self.display.present(work);
        let interval = self.replayed_interval.unwrap_or(paced.interval);
        self.now += interval;
        if interval < self.stall {
            self.dt = interval;
        }
        Pacing { interval, ..paced }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::SHORTEST_FRAME;

    fn time(pace: &str) -> FrameTime {
        FrameTime::new(pace.parse().unwrap(), &LoopSettings::default())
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
    fn without_a_cap_half_a_second_is_caught_up_on() {
        let settings = LoopSettings { max_steps: None, ..LoopSettings::default() };
        let mut time = FrameTime::new(Pace::Free, &settings);
        time.advance(Nanos::from_millis(900));
        assert_eq!(time.dt(), Nanos::from_millis(900));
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
