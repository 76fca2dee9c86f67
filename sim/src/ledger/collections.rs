//! Garbage collections: feeding the two heaps, and charging their pauses to the frame.

use super::meters::Meters;
use super::{Ledger, Meter, MeterKind};
use crate::heap::{Allocation, CollectionResult, HostHeap, ManagedHeap};
use crate::units::Picos;
use crate::{Bytes, Generation, HeapSizes, Nanos, Phase};

/// The meters of the kind [`MeterKind::Pause`].
pub const PAUSE_METERS: [&str; 3] =
    ["gc.managed_collection", "gc.finalizable_object", "gc.host_collection"];

/// Which collector ran.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collector {
    /// .NET's collector, on the heap where mods and the loader allocate.
    Managed(Generation),
    /// HashLink's collector, on the host's own heap.
    Host,
}

/// One collection, charged to the frame and phase whose allocation set it off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Collection {
    /// The frame's index.
    pub frame: u64,
    /// The phase that it interrupted.
    pub phase: Phase,
    /// When it began, from its frame's start.
    pub start: Nanos,
    /// Which collector ran.
    pub collector: Collector,
    /// How long it stopped the game. This is modelled under either clock.
    pub pause: Nanos,
    /// The bytes that it could not free. The host's collector does not say.
    pub survivors: Bytes,
    /// The dead objects that it found with a finalizer.
    pub finalizers: u64,
}

pub(super) struct Heaps {
    sizes: HeapSizes,
    pub(super) managed: ManagedHeap,
    host: HostHeap,
    /// Collections of the managed heap that are not charged yet.
    uncharged: Vec<CollectionResult>,
    history: Vec<Collection>,
    managed_pause: Meter,
    finalizer_pause: Meter,
    host_pause: Meter,
}

impl Heaps {
    pub(super) fn new(sizes: HeapSizes, meters: &mut Meters) -> Self {
        let [managed_pause, finalizer_pause, host_pause] =
            PAUSE_METERS.map(|name| meters.register(MeterKind::Pause, name));
        Self {
            sizes,
            managed: empty_managed_heap(sizes),
            host: HostHeap::new(Bytes(sizes.host_heap_bytes)),
            uncharged: Vec::new(),
            history: Vec::new(),
            managed_pause,
            finalizer_pause,
            host_pause,
        }
    }

    pub(super) fn clear(&mut self) {
        self.managed = empty_managed_heap(self.sizes);
        self.host.collect();
        self.history.clear();
    }
}

fn empty_managed_heap(sizes: HeapSizes) -> ManagedHeap {
    ManagedHeap::new(Bytes(sizes.young_budget_bytes), Bytes(sizes.managed_live_bytes))
}

impl Ledger {
    /// Every garbage collection so far, oldest first.
    pub fn collections(&self) -> &[Collection] {
        &self.heaps.history
    }

    /// The collections of the last frame that was closed.
    #[doc(hidden)]
    pub fn last_collections(&self) -> &[Collection] {
        let before = |frame| self.heaps.history.partition_point(|it| it.frame < frame);
        &self.heaps.history[before(self.last_frame.index)..before(self.frame.index)]
    }

    /// The bytes allocated on the managed heap since its last collection.
    #[doc(hidden)]
    pub fn young_garbage(&self) -> Bytes {
        self.heaps.managed.young_bytes()
    }

    /// Collects the host's heap now. The loader first asks for a gen1 of the managed heap, so
    /// that dead managed objects release the host's objects. Gives the sum of both pauses.
    #[doc(hidden)]
    #[cold]
    pub fn collect_host_heap(&mut self) -> Nanos {
        let paused_before = self.frame.pause;
        self.heaps.managed.collect(Generation::Gen1, &mut self.heaps.uncharged);
        self.charge_managed_pauses();
        self.heaps.host.collect();
        let pause = self.meters.count(self.heaps.host_pause, 1).time;
        self.pause(Collector::Host, pause, Bytes::ZERO, 0);
        self.frame.pause - paused_before
    }

    #[inline]
    pub(super) fn allocate_managed(&mut self, allocation: Allocation) {
        self.heaps.managed.allocate(allocation, &mut self.heaps.uncharged);
        if !self.heaps.uncharged.is_empty() {
            self.charge_managed_pauses();
        }
    }

    #[inline]
    pub(super) fn allocate_host(&mut self, bytes: Bytes) {
        if self.heaps.host.allocate(bytes) {
            self.collect_host_heap();
        }
    }

    #[cold]
    fn charge_managed_pauses(&mut self) {
        for index in 0..self.heaps.uncharged.len() {
            let CollectionResult { generation, survivors, finalizers } =
                self.heaps.uncharged[index];
            let mut pause = self.meters.count(self.heaps.managed_pause, 1).time;
            pause.add(self.meters.count(self.heaps.finalizer_pause, finalizers).time);
            self.pause(Collector::Managed(generation), pause, survivors, finalizers);
        }
        self.heaps.uncharged.clear();
    }

    fn pause(&mut self, collector: Collector, priced: Picos, survivors: Bytes, finalizers: u64) {
        let start = self.elapsed();
        self.priced.add(priced);
        let pause = self.timeline.stretch(priced);
        self.frame.pause += pause;
        match collector {
            Collector::Managed(_) => self.frame.collections += 1,
            Collector::Host => self.frame.host_collections += 1,
        }
        let (frame, phase) = (self.frame.index, self.timeline.phase);
        let collection =
            Collection { frame, phase, start, collector, pause, survivors, finalizers };
        self.heaps.history.push(collection);
    }
}
