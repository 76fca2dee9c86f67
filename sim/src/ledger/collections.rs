//! Garbage collections: feeding the two heaps, and charging their pauses to the frame.

use super::meters::{Cost, Meters};
use super::{Ledger, Meter, MeterKind};
use crate::heap::{Allocation, CollectionResult, HostHeap, ManagedHeap};
use crate::units::Picos;
use crate::{
    Bytes, Generation, HeapSizes, Loader, MOST_FINALIZERS_WITHOUT_A_WALK, Nanos, Pause, PauseCurve,
    Phase,
};

/// The meters of the kind [`MeterKind::Pause`].
pub const PAUSE_METERS: [&str; 6] = [
    "gc.managed_collection",
    "gc.finalizable_object",
    "gc.suppressed_finalizer",
    "gc.walked_kib",
    "gc.finalizer_run",
    "gc.host_collection",
];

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
    /// How long it stopped the game. On either clock this is modelled, unless it has a `cpu_time`.
    pub pause: Nanos,
    /// Of a pause that real .NET has measured, the part in which the game's thread had a processor.
    pub cpu_time: Option<Nanos>,
    /// The bytes that it could not free. The host's collector does not say.
    pub survivors: Bytes,
    /// The dead objects that it found with a finalizer.
    pub finalizers: u64,
}

pub(super) struct Heaps {
    sizes: HeapSizes,
    pub(super) managed: ManagedHeap,
    /// Under a real runtime, the bytes allocated since its last collection.
    pub(super) real_young_bytes: Bytes,
    host: HostHeap,
    /// Collections of the managed heap that are not charged yet.
    uncharged: Vec<CollectionResult>,
    history: Vec<Collection>,
    managed_pause: Meter,
    finalizer_pause: Meter,
    walk_pause: Meter,
    walk_curve: PauseCurve,
    finalizer_run: Meter,
    host_pause: Meter,
}

impl Heaps {
    pub(super) fn new(
        sizes: HeapSizes,
        walk_curve: PauseCurve,
        loader: Loader,
        meters: &mut Meters,
    ) -> Self {
        let [collection, finalizable, suppressed, walk, run, host] = PAUSE_METERS;
        let finalizer = if loader.suppresses_finalizer { suppressed } else { finalizable };
        let [managed_pause, finalizer_pause, walk_pause, finalizer_run, host_pause] =
            [collection, finalizer, walk, run, host]
                .map(|name| meters.register(MeterKind::Pause, name));
        Self {
            sizes,
            managed: empty_managed_heap(sizes),
            real_young_bytes: Bytes::ZERO,
            host: HostHeap::new(Bytes(sizes.host_heap_bytes)),
            uncharged: Vec::new(),
            history: Vec::new(),
            managed_pause,
            finalizer_pause,
            walk_pause,
            walk_curve,
            finalizer_run,
            host_pause,
        }
    }

    /// Whether that much garbage would set off no collection.
    pub(super) fn have_room_for(&self, managed: Bytes, host: Bytes) -> bool {
        managed < self.managed.room() && host <= self.host.room()
    }

    pub(super) fn clear(&mut self) {
        self.managed = empty_managed_heap(self.sizes);
        self.real_young_bytes = Bytes::ZERO;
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
        self.heaps.managed.young_bytes() + self.heaps.real_young_bytes
    }

    /// Collects the host's heap now. The loader first asks for a gen1 of the managed heap, so
    /// that dead managed objects release the host's objects, and .NET may decline. Gives the sum of
    /// the pauses.
    #[doc(hidden)]
    pub fn collect_host_heap(&mut self) -> Nanos {
        let paused_before = self.frame.pause;
        self.spoil_tape();
        self.collect_host();
        self.frame.pause - paused_before
    }

    #[cold]
    fn collect_host(&mut self) {
        match self.runtime().map(|runtime| runtime.collect()) {
            Some(usage) => usage.pauses.into_iter().for_each(|it| self.charge_real_pause(it)),
            None => self.heaps.managed.collect_if_worthwhile(&mut self.heaps.uncharged),
        }
        self.charge_managed_pauses();
        self.heaps.host.collect();
        let factor = self.timeline.next_pause_factor();
        let pause = self.count_pause(self.heaps.host_pause, 1, factor);
        self.charge_priced_pause(Collector::Host, pause, Bytes::ZERO, 0);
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
            self.collect_host();
        }
    }

    #[cold]
    fn charge_managed_pauses(&mut self) {
        for index in 0..self.heaps.uncharged.len() {
            let CollectionResult { generation, survivors, finalizers, young } =
                self.heaps.uncharged[index];
            let factor = self.timeline.next_pause_factor();
            let mut pause = self.count_pause(self.heaps.managed_pause, 1, factor);
            pause.add(self.count_pause(self.heaps.finalizer_pause, finalizers, factor));
            // A suppressed finalizer holds nothing, and never runs.
            let pending = if self.loader.suppresses_finalizer { 0 } else { finalizers };
            if pending > MOST_FINALIZERS_WITHOUT_A_WALK {
                let factor = factor * self.heaps.walk_curve.factor(young.0);
                pause.add(self.count_pause(self.heaps.walk_pause, young.0 >> 10, factor));
            }
            self.charge_priced_pause(Collector::Managed(generation), pause, survivors, finalizers);
            // The finalizer thread now runs beside the game's, and slows the rest of this frame.
            self.priced.add(self.meters.count(self.heaps.finalizer_run, pending).time);
        }
        self.heaps.uncharged.clear();
    }

    /// Counts a part of a pause, and gives its time, which is `factor` times its price.
    fn count_pause(&mut self, meter: Meter, count: u64, factor: f64) -> Picos {
        let priced = self.meters.count(meter, count);
        let charged = Cost { time: priced.time.scaled(factor), ..priced };
        self.meters.correct(meter, priced, charged);
        charged.time
    }

    fn charge_priced_pause(
        &mut self,
        collector: Collector,
        priced: Picos,
        survivors: Bytes,
        finalizers: u64,
    ) {
        let (start, pause) = (self.frame_age(), self.timeline.stretch(priced));
        self.priced.add(priced);
        let (frame, phase, cpu_time) = (self.frame.index, self.timeline.phase, None);
        self.record(Collection {
            frame,
            phase,
            start,
            collector,
            pause,
            cpu_time,
            survivors,
            finalizers,
        });
    }

    pub(super) fn charge_real_pause(&mut self, real: Pause) {
        let Pause { generation, time: pause, cpu_time, survivors, finalizers } = real;
        // .NET times a pause only as a whole, so its two meters share it as their prices would.
        let parts = [(self.heaps.managed_pause, 1), (self.heaps.finalizer_pause, finalizers)];
        let [fixed, moving] = parts.map(|(meter, count)| self.meters.cost(meter, count).time.0);
        let whole = Picos::from_nanos(pause);
        let of_moving = whole.scaled(moving as f64 / (fixed as f64 + moving as f64).max(1.0));
        let shares = [Picos(whole.0.saturating_sub(of_moving.0)), of_moving];
        for ((meter, count), time) in parts.into_iter().zip(shares) {
            self.meters.add_measured(meter, count, Cost { time, ..Cost::default() });
        }

        // On either clock the pause is now over.
        self.measured.add(whole);
        let start = self.elapsed().saturating_sub(pause);
        self.frame.measured_pause += pause;
        self.heaps.real_young_bytes = Bytes::ZERO;
        let (frame, phase) = (self.frame.index, self.timeline.phase);
        let (collector, cpu_time) = (Collector::Managed(generation), Some(cpu_time));
        self.record(Collection {
            frame,
            phase,
            start,
            collector,
            pause,
            cpu_time,
            survivors,
            finalizers,
        });
    }

    fn record(&mut self, collection: Collection) {
        self.frame.pause += collection.pause;
        match collection.collector {
            Collector::Managed(_) => self.frame.collections += 1,
            Collector::Host => self.frame.host_collections += 1,
        }
        self.heaps.history.push(collection);
    }
}
