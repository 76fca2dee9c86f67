//! The heaps of mods that bring a collector of their own. These are real, and only reported here.

use super::{Ledger, ModId};
use crate::{Bytes, Nanos};

/// One mod's heap, as a frame leaves it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ScriptHeap {
    /// Allocated in this frame.
    pub allocated: Bytes,
    /// In use, live or not.
    pub total: Bytes,
    /// What a paced collector takes to be live.
    pub live_estimate: Option<Bytes>,
    /// The rest of the total, over that estimate.
    pub garbage_share: Option<f64>,
    /// The steps that the pacer gave the collector in this frame.
    pub slice_steps: u32,
    /// The modelled time of all collecting in this frame, paced or not.
    pub collecting: Nanos,
}

/// One mod's heap over the frames so far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ScriptHeapTally {
    /// As the last frame left it.
    pub last: ScriptHeap,
    /// The sums of each frame's.
    pub allocated: Bytes,
    /// See [`Self::allocated`].
    pub garbage_share: f64,
    /// See [`Self::allocated`].
    pub slice_steps: u64,
    /// See [`Self::allocated`].
    pub collecting: Nanos,
    /// The most that any frame had.
    pub most_total: Bytes,
    /// See [`Self::most_total`].
    pub most_collecting: Nanos,
}

impl Ledger {
    /// Records how the heap of `owner` stands. Call it once a frame.
    pub fn note_script_heap(&mut self, owner: ModId, heap: ScriptHeap) {
        self.frame.script_garbage += heap.allocated;
        self.frame.script_heap += heap.total;
        self.frame.script_collecting += heap.collecting;
        let tally = self.script_heaps.entry(owner).or_default();
        tally.last = heap;
        tally.allocated += heap.allocated;
        tally.garbage_share += heap.garbage_share.unwrap_or_default();
        tally.slice_steps += u64::from(heap.slice_steps);
        tally.collecting += heap.collecting;
        tally.most_total = tally.most_total.max(heap.total);
        tally.most_collecting = tally.most_collecting.max(heap.collecting);
    }

    /// The heap of `owner`, if it has one.
    pub fn script_heap(&self, owner: ModId) -> Option<&ScriptHeapTally> {
        self.script_heaps.get(&owner)
    }
}
