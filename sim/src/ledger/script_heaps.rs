//! The heaps of scripts, which have real collectors of their own. The ledger only records them.

use super::{Ledger, ModId};
use crate::{Bytes, Nanos};

/// One mod's heap, as a frame leaves it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ScriptHeap {
    /// Bytes allocated in this frame.
    pub allocated: Bytes,
    /// Bytes in use, live or not.
    pub total: Bytes,
    /// The collector's estimate of the live bytes, if it is paced.
    pub live_estimate: Option<Bytes>,
    /// The bytes beyond `live_estimate`, divided by `live_estimate`.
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
    /// The heap as the last frame left it.
    pub last: ScriptHeap,
    /// Bytes allocated in all frames.
    pub allocated: Bytes,
    /// The sum of each frame's [`ScriptHeap::garbage_share`].
    pub garbage_share: f64,
    /// The steps that the pacer gave the collector in all frames.
    pub slice_steps: u64,
    /// The modelled time of collecting in all frames.
    pub collecting: Nanos,
    /// The most bytes in use at the end of any frame.
    pub most_total: Bytes,
    /// The longest time that any one frame spent collecting.
    pub most_collecting: Nanos,
}

impl Ledger {
    /// Records the state of the heap of the mod `owner`. Call it once a frame.
    #[doc(hidden)]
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
    #[doc(hidden)]
    pub fn script_heap(&self, owner: ModId) -> Option<&ScriptHeapTally> {
        self.script_heaps.get(&owner)
    }
}
