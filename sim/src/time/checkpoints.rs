//! Checkpoints: where long work, such as loading, may stop so that a frame can be drawn.

use bevy_ecs::prelude::{ResMut, Resource};

/// The checkpoints that long work has passed in this frame, and the one at which it stopped.
///
/// Where it stops depends on the frame's cost. A recording stores the place, so that it plays the
/// same on any clock and at any prices.
#[derive(Resource, Debug, Default)]
pub struct Checkpoints {
    passed: u32,
    stopped_at: Option<u32>,
    is_replayed: bool,
}

impl Checkpoints {
    /// For [`Self::replay_stop`]: the work's last checkpoint, whatever its number.
    pub const LAST: u32 = u32::MAX;

    /// Passes a checkpoint, and says whether to stop there: `is_time_up`, except in a replay.
    pub fn should_stop(&mut self, is_time_up: bool, is_last: bool) -> bool {
        self.passed += 1;
        if is_time_up && !self.is_replayed {
            self.stopped_at = Some(self.passed);
        }
        self.stopped_at == Some(self.passed) || (is_last && self.stopped_at == Some(Self::LAST))
    }

    /// The checkpoint at which this frame's work stopped, counted from 1. Between frames, it is
    /// that of the last frame.
    pub fn stopped_at(&self) -> Option<u32> {
        self.stopped_at
    }

    /// For a replay: makes this frame's work stop at the checkpoint `stop_at`, or at none.
    pub fn replay_stop(&mut self, stop_at: Option<u32>) {
        (self.stopped_at, self.is_replayed) = (stop_at, true);
    }
}

pub(crate) fn forget_checkpoints(mut checkpoints: ResMut<Checkpoints>) {
    *checkpoints = Checkpoints::default();
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answers(mut checkpoints: Checkpoints) -> [bool; 3] {
        [1, 2, 3].map(|number| checkpoints.should_stop(number == 2, number == 3))
    }

    #[test]
    fn a_replay_overrules_the_clock() {
        assert_eq!(answers(Checkpoints::default()), [false, true, false]);
        for (stop_at, expected) in [
            (Some(1), [true, false, false]),
            (Some(Checkpoints::LAST), [false, false, true]),
            (None, [false; 3]),
        ] {
            let mut checkpoints = Checkpoints::default();
            checkpoints.replay_stop(stop_at);
            assert_eq!(answers(checkpoints), expected);
        }
    }
}
