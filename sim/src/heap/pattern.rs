//! One steady pattern of allocation, run through the managed heap alone.

use super::{Allocation, Generation, ManagedHeap};
use crate::{Bytes, Nanos};

/// What each frame of a small loop allocates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AllocationPattern {
    /// Everything that a frame allocates.
    pub bytes_per_frame: Bytes,
    /// How many of a frame's objects have a finalizer.
    pub finalizers_per_frame: u64,
    /// The bytes that each such object holds past its death.
    pub held_bytes: Bytes,
    /// How much of a frame's allocation stays reachable.
    pub keep_bytes: Bytes,
    /// For how many frames it stays reachable.
    pub keep_frames: u64,
    /// The bytes that are alive throughout.
    pub live: Bytes,
    /// The allocation between two collections.
    pub young_budget: Bytes,
    /// A frame's length. At zero, no generation is ever collected for being overdue.
    pub frame_time: Nanos,
    /// Frames before the counting starts.
    pub warmup: u64,
    /// Frames counted.
    pub frames: u64,
}

/// The collections of the counted frames. Each counts under its oldest generation only.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "`Generation` says what each count is of")]
pub struct PatternResult {
    pub gen0: u64,
    pub gen1: u64,
    pub gen2: u64,
    /// The mean bytes that survived a gen0 or gen1 collection.
    pub promoted_bytes_mean: f64,
}

impl AllocationPattern {
    /// Runs the pattern.
    pub fn run(&self) -> PatternResult {
        let mut heap = ManagedHeap::new(self.young_budget, self.live);
        let (mut result, mut survivors) = (PatternResult::default(), 0.0);
        let mut collections = Vec::new();
        for frame in 0..self.warmup + self.frames {
            heap.begin_frame(frame, Nanos(frame * self.frame_time.0));
            heap.allocate(self.allocation(frame), &mut collections);
            for collection in collections.drain(..).filter(|_| frame >= self.warmup) {
                match collection.generation {
                    Generation::Gen0 => result.gen0 += 1,
                    Generation::Gen1 => result.gen1 += 1,
                    Generation::Gen2 => result.gen2 += 1,
                }
                if collection.generation != Generation::Gen2 {
                    survivors += collection.survivors.0 as f64;
                }
            }
        }
        result.promoted_bytes_mean = survivors / (result.gen0 + result.gen1).max(1) as f64;
        result
    }

    fn allocation(&self, frame: u64) -> Allocation {
        Allocation {
            bytes: self.bytes_per_frame,
            finalizers: self.finalizers_per_frame,
            held: self.held_bytes.times(self.finalizers_per_frame),
            kept: if self.keep_frames == 0 { Bytes::ZERO } else { self.keep_bytes },
            kept_until: frame + self.keep_frames,
        }
    }
}
