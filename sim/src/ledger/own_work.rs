//! A mod's own work, as opposed to the loader's toll, and the what-ifs that change what it costs.

use std::collections::BTreeMap;

use super::meters::Cost;
use super::tape::Work;
use super::{AccountId, Ledger, Meter, MeterKind, ModId, Purpose};
use crate::{Bytes, WhatIf};

pub(super) struct OwnWorkChanges {
    /// Each with the one mod that it is for, if not all, and with the handlers or the frame event.
    what_ifs: Vec<(Option<ModId>, Purpose, WhatIf)>,
    /// From the profile: it multiplies the own time of every mod.
    time_factor: f64,
    /// Each mod's Lua allocations: all of them, and those that `no-garbage` has left.
    lua_allocations: BTreeMap<ModId, [u64; 2]>,
}

impl OwnWorkChanges {
    pub(super) fn new(time_factor: f64) -> Self {
        Self { what_ifs: Vec::new(), time_factor, lua_allocations: BTreeMap::new() }
    }
}

/// What the what-ifs and the profile's time factor make of one charge.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Change {
    /// The bits of an `f64`, so that equal charges can be sorted together.
    time_factor: u64,
    keeps_garbage: bool,
}

impl Cost {
    #[inline(always)]
    pub(super) fn changed(self, change: Option<Change>) -> Self {
        change.map_or(self, |Change { time_factor, keeps_garbage }| Self {
            time: self.time.scaled(f64::from_bits(time_factor)),
            managed: if keeps_garbage { self.managed } else { Bytes::ZERO },
            host: self.host,
        })
    }
}

impl Ledger {
    /// Applies `what_if` to the accounts for `purpose`: those of `only`, or else of every mod. Call it
    /// before any mod is loaded.
    #[doc(hidden)]
    pub fn change_own_work(&mut self, only: Option<ModId>, purpose: Purpose, what_if: WhatIf) {
        self.own_work.what_ifs.push((only, purpose, what_if));
    }

    fn what_ifs_for(&self, account: AccountId) -> impl Iterator<Item = WhatIf> {
        let account = self.accounts[account.0];
        let applies = self.own_work.what_ifs.iter().filter(move |(only, purpose, _)| {
            *purpose == account.purpose && only.is_none_or(|only| account.owner == Some(only))
        });
        applies.map(|&(.., what_if)| what_if)
    }

    /// The account's work is done on one call in this many. 0 means never.
    pub(crate) fn calls_for_each_run(&self, account: AccountId) -> u64 {
        self.what_ifs_for(account).fold(1, |calls: u64, what_if| match what_if {
            WhatIf::Every(count) => calls.saturating_mul(count.into()),
            WhatIf::Drop => 0,
            _ => calls,
        })
    }

    /// How many times as long the `scale` what-ifs make the account's own work.
    pub(super) fn time_scale(&self, account: AccountId) -> f64 {
        let scale = |what_if| if let WhatIf::Scale(scale) = what_if { scale } else { 1.0 };
        self.what_ifs_for(account).map(scale).product()
    }

    /// Charges `payer` for `count` units of a meter, as its own work whatever the meter's kind.
    #[inline(always)]
    pub(crate) fn count_own_work_for(&mut self, payer: AccountId, meter: Meter, count: u64) {
        let change = self.change_for(payer, Some((meter, count)));
        self.tape_charge(payer, Work::Own { meter, count, change });
        let cost = self.meters.count_changed(meter, count, change);
        self.charge_as_own(payer, cost);
    }

    /// How own work is changed, which is `counted` units of a meter or else on none.
    #[inline(always)]
    pub(super) fn change_for(
        &mut self,
        payer: AccountId,
        counted: Option<(Meter, u64)>,
    ) -> Option<Change> {
        let OwnWorkChanges { what_ifs, time_factor, .. } = &self.own_work;
        let is_unchanged = payer == AccountId::HOST || (what_ifs.is_empty() && *time_factor == 1.0);
        (!is_unchanged).then(|| self.work_out_change(payer, counted))
    }

    #[inline(always)]
    pub(super) fn charge_as_own(&mut self, payer: AccountId, cost: Cost) {
        if payer != AccountId::HOST {
            let bill = self.bill(payer);
            bill.own_time.add(cost.time);
            bill.own_garbage += cost.managed;
        }
        self.charge(payer, cost, 0);
    }

    #[cold]
    fn work_out_change(&mut self, payer: AccountId, counted: Option<(Meter, u64)>) -> Change {
        let mut factor = self.own_work.time_factor * self.time_scale(payer);
        let has_garbage = self.what_ifs_for(payer).all(|it| it != WhatIf::NoGarbage);
        // Lua's heap is real, so the garbage is still made. It is only not charged, and neither is its
        // share of the collector's work.
        if let Some(((meter, count), owner)) = counted.zip(self.owner_of(payer)) {
            let [all, left] = self.own_work.lua_allocations.entry(owner).or_default();
            match self.meters.kind(meter) {
                MeterKind::LuaAllocation => {
                    (*all, *left) = (*all + count, *left + if has_garbage { count } else { 0 });
                    factor *= f64::from(has_garbage);
                }
                MeterKind::LuaCollection if *all > 0 => factor *= *left as f64 / *all as f64,
                _ => {}
            }
        }
        Change { time_factor: factor.to_bits(), keeps_garbage: has_garbage }
    }
}
