//! Meters: each counts one named piece of work, which has a price in the profile.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Ledger;
use super::own_work::Change;
use crate::units::Picos;
use crate::{Bytes, Nanos, Price, Source};

/// A registered meter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Meter(usize);

/// What sort of work a meter counts. Reports and calibration group meters by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MeterKind {
    /// The host's calls, and its fixed cost in each frame.
    Host,
    /// Fixed steps, with their spawns and hits.
    FixedStep,
    /// Pushing creatures apart, which happens in every frame.
    Crowding,
    /// Building a level.
    Loading,
    /// The loader's toll.
    Loader,
    /// A collector's pause, and the finalizers that run after it.
    Pause,
    /// Reading keys.
    Input,
    /// The guest's steps.
    Guest,
    /// Compiling a mod's code on first use.
    Compiling,
    /// Running a mod in C#.
    CSharp,
    /// Running Lua.
    Lua,
    /// Allocating on a Lua heap.
    LuaAllocation,
    /// Collecting a Lua heap.
    LuaCollection,
    /// Running actors' minds, and their messages.
    Actors,
    /// Drawing, apart from its pixels.
    Drawing,
    /// Painting pixels.
    Pixels,
    /// A cost that was measured, and that no mechanism explains.
    Residual,
    /// A meter that a mod in Rust has registered.
    Other,
}

/// What one meter has counted, and what that cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MeterTally {
    /// The meter's name.
    pub name: &'static str,
    /// What sort of work it counts.
    pub kind: MeterKind,
    /// Units counted.
    pub count: u64,
    /// Their time, before jitter. Of work on a lane, it is what frames waited.
    pub time: Nanos,
    /// The part of `time` that real .NET has measured. The rest is modelled.
    pub measured_time: Nanos,
    /// Their garbage on the managed heap.
    pub garbage: Bytes,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cost {
    pub(super) time: Picos,
    pub(super) managed: Bytes,
    pub(super) host: Bytes,
}

impl Cost {
    /// The cost that a mod states for its own work.
    pub(super) fn stated(time: Nanos, managed: Bytes) -> Self {
        Self { time: Picos::from_nanos(time), managed, host: Bytes::ZERO }
    }

    #[inline]
    pub(super) fn times(self, count: u64) -> Self {
        Self {
            time: self.time.times(count),
            managed: self.managed.times(count),
            host: self.host.times(count),
        }
    }
}

struct Entry {
    name: &'static str,
    kind: MeterKind,
    unit: Cost,
    total: Counted,
    before_frame: Counted,
    /// Whether the game has asked for its price.
    was_read: AtomicBool,
}

#[derive(Clone, Copy, Default)]
struct Counted {
    count: u64,
    /// What what-ifs and lanes have added to the price of that count, in picoseconds, and taken from its garbage.
    time_added: i64,
    garbage_removed: Bytes,
    /// Further units, which were measured instead of priced, and what they cost.
    measured_count: u64,
    measured: Cost,
}

pub(super) struct Meters {
    prices: BTreeMap<String, Price>,
    entries: Vec<Entry>,
}

impl Meters {
    pub(super) fn new(prices: BTreeMap<String, Price>) -> Self {
        Self { prices, entries: Vec::new() }
    }

    pub(super) fn register(&mut self, kind: MeterKind, name: &'static str) -> Meter {
        self.find(name).unwrap_or_else(|| {
            let unit = self.prices.get(name).map_or_else(Cost::default, |price| Cost {
                time: Picos::from_micros(price.us),
                managed: Bytes(price.managed_bytes),
                host: Bytes(price.host_bytes),
            });
            self.entries.push(Entry {
                name,
                kind,
                unit,
                total: Counted::default(),
                before_frame: Counted::default(),
                was_read: AtomicBool::new(false),
            });
            Meter(self.entries.len() - 1)
        })
    }

    /// Registers the meters that `other` has beyond these. Says whether they all have a price, and each
    /// time that the game has asked `other` for is the same here.
    pub(super) fn keep_up_with(&mut self, other: &Self) -> bool {
        for entry in &other.entries[self.entries.len()..] {
            if !self.prices.contains_key(entry.name) {
                return false;
            }
            self.register(entry.kind, entry.name);
        }
        let mut pairs = self.entries.iter().zip(&other.entries);
        pairs.all(|(ours, its)| !its.was_read.load(Relaxed) || ours.unit.time == its.unit.time)
    }

    /// A meter that needs no price, since all its work is measured.
    pub(super) fn register_measured(&mut self, kind: MeterKind, name: &'static str) -> Meter {
        self.prices
            .insert(name.to_owned(), Price::free(Source::Measured("in each run".to_owned())));
        self.register(kind, name)
    }

    pub(super) fn add_measured(&mut self, meter: Meter, count: u64, cost: Cost) {
        let total = &mut self.entries[meter.0].total;
        total.measured_count += count;
        total.measured.time.add(cost.time);
        total.measured.managed += cost.managed;
    }

    fn find(&self, name: &str) -> Option<Meter> {
        self.entries.iter().position(|entry| entry.name == name).map(Meter)
    }

    #[inline]
    pub(super) fn count(&mut self, meter: Meter, count: u64) -> Cost {
        self.entries[meter.0].total.count += count;
        self.cost(meter, count)
    }

    /// Like [`Self::count`], for own work, which what-ifs may have changed.
    #[inline(always)]
    pub(super) fn count_changed(
        &mut self,
        meter: Meter,
        count: u64,
        change: Option<Change>,
    ) -> Cost {
        let priced = self.count(meter, count);
        let charged = priced.changed(change);
        if change.is_some() {
            self.correct(meter, priced, charged);
        }
        charged
    }

    #[inline]
    pub(super) fn cost(&self, meter: Meter, count: u64) -> Cost {
        self.entries[meter.0].unit.times(count)
    }

    pub(super) fn kind(&self, meter: Meter) -> MeterKind {
        self.entries[meter.0].kind
    }

    /// Records that work which was `priced` so was `charged` otherwise.
    pub(super) fn correct(&mut self, meter: Meter, priced: Cost, charged: Cost) {
        let total = &mut self.entries[meter.0].total;
        total.time_added =
            total.time_added.saturating_add(charged.time.0.wrapping_sub(priced.time.0) as i64);
        total.garbage_removed.0 += priced.managed.0 - charged.managed.0;
    }

    pub(super) fn open_frame(&mut self) {
        self.entries.iter_mut().for_each(|entry| entry.before_frame = entry.total);
    }

    pub(super) fn clear(&mut self) {
        self.entries
            .iter_mut()
            .for_each(|entry| (entry.total, entry.before_frame) = Default::default());
    }
}

impl Ledger {
    /// The meter called `name`, which is registered if it is new.
    #[doc(hidden)]
    pub fn meter(&mut self, name: &'static str) -> Meter {
        self.meter_of(MeterKind::Other, name)
    }

    /// Like [`Self::meter`], and a new meter is of `kind`.
    #[doc(hidden)]
    pub fn meter_of(&mut self, kind: MeterKind, name: &'static str) -> Meter {
        self.meters.register(kind, name)
    }

    /// The meter called `name`, if something has registered it.
    #[doc(hidden)]
    pub fn find_meter(&self, name: &str) -> Option<Meter> {
        self.meters.find(name)
    }

    /// The registered meters that the profile does not price. A run must not start with any.
    #[doc(hidden)]
    pub fn unpriced_meters(&self) -> Vec<&'static str> {
        let names = self.meters.entries.iter().map(|entry| entry.name);
        names.filter(|&name| !self.meters.prices.contains_key(name)).collect()
    }

    /// The modelled time of `count` units of a meter's work.
    #[doc(hidden)]
    pub fn time_of(&self, meter: Meter, count: u64) -> Nanos {
        self.meters.entries[meter.0].was_read.store(true, Relaxed);
        self.meters.cost(meter, count).time.nanos()
    }

    /// What `meter` has counted in the run.
    #[doc(hidden)]
    pub fn total(&self, meter: Meter) -> u64 {
        self.meters.entries[meter.0].total.count
    }

    /// What `meter` has counted in the frame that is open, or else in the last one.
    #[doc(hidden)]
    pub fn in_frame(&self, meter: Meter) -> u64 {
        let entry = &self.meters.entries[meter.0];
        entry.total.count - entry.before_frame.count
    }

    /// Every meter's work in the run, in the order of registration.
    #[doc(hidden)]
    pub fn meters(&self) -> impl Iterator<Item = MeterTally> {
        self.meters.entries.iter().map(|entry| entry.tally_since(Counted::default()))
    }

    /// Like [`Self::meters`], for the frame that is open, or else the last one.
    #[doc(hidden)]
    pub fn meters_in_frame(&self) -> impl Iterator<Item = MeterTally> {
        self.meters.entries.iter().map(|entry| entry.tally_since(entry.before_frame))
    }
}

impl Entry {
    fn tally_since(&self, start: Counted) -> MeterTally {
        let count = self.total.count - start.count;
        let cost = self.unit.times(count);
        let time =
            Picos(cost.time.0.saturating_add_signed(self.total.time_added - start.time_added));
        let garbage =
            Bytes(cost.managed.0 - (self.total.garbage_removed.0 - start.garbage_removed.0));
        let measured_time = Picos(self.total.measured.time.0 - start.measured.time.0).nanos();
        MeterTally {
            name: self.name,
            kind: self.kind,
            count: count + (self.total.measured_count - start.measured_count),
            time: time.nanos() + measured_time,
            measured_time,
            garbage: garbage + (self.total.measured.managed - start.measured.managed),
        }
    }
}
