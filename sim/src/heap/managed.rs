//! The managed heap: the policy of .NET's concurrent workstation collector, in bytes.
//!
//! The policy was checked against .NET 10.0.12; the tests of `framelab heap` hold it to those runs.

use std::collections::VecDeque;

use crate::{Bytes, Nanos};

/// Survivors are promoted once they pass this share of the young budget.
const PROMOTION_SHARE: f64 = 0.06;
/// A gen1 collection adds its own 12% of gen1's smallest budget to that threshold.
const GEN1_PROMOTION_EXTRA: Bytes = Bytes(31_457);
/// An optional collection of gen1 happens only once this share of its budget is spent.
const WORTHWHILE_SHARE: f64 = 0.7;
const SMALLEST_BUDGET: Bytes = Bytes::from_kib(256);
/// Neither gen1's budget nor a young budget that grows passes this.
const LARGEST_BUDGET: Bytes = Bytes::from_mib(6);

/// How old the oldest objects are that a collection looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Generation {
    /// What was allocated lately.
    Gen0,
    /// Gen0, and what has been promoted once.
    Gen1,
    /// What has been promoted twice. It is swept in the background.
    Gen2,
}

/// Newly allocated bytes, and how many of them will survive a collection.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Allocation {
    pub(crate) bytes: Bytes,
    /// Objects among them that have a finalizer.
    pub(crate) finalizers: u64,
    /// The bytes that those objects hold past their death.
    pub(crate) held: Bytes,
    /// The bytes that stay reachable until the frame `kept_until`.
    pub(crate) kept: Bytes,
    pub(crate) kept_until: u64,
}

impl Allocation {
    /// Takes off the first `bytes`, with their share of everything else.
    fn split_off(&mut self, bytes: Bytes) -> Self {
        let share = bytes.0 as f64 / self.bytes.0 as f64;
        let first = Self {
            bytes,
            finalizers: (self.finalizers as f64 * share).round() as u64,
            held: self.held.scaled(share),
            kept: self.kept.scaled(share),
            kept_until: self.kept_until,
        };
        self.bytes -= first.bytes;
        self.finalizers -= first.finalizers;
        self.held -= first.held;
        self.kept -= first.kept;
        first
    }
}

/// What one collection found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CollectionResult {
    pub(crate) generation: Generation,
    pub(crate) survivors: Bytes,
    pub(crate) finalizers: u64,
    /// What had been allocated since the last collection.
    pub(crate) young: Bytes,
}

/// Bytes that are still reachable.
#[derive(Clone, Debug)]
struct LiveBytes {
    bytes: Bytes,
    until_frame: u64,
    generation: Generation,
}

/// The size and budget of gen1 or gen2.
#[derive(Clone, Debug)]
struct OldGeneration {
    /// All its bytes, live or dead.
    size: Bytes,
    promoted_into: Bytes,
    budget: Bytes,
    collected_at: Nanos,
    collections_since: u64,
}

impl OldGeneration {
    fn new(size: Bytes, budget: Bytes) -> Self {
        let (promoted_into, collected_at) = (Bytes::ZERO, Nanos::ZERO);
        Self { size, promoted_into, budget, collected_at, collections_since: 0 }
    }

    fn receive(&mut self, bytes: Bytes) {
        self.size += bytes;
        self.promoted_into += bytes;
    }

    fn is_full(&self) -> bool {
        self.promoted_into >= self.budget
    }

    /// Whether both `limit` seconds and `limit` collections have passed since it was collected.
    fn is_overdue(&self, now: Nanos, limit: u64) -> bool {
        self.collections_since > limit && (now - self.collected_at).0 > Nanos::SECOND.0 * limit
    }

    fn restart(&mut self, size: Bytes, budget: Bytes, now: Nanos) {
        *self = Self { collected_at: now, ..Self::new(size, budget) };
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ManagedHeap {
    smallest_young_budget: Bytes,
    young_budget: Bytes,
    /// Everything allocated since the last collection.
    young: Allocation,
    gen1: OldGeneration,
    gen2: OldGeneration,
    always_live: Bytes,
    /// Oldest first.
    reachable: VecDeque<LiveBytes>,
    now: Nanos,
}

impl ManagedHeap {
    pub(crate) fn new(young_budget: Bytes, always_live: Bytes) -> Self {
        let young_budget = young_budget.max(Bytes(1));
        Self {
            smallest_young_budget: young_budget,
            young_budget,
            young: Allocation::default(),
            gen1: OldGeneration::new(Bytes::ZERO, SMALLEST_BUDGET),
            gen2: OldGeneration::new(always_live, always_live.scaled(0.8) + SMALLEST_BUDGET),
            always_live,
            reachable: VecDeque::new(),
            now: Nanos::ZERO,
        }
    }

    pub(crate) fn young_bytes(&self) -> Bytes {
        self.young.bytes
    }

    /// The bytes that would set off the next collection.
    pub(crate) fn room(&self) -> Bytes {
        self.young_budget - self.young.bytes
    }

    /// Advances the heap's clock, and releases the bytes that were kept until `frame`.
    pub(crate) fn begin_frame(&mut self, frame: u64, now: Nanos) {
        self.now = now;
        while self.reachable.front().is_some_and(|live| live.until_frame <= frame) {
            self.reachable.pop_front();
        }
    }

    /// Allocates, and adds the collections that this sets off to `results`.
    #[inline(always)]
    pub(crate) fn allocate(&mut self, allocation: Allocation, results: &mut Vec<CollectionResult>) {
        if allocation.bytes < self.room() {
            self.add(allocation);
        } else {
            self.allocate_past_budget(allocation, results);
        }
    }

    #[cold]
    fn allocate_past_budget(&mut self, mut rest: Allocation, results: &mut Vec<CollectionResult>) {
        while rest.bytes >= self.room() {
            self.add(rest.split_off(self.room()));
            self.collect(Generation::Gen0, results);
        }
        self.add(rest);
    }

    #[inline]
    fn add(&mut self, allocation: Allocation) {
        self.young.bytes += allocation.bytes;
        self.young.finalizers += allocation.finalizers;
        self.young.held += allocation.held;
        if allocation.kept > Bytes::ZERO {
            let Allocation { kept: bytes, kept_until: until_frame, .. } = allocation;
            let live = LiveBytes { bytes, until_frame, generation: Generation::Gen0 };
            self.reachable.push_back(live);
        }
    }

    /// Collects gen1 if that is nearly due anyway, as `GCCollectionMode.Optimized` does.
    pub(crate) fn collect_if_worthwhile(&mut self, results: &mut Vec<CollectionResult>) {
        if self.gen1.promoted_into > self.gen1.budget.scaled(WORTHWHILE_SHARE) {
            self.collect(Generation::Gen1, results);
        }
    }

    /// Collects gen0, and gen1 too if that is asked for or due.
    #[cold]
    fn collect(&mut self, at_least: Generation, results: &mut Vec<CollectionResult>) {
        self.gen1.collections_since += 1;
        self.gen2.collections_since += 1;
        let with_gen1 = at_least >= Generation::Gen1
            || self.gen1.is_full()
            || self.gen1.is_overdue(self.now, 10);
        if (with_gen1 && self.gen2.is_full()) || self.gen2.is_overdue(self.now, 100) {
            results.push(self.sweep_gen2());
        }

        let young = std::mem::take(&mut self.young);
        let young_live = self.reachable_in(Generation::Gen0);
        let from_gen0 = young_live + young.held;
        let (generation, survivors) = if with_gen1 {
            (Generation::Gen1, self.sweep_gen1(from_gen0))
        } else {
            (Generation::Gen0, self.sweep_gen0(from_gen0))
        };
        self.resize_young_budget(young, young_live, generation);
        results.push(CollectionResult {
            generation,
            survivors,
            finalizers: young.finalizers,
            young: young.bytes,
        });
    }

    fn sweep_gen0(&mut self, survivors: Bytes) -> Bytes {
        let threshold = self.promotion_threshold();
        if survivors > threshold || self.gen1.size < threshold {
            self.promote(Generation::Gen0, Generation::Gen1);
            self.gen1.receive(survivors);
        }
        survivors
    }

    /// Bytes that finalizers held in gen1 are freed here. Those in gen0 survive this collection.
    fn sweep_gen1(&mut self, from_gen0: Bytes) -> Bytes {
        let from_gen1 = self.reachable_in(Generation::Gen1);
        let budget = from_gen1.scaled(growth(2.0, 7.0, from_gen1, self.gen1.size));
        self.gen1.restart(from_gen1, budget.clamp(SMALLEST_BUDGET, LARGEST_BUDGET), self.now);

        let threshold = self.promotion_threshold() + GEN1_PROMOTION_EXTRA;
        let survivors = from_gen0 + from_gen1;
        if survivors > threshold || self.gen2.size < threshold {
            self.promote(Generation::Gen1, Generation::Gen2);
            self.gen2.receive(from_gen1);
            self.gen1.size = Bytes::ZERO;
            // Counted against the new budget at once. So when finalizers hold more than the
            // threshold, every collection is a gen1.
            self.promote(Generation::Gen0, Generation::Gen1);
            self.gen1.receive(from_gen0);
        }
        survivors
    }

    fn sweep_gen2(&mut self) -> CollectionResult {
        let live = self.always_live + self.reachable_in(Generation::Gen2);
        let budget = live.scaled(growth(1.2, 1.8, live, self.gen2.size) - 1.0);
        self.gen2.restart(live, budget.max(SMALLEST_BUDGET), self.now);
        CollectionResult {
            generation: Generation::Gen2,
            survivors: live,
            finalizers: 0,
            young: Bytes::ZERO,
        }
    }

    fn resize_young_budget(&mut self, young: Allocation, live: Bytes, generation: Generation) {
        let smallest = self.smallest_young_budget;
        let budget_for = |survivors: Bytes| {
            let wanted = survivors.scaled(growth(9.0, 20.0, survivors, young.bytes));
            wanted.min(LARGEST_BUDGET).max(smallest)
        };
        let (without_held, with_held) = (budget_for(live), budget_for(live + young.held));
        let is_close_enough = (without_held..=with_held).contains(&self.young_budget);
        if generation == Generation::Gen0 || !is_close_enough {
            self.young_budget = without_held;
        }
    }

    fn promotion_threshold(&self) -> Bytes {
        self.smallest_young_budget.scaled(PROMOTION_SHARE)
    }

    fn reachable_in(&self, generation: Generation) -> Bytes {
        let reachable = self.reachable.iter().filter(|live| live.generation == generation);
        reachable.map(|live| live.bytes).sum()
    }

    fn promote(&mut self, from: Generation, to: Generation) {
        for live in self.reachable.iter_mut().filter(|live| live.generation == from) {
            live.generation = to;
        }
    }
}

/// The factor by which a budget grows: from `low` when nothing survives, up to `high`.
fn growth(low: f64, high: f64, survivors: Bytes, size: Bytes) -> f64 {
    let rate = survivors.0 as f64 / size.0.max(1) as f64;
    if rate >= (high - low) / (low * (high - 1.0)) {
        high
    } else {
        low * (1.0 - rate) / (1.0 - rate * low)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn garbage(bytes: Bytes) -> Allocation {
        Allocation { bytes, ..Allocation::default() }
    }

    #[test]
    fn an_allocation_is_split_where_the_budget_runs_out() {
        let mut heap = ManagedHeap::new(Bytes(1_000), Bytes::ZERO);
        let mut results = Vec::new();
        heap.allocate(Allocation { finalizers: 25, ..garbage(Bytes(2_500)) }, &mut results);
        assert_eq!(results.iter().map(|it| it.finalizers).collect::<Vec<_>>(), [10, 10]);
        assert_eq!((heap.young.bytes, heap.young.finalizers), (Bytes(500), 5));
    }

    #[test]
    fn an_optional_gen1_is_skipped_until_most_of_its_budget_is_spent() {
        for (promoted_kib, collections) in [(170, 0), (190, 1)] {
            let (mut heap, mut results) =
                (ManagedHeap::new(Bytes::from_mib(1), Bytes::ZERO), Vec::new());
            let held = Bytes::from_kib(promoted_kib);
            heap.allocate(Allocation { held, ..garbage(Bytes::from_mib(1)) }, &mut Vec::new());
            heap.collect_if_worthwhile(&mut results);
            assert_eq!(results.len(), collections, "{promoted_kib} of 256 KiB");
        }
    }

    #[test]
    fn a_small_young_budget_grows_with_survivors_but_not_with_held_bytes() {
        let budget_after = |allocation| {
            let mut heap = ManagedHeap::new(Bytes::from_mib(1), Bytes::ZERO);
            heap.allocate(allocation, &mut Vec::new());
            heap.young_budget
        };
        let (all, half) = (garbage(Bytes::from_mib(1)), Bytes::from_kib(512));
        assert_eq!(budget_after(Allocation { kept: half, kept_until: 9, ..all }), LARGEST_BUDGET);
        assert_eq!(budget_after(Allocation { held: half, ..all }), Bytes::from_mib(1));
    }
}
