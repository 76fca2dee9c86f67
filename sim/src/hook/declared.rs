//! A function that the game lacks. Its calls run no code, and pay the same tolls as real ones.

use bevy_ecs::prelude::World;

use super::{Tolls, WhatIf};
use crate::ledger::AccountId;
use crate::{Bytes, HookId, Ledger, ModId, Nanos, Purpose};

/// A handler that is known only by what one call of it costs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DeclaredHandler {
    /// Whose it is.
    pub owner: ModId,
    /// Its own time, in microseconds.
    pub us: f64,
    /// Its own garbage.
    pub garbage: Bytes,
}

struct Slot {
    handler: DeclaredHandler,
    account: AccountId,
    is_dropped: bool,
    is_on: bool,
    is_owners_first: bool,
}

/// A declared function, with its handlers and its detour.
pub struct DeclaredPoint {
    id: HookId,
    tolls: Tolls,
    slots: Vec<Slot>,
    merges_handlers: bool,
    /// Who pays for the detour while it has no handler, if it stays.
    left_by: Option<AccountId>,
}

impl DeclaredPoint {
    /// The function `name`, with all of `handlers` off.
    pub fn new(
        world: &mut World,
        name: &str,
        handlers: impl IntoIterator<Item = DeclaredHandler>,
    ) -> Self {
        let tolls = *world.resource::<Tolls>();
        let mut ledger = world.resource_mut::<Ledger>();
        let id = ledger.declare_hook(name);
        let slots = handlers.into_iter().map(|handler| {
            let account = ledger.account(handler.owner, Purpose::Handlers(id));
            Slot { handler, account, is_dropped: false, is_on: false, is_owners_first: false }
        });
        Self { id, tolls, slots: slots.collect(), merges_handlers: false, left_by: None }
    }

    /// Makes a what-if true, before the first call. With `only`, just that mod's handlers are dropped.
    pub fn suppose(&mut self, what_if: WhatIf, only: Option<ModId>) {
        match what_if {
            WhatIf::Drop => {
                for slot in &mut self.slots {
                    slot.is_dropped |= only.is_none_or(|only| only == slot.handler.owner);
                }
            }
            WhatIf::Lift => self.tolls.loader.keeps_detour = false,
            WhatIf::Merge => self.merges_handlers = true,
        }
    }

    /// Adds or removes the handler at `index` among those that it was made with.
    pub fn switch(&mut self, ledger: &mut Ledger, index: usize, is_on: bool) {
        let slot = &mut self.slots[index];
        if slot.is_dropped || std::mem::replace(&mut slot.is_on, is_on) == is_on {
            return;
        }
        let (owner, payer, mut owners) = (slot.handler.owner, slot.account, Vec::new());
        for slot in self.slots.iter_mut().filter(|slot| slot.is_on) {
            slot.is_owners_first = !owners.contains(&slot.handler.owner);
            owners.push(slot.handler.owner);
            if !slot.is_owners_first {
                ledger.note_second_handler(slot.account);
            }
        }
        let stays_bare = owners.is_empty() && self.tolls.loader.keeps_detour;
        self.left_by = stays_bare.then(|| ledger.account(owner, Purpose::BareDetour(self.id)));
        self.tolls.charge_change(ledger, payer, owners.len());
    }

    /// Accounts for so many `calls` of it. Its body is the host's, and costs the same hooked or not.
    pub fn call(&self, ledger: &mut Ledger, calls: u64) {
        let handlers = self.slots.iter().filter(|slot| slot.is_on);
        let first_payer = handlers.clone().next().map(|slot| slot.account).or(self.left_by);
        ledger.count_declared_calls(self.id, calls, first_payer.is_some());
        let Some(first_payer) = first_payer.filter(|_| calls > 0) else { return };
        let caller = ledger.switch_payer(first_payer);
        ledger.count_crossings(self.id, self.left_by.is_some(), calls);
        self.tolls.charge_entry(ledger, self.left_by.is_some(), calls);
        for &Slot { handler, account, is_owners_first, .. } in handlers {
            ledger.switch_payer(account);
            if is_owners_first || !self.merges_handlers {
                self.tolls.charge_handler(ledger, calls);
            }
            if is_owners_first {
                ledger.count_payers_crossings(calls);
            }
            ledger.spend(
                Nanos::from_seconds(handler.us * calls as f64 / 1e6),
                handler.garbage.times(calls),
            );
        }
        ledger.switch_payer(caller);
    }
}
