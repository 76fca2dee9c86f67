//! The two garbage collectors. Both count bytes and hold no objects, so they are cheap to model.

mod host;
mod managed;
mod pattern;
mod pause_curve;

pub(crate) use host::HostHeap;
pub use managed::Generation;
pub(crate) use managed::{Allocation, CollectionResult, ManagedHeap};
pub use pattern::{AllocationPattern, PatternResult};
pub use pause_curve::PauseCurve;

/// The sizes that decide when each heap is collected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeapSizes {
    /// The managed heap is collected each time this many bytes have been allocated.
    pub young_budget_bytes: u64,
    /// What stays alive on the managed heap for the whole run.
    pub managed_live_bytes: u64,
    /// The size of the host's own heap.
    pub host_heap_bytes: u64,
}

impl Default for HeapSizes {
    fn default() -> Self {
        Self {
            // .NET's own default for a concurrent workstation collector.
            young_budget_bytes: 16 << 20,
            // Estimates: neither size was published.
            managed_live_bytes: 64 << 20,
            host_heap_bytes: 200_000_000,
        }
    }
}
