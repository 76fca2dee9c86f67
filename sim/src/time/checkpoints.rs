//! Long work that stops for the frame's picture.

use bevy_ecs::prelude::{ResMut, Resource};

/// The places in this frame at which long work, such as loading, asked whether to stop.
///
/// The answer depends on the frame's cost. Replaying the count makes a recording play the same
/// on any clock and at any prices.
#[derive(Resource, Debug, Default)]
pub struct Checkpoints {
    passed: u32,
    dictated: Option<u32>,
}

impl Checkpoints {
    /// Passes one, and says whether to stop there: `is_time_up`, unless a replay knows better.
    pub fn should_stop(&mut self, is_time_up: bool) -> bool {
        self.passed += 1;
        self.dictated.map_or(is_time_up, |last| self.passed >= last)
    }

    /// How many the open frame has passed, or else the last frame.
    pub fn passed(&self) -> u32 {
        self.passed
    }

    /// Makes this frame's work stop at its `count`th checkpoint.
    pub fn dictate(&mut self, count: u32) {
        self.dictated = Some(count);
    }
}

pub(crate) fn forget_checkpoints(mut checkpoints: ResMut<Checkpoints>) {
    *checkpoints = Checkpoints::default();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dictated_count_overrules_the_clock() {
        let mut checkpoints = Checkpoints::default();
        assert!(checkpoints.should_stop(true));
        checkpoints.dictate(3);
        assert!(!checkpoints.should_stop(true));
        assert!(checkpoints.should_stop(false));
    }
}
