//! One number that stands for everything that has happened in the game.

use bevy_ecs::prelude::Resource;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A running hash of gameplay state, taken after every fixed step and guest step.
///
/// Write state in spawn order, and never an `Entity`: its bits depend on what else was spawned.
#[derive(Resource, Debug, Default)]
pub struct StateHash {
    value: u64,
    step: Vec<u8>,
}

impl StateHash {
    /// Adds a whole number to this step's state.
    #[inline]
    pub fn write(&mut self, value: impl Into<i64>) {
        self.step.extend_from_slice(&value.into().to_le_bytes());
    }

    /// Adds a number's exact bits to this step's state.
    #[inline]
    pub fn write_f32(&mut self, value: f32) {
        self.step.extend_from_slice(&value.to_le_bytes());
    }

    /// Adds raw bytes to this step's state.
    pub fn write_bytes(&mut self, bytes: &[u8]) {
        self.step.extend_from_slice(bytes);
    }

    /// Folds this step's state into the hash of all the steps before it.
    pub fn end_step(&mut self) {
        self.value = xxh3_64_with_seed(&self.step, self.value);
        self.step.clear();
    }

    /// The hash of all steps so far.
    pub fn value(&self) -> u64 {
        self.value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hash_of(steps: &[i32]) -> u64 {
        let mut hash = StateHash::default();
        for &state in steps {
            hash.write(state);
            hash.end_step();
        }
        hash.value()
    }

    #[test]
    fn an_early_difference_is_never_forgotten() {
        assert_eq!(hash_of(&[1, 2, 3]), hash_of(&[1, 2, 3]));
        assert_ne!(hash_of(&[1, 2, 3]), hash_of(&[9, 2, 3]));
    }
}
