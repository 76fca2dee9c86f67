//! Seeded randomness, one named stream for each purpose.

use bevy_ecs::prelude::Resource;
use rand::SeedableRng;
use xxhash_rust::xxh3::xxh3_64;

/// A source of random numbers that is the same on every machine.
pub type Stream = rand_chacha::ChaCha8Rng;

/// The number that all of a run's randomness comes from.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seed(pub u64);

impl Seed {
    /// The random numbers for `purpose`. Drawing from one stream never shifts another.
    pub fn stream(self, purpose: &str) -> Stream {
        let mut stream = Stream::seed_from_u64(self.0);
        stream.set_stream(xxh3_64(purpose.as_bytes()));
        stream
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;

    #[test]
    fn a_stream_depends_on_its_seed_and_its_name_alone() {
        let first = |seed, name| Seed(seed).stream(name).next_u64();
        assert_eq!(first(1, "minds"), first(1, "minds"));
        assert_ne!(first(1, "minds"), first(2, "minds"));
        assert_ne!(first(1, "minds"), first(1, "loot"));
    }
}
