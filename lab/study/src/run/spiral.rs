//! Noticing the spiral of death: with no cap, steps that take longer than they simulate make each
//! frame longer than the last.

use framelab_mobs::FIXED_STEP_SPAN;
use framelab_scenarios::Scenario;
use framelab_sim::{Ledger, LoopSettings, Nanos, Pace};

use super::summary::Spiral;
use crate::statistics::ratio;

/// Frames spiral once slow steps have added this many steps to each, and they are this long.
const SPIRALS_FROM: (f64, Nanos) = (5.0, Nanos::from_millis(100));
/// A run that spirals ends with its first frame of this length.
const LAST_FRAME: Nanos = Nanos::SECOND;

pub(super) struct SpiralWatch {
    period: Nanos,
    /// How far the steps have fallen behind, in steps. One step adds at most one, since a single
    /// hitch, however long, is caught up on.
    behind: f64,
    /// The count and the time of the steps since they last kept up.
    slow_steps: (u64, Nanos),
    spiral: Option<Spiral>,
}

impl SpiralWatch {
    /// `None` if the frames cannot spiral: their steps are capped, or their `dt` ignores their cost.
    pub(super) fn of(scenario: &Scenario, settings: &LoopSettings) -> Option<Self> {
        let dt_follows_cost = !scenario.is_recording() && !matches!(scenario.pace, Pace::Fixed(_));
        (settings.is_uncapped() && dt_follows_cost).then(|| Self {
            period: settings.step_rate.periods(1),
            behind: 0.0,
            slow_steps: Default::default(),
            spiral: None,
        })
    }

    pub(super) fn add_last_frame(&mut self, ledger: &Ledger) {
        let mut last_frame_steps = 0;
        for step in ledger.spans().iter().filter(|span| span.name == FIXED_STEP_SPAN) {
            let time = step.end - step.start;
            self.behind =
                (self.behind + (time.millis() / self.period.millis() - 1.0).min(1.0)).max(0.0);
            let (count, sum) = self.slow_steps;
            self.slow_steps =
                if self.behind > 0.0 { (count + 1, sum + time) } else { Default::default() };
            last_frame_steps += 1;
        }
        let work = ledger.last_frame().work;
        self.spiral = (self.behind >= SPIRALS_FROM.0 && work >= SPIRALS_FROM.1).then(|| Spiral {
            step_ms: ratio(self.slow_steps.1.millis(), self.slow_steps.0 as f64),
            step_simulates_ms: self.period.millis(),
            last_frame_ms: work.millis(),
            last_frame_steps,
            ended_the_run: work >= LAST_FRAME,
        });
    }

    /// The spiral, if the last frame is in one.
    pub(super) fn spiral(&self) -> Option<Spiral> {
        self.spiral
    }
}

impl Spiral {
    /// It holds no figure, so that a sweep gives it once for all its runs.
    pub(super) fn warning(self) -> String {
        let ending = if self.ended_the_run { ", so the run was stopped early" } else { "" };
        format!("the frames spiral, as loop.max_steps is none{ending}")
    }
}
