//! The host's own heap (HashLink): no generations, and every collection stops the world.

use crate::Bytes;

/// The share of its size that the heap lets be allocated between collections.
const TRIGGER_SHARE: f64 = 0.2;

#[derive(Clone, Debug)]
pub(crate) struct HostHeap {
    trigger: Bytes,
    allocated: Bytes,
}

impl HostHeap {
    pub(crate) fn new(size: Bytes) -> Self {
        Self { trigger: size.scaled(TRIGGER_SHARE), allocated: Bytes::ZERO }
    }

    /// Allocates `bytes`, and says whether a collection is now due.
    pub(crate) fn allocate(&mut self, bytes: Bytes) -> bool {
        self.allocated += bytes;
        self.allocated > self.trigger
    }

    /// The most that can be allocated with no collection.
    pub(crate) fn room(&self) -> Bytes {
        self.trigger - self.allocated
    }

    pub(crate) fn collect(&mut self) {
        self.allocated = Bytes::ZERO;
    }
}
