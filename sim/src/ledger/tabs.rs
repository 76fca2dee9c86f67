//! Billing crossings.
//!
//! Garbage must be billed at once, since it may set off a collection. A crossing that makes none
//! opens a tab, on which the next ones are only counted: that spares them the search for the ledger,
//! and most of their time. Tabs are settled as each phase ends.

use std::sync::Arc;

use super::{AccountId, Gate, HookId, Ledger};
use crate::hook::Tolls;
use crate::units::Picos;

/// What one crossing of a point is charged, and to whom.
#[derive(Clone)]
pub(crate) struct Fare {
    pub(crate) id: HookId,
    pub(crate) tolls: Tolls,
    /// Each handler's account, and whether it is its mod's first here: a mod with two crosses once.
    pub(crate) handlers: Vec<(AccountId, bool)>,
    /// Who removed the last handler, and so pays for the bare detour.
    pub(crate) left_by: AccountId,
    pub(crate) merges_handlers: bool,
}

pub(super) struct Tab {
    gate: Arc<Gate>,
    fare: Arc<Fare>,
    each: Picos,
}

impl Tab {
    /// The crossing that opened it is counted too, but has been paid.
    fn unpaid(&self) -> u64 {
        self.gate.tab.get() - 1
    }
}

impl Ledger {
    /// For a point that has no tab open.
    #[inline]
    pub(crate) fn bill_crossing(&mut self, gate: &Arc<Gate>, fare: &Arc<Fare>) {
        let garbage = |it: &Self| (it.frame.garbage, it.frame.host_garbage);
        let (time_before, garbage_before) = (self.priced, garbage(self));
        self.charge_fare(fare, 1);
        if garbage(self) == garbage_before && !fare.tolls.loader.makes_finalizer {
            gate.tab.add_one();
            self.tabs.push(Tab {
                gate: gate.clone(),
                fare: fare.clone(),
                each: self.priced.since(time_before),
            });
        }
    }

    pub(crate) fn settle_tabs(&mut self) {
        while let Some(tab) = self.tabs.pop() {
            self.charge_fare(&tab.fare, tab.unpaid());
            tab.gate.tab.clear();
        }
    }

    pub(super) fn add_time_on_tabs(&self, time: &mut Picos) {
        self.tabs.iter().for_each(|tab| time.add(tab.each.times(tab.unpaid())));
    }

    #[inline(always)]
    pub(crate) fn charge_fare(&mut self, fare: &Fare, calls: u64) {
        let Fare { id, tolls, handlers, left_by, merges_handlers } = fare;
        let caller = self.switch_payer(handlers.first().map_or(*left_by, |&(account, _)| account));
        self.count_crossings(*id, handlers.is_empty(), calls);
        tolls.charge_entry(self, handlers.is_empty(), calls);
        for &(account, is_first) in
            handlers.iter().filter(|(_, is_first)| *is_first || !merges_handlers)
        {
            self.switch_payer(account);
            tolls.charge_handler(self, calls);
            self.count_payers_crossings(if is_first { calls } else { 0 });
        }
        self.switch_payer(caller);
    }
}
