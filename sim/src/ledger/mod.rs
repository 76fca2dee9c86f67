//! The ledger: whatever does work says what it did, and every report reads it here.

mod accounts;
mod collections;
mod frames;
mod hooks;
mod meters;
mod script_heaps;
mod shared;
mod tabs;
mod timeline;

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_ecs::prelude::Resource;

pub(crate) use accounts::AccountId;
pub use accounts::{Account, Bill, ModId, Purpose, as_mod};
pub use collections::{Collection, Collector};
pub use frames::FrameRecord;
pub use hooks::{HookId, HookTally};
pub use meters::{Meter, MeterTally};
pub use script_heaps::{ScriptHeap, ScriptHeapTally};
pub(crate) use shared::{Gate, Till};
pub(crate) use tabs::Fare;
pub use timeline::Span;

use crate::heap::Allocation;
use crate::units::Picos;
use crate::{Bytes, Clock, Nanos, Profile, Stream};
use accounts::Accounts;
use collections::Heaps;
use meters::{Cost, Meters};
use timeline::Timeline;

/// Counts, their prices, the two heaps that they feed, and the account of each frame.
#[derive(Resource)]
pub struct Ledger {
    meters: Meters,
    accounts: Accounts,
    heaps: Heaps,
    script_heaps: BTreeMap<ModId, ScriptHeapTally>,
    timeline: Timeline,
    hooks: Vec<hooks::HookLine>,
    till: Arc<Till>,
    tabs: Vec<tabs::Tab>,
    call_meter: Meter,
    frame_meter: Meter,
    /// This frame's modelled time so far, before jitter, and without what the till and the tabs hold.
    priced: Picos,
    frame: FrameRecord,
    last_frame: FrameRecord,
}

impl Ledger {
    pub(crate) fn new(profile: Profile, clock: Clock, jitter: Stream) -> Self {
        let mut meters = Meters::new(profile.prices);
        Self {
            call_meter: meters.register("host.call"),
            frame_meter: meters.register("host.frame"),
            heaps: Heaps::new(profile.heaps, &mut meters),
            meters,
            accounts: Accounts::new(),
            script_heaps: BTreeMap::new(),
            timeline: Timeline::new(clock, profile.jitter, jitter),
            hooks: Vec::new(),
            till: Arc::default(),
            tabs: Vec::new(),
            priced: Picos::default(),
            frame: FrameRecord::default(),
            last_frame: FrameRecord::default(),
        }
    }

    /// Records `count` units of a meter's work, at the profile's price, for whoever is running.
    #[inline]
    pub fn count(&mut self, meter: Meter, count: u64) {
        self.accounts.note_own_work(self.till.payer());
        self.count_toll(meter, count);
    }

    /// Like [`Self::count`], for work that even a handler which does nothing would cause.
    #[inline]
    pub fn count_toll(&mut self, meter: Meter, count: u64) {
        let cost = self.meters.count(meter, count);
        self.charge(cost, 0);
    }

    /// Like [`Self::count_toll`], for objects whose finalizer holds their bytes past their death.
    #[inline]
    pub(crate) fn count_finalizable(&mut self, meter: Meter, count: u64) {
        let cost = self.meters.count(meter, count);
        self.charge(cost, count);
    }

    /// Records work that has no meter, at a price that its doer states.
    pub fn spend(&mut self, time: Nanos, managed: Bytes) {
        self.frame.spent += time;
        self.accounts.note_own_work(self.till.payer());
        self.charge(Cost { time: Picos::from_nanos(time), managed, host: Bytes::ZERO }, 0);
    }

    #[inline(always)]
    fn charge(&mut self, cost: Cost, finalizers: u64) {
        self.priced.add(cost.time);
        self.accounts.charge_time(self.till.payer(), cost.time);
        if cost.managed.0 | cost.host.0 | finalizers != 0 {
            self.charge_garbage(cost, finalizers);
        }
    }

    fn charge_garbage(&mut self, cost: Cost, finalizers: u64) {
        self.accounts.charge_garbage(self.till.payer(), cost.managed, finalizers);
        if cost.managed > Bytes::ZERO {
            self.frame.garbage += cost.managed;
            let held = if finalizers > 0 { cost.managed } else { Bytes::ZERO };
            let bytes = cost.managed;
            self.allocate_managed(Allocation { bytes, finalizers, held, ..Allocation::default() });
        }
        if cost.host > Bytes::ZERO {
            self.frame.host_garbage += cost.host;
            self.allocate_host(cost.host);
        }
    }

    pub(crate) fn till(&self) -> Arc<Till> {
        self.till.clone()
    }
}
