//! Named streams of random numbers, so that drawing from one never shifts another.

use rand::SeedableRng;
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub(crate) type Stream = rand_chacha::ChaCha8Rng;

pub(crate) fn stream(seed: u64, purpose: &str) -> Stream {
    Stream::seed_from_u64(derive_seed(seed, purpose))
}

pub(crate) fn derive_seed(seed: u64, purpose: &str) -> u64 {
    xxh3_64_with_seed(purpose.as_bytes(), seed)
}
