//! A function that the game lacks. Its calls run no code, and pay the same tolls as real ones.

use bevy_ecs::prelude::World;

use super::{Tolls, WhatIf};
use crate::ledger::{AccountId, Fare};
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
}

/// A declared function, with its handlers and its detour.
pub struct DeclaredPoint {
    id: HookId,
    tolls: Tolls,
    slots: Vec<Slot>,
    merges_handlers: bool,
    /// Nothing while it has no detour.
    fare: Option<Fare>,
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
            Slot { handler, account, is_dropped: false, is_on: false }
        });
        Self { id, tolls, slots: slots.collect(), merges_handlers: false, fare: None }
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
        let (owner, payer) = (slot.handler.owner, slot.account);
        let (mut owners, mut handlers) = (Vec::new(), Vec::new());
        for slot in self.slots.iter().filter(|slot| slot.is_on) {
            let is_owners_first = !owners.contains(&slot.handler.owner);
            owners.push(slot.handler.owner);
            handlers.push((slot.account, is_owners_first));
            if !is_owners_first {
                ledger.note_second_handler(slot.account);
            }
        }
        let Self { id, tolls, merges_handlers, .. } = *self;
        let left_by = match handlers.first() {
            Some(&(first, _)) => Some(first),
            None => {
                tolls.loader.keeps_detour.then(|| ledger.account(owner, Purpose::BareDetour(id)))
            }
        };
        self.fare = left_by.map(|left_by| Fare { id, tolls, handlers, left_by, merges_handlers });
        tolls.charge_change(ledger, payer, owners.len());
    }

    /// Accounts for so many `calls` of it. Its body is the host's, and costs the same hooked or not.
    pub fn call(&self, ledger: &mut Ledger, calls: u64) {
        ledger.count_declared_calls(self.id, calls, self.fare.is_some());
        let Some(fare) = self.fare.as_ref().filter(|_| calls > 0) else { return };
        ledger.charge_fare(fare, calls);
        for &Slot { handler, account, .. } in self.slots.iter().filter(|slot| slot.is_on) {
            let caller = ledger.switch_payer(account);
            let time = Nanos::from_seconds(handler.us * calls as f64 / 1e6);
            ledger.spend(time, handler.garbage.times(calls));
            ledger.switch_payer(caller);
        }
    }
}
