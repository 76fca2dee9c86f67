//! The time from a key to its picture.
//!
//! A key may go down at any moment. The next frame to start reads it, and the hero's next step takes
//! it. It is seen in the first picture that shows at least half of that step, when the display shows
//! that picture. All four times come from the run's own frames, and every moment counts alike.

use std::collections::VecDeque;

use bevy_ecs::prelude::World;
use framelab_mobs::{LevelClock, level_is_running};
use framelab_scenarios::Guest;
use framelab_sim::Nanos;

use super::Frame;
use super::summary::Latency;
use crate::statistics::ratio;

#[derive(Default)]
pub(super) struct LatencyMeter {
    /// When the keys were last read.
    read_at: Nanos,
    /// The hero's steps so far.
    steps: u64,
    /// Oldest first.
    unseen: VecDeque<Stretch>,
    /// The length of all the stretches that have been seen.
    seen: Nanos,
    /// The sum of their mean latencies, each times its length, in square milliseconds.
    weighted_sum: f64,
    longest: Nanos,
}

/// A stretch of time whose keys one step takes.
struct Stretch {
    from: Nanos,
    to: Nanos,
    /// How many steps come before that one.
    steps_before: u64,
}

impl LatencyMeter {
    pub(super) fn add(&mut self, frame: &Frame, world: &World) {
        let (start, shown_at) = (frame.record.start, frame.record.start + frame.record.shown_after);
        let from = std::mem::replace(&mut self.read_at, start);
        let Some((steps, steps_behind)) = steps_of_hero(frame, world) else {
            return self.unseen.clear();
        };
        match self.unseen.back_mut().filter(|last| last.steps_before == self.steps) {
            Some(last) => last.to = start,
            None => self.unseen.push_back(Stretch { from, to: start, steps_before: self.steps }),
        }
        self.steps += steps;

        let steps_shown = self.steps as f64 - steps_behind;
        let is_shown = |it: &mut Stretch| steps_shown >= it.steps_before as f64 + 0.5;
        while let Some(Stretch { from, to, .. }) = self.unseen.pop_front_if(is_shown) {
            let mean = f64::midpoint((shown_at - from).millis(), (shown_at - to).millis());
            self.weighted_sum += mean * (to - from).millis();
            self.seen += to - from;
            self.longest = self.longest.max(shown_at - from);
        }
    }

    pub(super) fn latency(&self) -> Latency {
        Latency { mean: ratio(self.weighted_sum, self.seen.millis()), max: self.longest.millis() }
    }
}

/// The hero's steps in `frame`, and by how many steps its picture is behind the last of them. `None`
/// while no key can move him: during a load, or until the guest has arrived.
fn steps_of_hero(frame: &Frame, world: &World) -> Option<(u64, f64)> {
    if !level_is_running(world) {
        None
    } else if world.contains_resource::<Guest>() {
        Guest::in_place(world).map(|guest| (frame.guest_steps, f64::from(guest.is_ahead())))
    } else {
        let drawn = world.resource::<LevelClock>().drawn_fraction();
        Some((frame.fixed_steps, 1.0 - f64::from(drawn)))
    }
}
