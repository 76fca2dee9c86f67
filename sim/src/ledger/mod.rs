//! The ledger: all code that does work records it here, and every report reads it from here.

mod accounts;
mod cold;
mod collections;
mod crossings;
mod frames;
mod hooks;
mod lanes;
mod measured;
mod meters;
mod own_work;
mod repricing;
mod script_heaps;
mod shared;
mod stopwatch;
mod tape;
mod timeline;

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_ecs::prelude::Resource;

pub(crate) use accounts::AccountId;
pub use accounts::{Account, Bill, ModId, Purpose, as_mod};
pub use cold::{COLD_METER, COOLING_TIME};
pub use collections::{Collection, Collector, PAUSE_METERS};
pub(crate) use crossings::Payers;
pub use frames::FrameRecord;
pub use hooks::{HookId, HookTally};
pub use lanes::{Lane, LaneSpan, LaneTally};
pub(crate) use measured::cross_for_real;
pub use measured::{PADDING_METER, TOLL_METER};
pub use meters::{Meter, MeterKind, MeterTally};
pub use repricing::Repricing;
pub use script_heaps::{ScriptHeap, ScriptHeapTally};
pub(crate) use shared::{HookState, SharedCounters};
pub use stopwatch::Stopwatch;
pub use timeline::Span;

use crate::heap::Allocation;
use crate::units::Picos;
use crate::{Bytes, Clock, Loader, Nanos, Profile, Seed};
use cold::ColdCaches;
use collections::Heaps;
use crossings::LoaderMeters;
use lanes::Lanes;
use measured::Measuring;
use meters::{Cost, Meters};
use own_work::OwnWorkChanges;
use tape::{Tape, Work};
use timeline::Timeline;

/// The record of a run: the work that was done, what it cost in time and garbage, and who pays.
#[derive(Resource)]
pub struct Ledger {
    meters: Meters,
    mods: Vec<String>,
    accounts: Vec<Account>,
    account_ids: BTreeMap<(ModId, Purpose), AccountId>,
    own_work: OwnWorkChanges,
    heaps: Heaps,
    script_heaps: BTreeMap<ModId, ScriptHeapTally>,
    timeline: Timeline,
    lanes: Lanes,
    hooks: Vec<hooks::HookCounts>,
    hook_ids: BTreeMap<String, HookId>,
    counters: Arc<SharedCounters>,
    loader: Loader,
    loader_meters: LoaderMeters,
    cold: ColdCaches,
    call_meter: Meter,
    frame_meter: Meter,
    /// This frame's modelled time so far, before jitter, and without the calls in `counters`.
    priced: Picos,
    /// `None` unless a real runtime stands in for the modelled loader and managed heap.
    measuring: Option<Measuring>,
    /// What that runtime has measured in this frame so far.
    measured: Picos,
    frame: FrameRecord,
    last_frame: FrameRecord,
    /// `None` unless the run is also priced otherwise.
    tape: Option<Box<Tape>>,
}

impl Ledger {
    pub(crate) fn new(
        profile: Profile,
        loader: Loader,
        clock: Clock,
        seed: Seed,
        jitter_seed: u64,
    ) -> Self {
        let timeline = Timeline::new(clock, &profile, seed, jitter_seed);
        let mut meters = Meters::new(profile.prices);
        Self {
            call_meter: meters.register(MeterKind::Host, "host.call"),
            frame_meter: meters.register(MeterKind::Host, "host.frame"),
            heaps: Heaps::new(profile.heaps, profile.pause_curve, loader, &mut meters),
            loader_meters: LoaderMeters::new(&mut meters),
            cold: ColdCaches::new(&mut meters),
            loader,
            meters,
            mods: Vec::new(),
            accounts: vec![Account::new(None, Purpose::OwnWork)],
            account_ids: BTreeMap::new(),
            own_work: OwnWorkChanges::new(profile.mod_time_factor),
            script_heaps: BTreeMap::new(),
            timeline,
            lanes: Lanes::default(),
            hooks: Vec::new(),
            hook_ids: BTreeMap::new(),
            counters: Arc::default(),
            priced: Picos::default(),
            measuring: None,
            measured: Picos::default(),
            frame: FrameRecord::default(),
            last_frame: FrameRecord::default(),
            tape: None,
        }
    }

    /// Charges the running mod for work of its own: `time`, and `managed` bytes of garbage on the
    /// managed heap. The model clock knows of no work that is not charged.
    pub fn spend(&mut self, time: Nanos, managed: Bytes) {
        self.spend_for(self.counters.payer(), time, managed);
    }

    pub(crate) fn spend_for(&mut self, payer: AccountId, time: Nanos, managed: Bytes) {
        self.bill(payer).has_own_work = true;
        let (stated, change) = (Cost::stated(time, managed), self.change_for(payer, None));
        self.tape_charge(payer, Work::Spent { time, managed, change });
        let charged = stated.changed(change);
        self.charge_as_own(payer, charged);
        self.frame.spent += charged.time.nanos();
    }

    /// Charges whoever is running for `count` units of a meter's work, at the profile's price.
    #[doc(hidden)]
    #[inline]
    pub fn count(&mut self, meter: Meter, count: u64) {
        self.bill(self.counters.payer()).has_own_work = true;
        self.count_toll(meter, count);
    }

    /// Like [`Self::count`], for work that even a handler which does nothing would cause.
    #[doc(hidden)]
    #[inline]
    pub fn count_toll(&mut self, meter: Meter, count: u64) {
        self.count_own_work_for(self.counters.payer(), meter, count);
    }

    /// Charges `payer` for work of the loader's.
    #[inline(always)]
    fn count_for(&mut self, payer: AccountId, meter: Meter, count: u64) {
        self.count_with_finalizers(payer, meter, count, 0);
    }

    #[inline(always)]
    fn count_with_finalizers(
        &mut self,
        payer: AccountId,
        meter: Meter,
        count: u64,
        finalizers: u64,
    ) {
        self.tape_charge(payer, Work::Loader { meter, count, finalizers });
        let cost = self.meters.count(meter, count);
        self.charge(payer, cost, finalizers);
    }

    /// Adds `cost` to the frame and to the payer's bill. Its garbage may set off a collection.
    #[inline(always)]
    fn charge(&mut self, payer: AccountId, cost: Cost, finalizers: u64) {
        self.priced.add(cost.time);
        self.bill(payer).time.add(cost.time);
        if cost.managed.0 | cost.host.0 | finalizers != 0 {
            self.charge_garbage(payer, cost, finalizers);
        }
    }

    #[inline(always)]
    fn charge_garbage(&mut self, payer: AccountId, cost: Cost, finalizers: u64) {
        self.bill(payer).finalizers += finalizers;
        if cost.managed > Bytes::ZERO && self.has_real_runtime() {
            self.allocate_for(payer, cost.managed);
        } else if cost.managed > Bytes::ZERO {
            self.bill(payer).garbage += cost.managed;
            self.frame.garbage += cost.managed;
            // An object with a finalizer holds its bytes past its death.
            let is_held = finalizers > 0 && !self.loader.suppresses_finalizer;
            let (bytes, held) = (cost.managed, if is_held { cost.managed } else { Bytes::ZERO });
            self.allocate_managed(Allocation { bytes, finalizers, held, ..Allocation::default() });
        }
        if cost.host > Bytes::ZERO {
            self.frame.host_garbage += cost.host;
            self.allocate_host(cost.host);
        }
    }

    pub(crate) fn shared_counters(&self) -> Arc<SharedCounters> {
        self.counters.clone()
    }

    pub(crate) fn loader(&self) -> Loader {
        self.loader
    }
}
