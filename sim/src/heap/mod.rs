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

/// While finalizers hold no more objects than this, the collector visits only the survivors. Beyond it,
/// it walks the whole young generation, the dead included. On .NET 10 the pause jumps between 3,700 and
/// 9,300 finalizers, so this number and the walk are inferred: see docs/model.md.
pub const MOST_FINALIZERS_WITHOUT_A_WALK: u64 = 4_096;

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
            // What .NET chooses for a processor whose largest cache is 32 MiB.
            young_budget_bytes: 16 << 20,
            // Estimates: neither size was published.
            managed_live_bytes: 64 << 20,
            host_heap_bytes: 200_000_000,
        }
    }
}
