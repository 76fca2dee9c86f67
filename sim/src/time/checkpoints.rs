//! Long work that stops for the frame's picture.

use bevy_ecs::prelude::{ResMut, Resource};

/// The places in this frame at which long work, such as loading, asked whether to stop.
///
/// The answer depends on the frame's cost. Replaying it makes a recording play the same on any
/// clock and at any prices.
#[derive(Resource, Debug, Default)]
pub struct Checkpoints {
    passed: u32,
    stopped_at: Option<u32>,
    is_dictated: bool,
}

impl Checkpoints {
    /// Passes one, and says whether to stop there: `is_time_up`, unless a replay knows better.
    pub fn should_stop(&mut self, is_time_up: bool) -> bool {
        self.passed += 1;
        if is_time_up && !self.is_dictated {
            self.stopped_at = Some(self.passed);
        }
        self.stopped_at == Some(self.passed)
    }

    /// The one at which this frame's work stopped, counted from 1. Between frames, the last one's.
    pub fn stopped_at(&self) -> Option<u32> {
        self.stopped_at
    }

    /// Makes this frame's work stop at that checkpoint, or at none.
    pub fn dictate(&mut self, stop_at: Option<u32>) {
        (self.stopped_at, self.is_dictated) = (stop_at, true);
    }
}

pub(crate) fn forget_checkpoints(mut checkpoints: ResMut<Checkpoints>) {
    *checkpoints = Checkpoints::default();
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answers(mut checkpoints: Checkpoints) -> [bool; 3] {
        [false, true, false].map(|is_time_up| checkpoints.should_stop(is_time_up))
    }

    #[test]
    fn a_replay_overrules_the_clock() {
        assert_eq!(answers(Checkpoints::default()), [false, true, false]);
        for (stop_at, expected) in [(Some(3), [false, false, true]), (None, [false; 3])] {
            let mut checkpoints = Checkpoints::default();
            checkpoints.dictate(stop_at);
            assert_eq!(answers(checkpoints), expected);
        }
    }
}
