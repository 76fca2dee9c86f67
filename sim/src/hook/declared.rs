//! A function that a user declares and the game lacks. Its calls run no code, and pay the same
//! tolls as real ones.

use bevy_ecs::prelude::World;

use super::WhatIf;
use crate::ledger::{AccountId, Payers};
use crate::{Bytes, HookId, Ledger, ModId, Nanos, Purpose};

/// A handler that is known only by what one call of it costs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DeclaredHandler {
    /// The mod that it belongs to.
    pub owner: ModId,
    /// Its own time in each call, in microseconds.
    pub us: f64,
    /// Its own garbage in each call.
    pub garbage: Bytes,
}

/// A declared handler, and whether it is hooked now.
struct Slot {
    handler: DeclaredHandler,
    account: AccountId,
    is_dropped: bool,
    is_on: bool,
    /// The calls that have reached it, for the `every` what-if.
    calls: u64,
}

/// A declared function, with its handlers and its detour.
pub struct DeclaredPoint {
    slots: Vec<Slot>,
    payers: Payers,
    has_detour: bool,
    keeps_detour: bool,
}

impl DeclaredPoint {
    /// The function `name`, with all of `handlers` off.
    pub fn new(
        world: &mut World,
        name: &str,
        handlers: impl IntoIterator<Item = DeclaredHandler>,
    ) -> Self {
        let mut ledger = world.resource_mut::<Ledger>();
        let (id, keeps_detour) = (ledger.declare_hook(name), ledger.loader().keeps_detour);
        let slots = handlers.into_iter().map(|handler| {
            let account = ledger.account(handler.owner, Purpose::Handlers(id));
            Slot { handler, account, is_dropped: false, is_on: false, calls: 0 }
        });
        Self { slots: slots.collect(), payers: Payers::new(id), has_detour: false, keeps_detour }
    }

    /// Its place in the ledger.
    pub fn id(&self) -> HookId {
        self.payers.point
    }

    /// Applies a what-if, before the first call. With `only`, it is for just that mod's handlers.
    pub fn apply_what_if(&mut self, ledger: &mut Ledger, what_if: WhatIf, only: Option<ModId>) {
        match what_if {
            WhatIf::Drop => {
                for slot in &mut self.slots {
                    slot.is_dropped |= only.is_none_or(|only| only == slot.handler.owner);
                }
            }
            WhatIf::Lift => self.keeps_detour = false,
            WhatIf::Merge => self.payers.merges_handlers = true,
            WhatIf::Scale(_) | WhatIf::NoGarbage | WhatIf::Every(_) => {
                ledger.change_own_work(only, Purpose::Handlers(self.payers.point), what_if);
            }
        }
    }

    /// Adds or removes the handler at `index` among those given to [`Self::new`].
    pub fn switch(&mut self, ledger: &mut Ledger, index: usize, is_on: bool) {
        let slot = &mut self.slots[index];
        if slot.is_dropped || std::mem::replace(&mut slot.is_on, is_on) == is_on {
            return;
        }
        let (owner, mut changed_by) = (slot.handler.owner, slot.account);
        let accounts: Vec<_> = self.hooked().map(|slot| slot.account).collect();
        if accounts.is_empty() && self.keeps_detour {
            changed_by = ledger.account(owner, Purpose::BareDetour(self.payers.point));
        }
        self.has_detour = !accounts.is_empty() || self.keeps_detour;
        ledger.change_payers(&mut self.payers, &accounts, changed_by);
    }

    /// Charges `calls` calls of the function. Its body costs the same hooked or not, so only the
    /// toll and the handlers are charged.
    pub fn call(&mut self, ledger: &mut Ledger, calls: u64) {
        ledger.count_declared_calls(self.payers.point, calls, self.has_detour);
        if !self.has_detour || calls == 0 {
            return;
        }
        match ledger.has_real_runtime() {
            true => ledger.cross_with_no_code(&self.payers, calls),
            false => ledger.charge_crossings(&self.payers, calls),
        }
        for Slot { handler, account, calls: seen, .. } in
            self.slots.iter_mut().filter(|it| it.is_on)
        {
            let (before, every) =
                (std::mem::replace(seen, *seen + calls), ledger.calls_for_each_run(*account));
            let runs = seen.div_ceil(every) - before.div_ceil(every);
            let time = Nanos::from_seconds(handler.us * runs as f64 / 1e6);
            ledger.spend_for(*account, time, handler.garbage.times(runs));
        }
    }

    fn hooked(&self) -> impl Iterator<Item = &Slot> {
        self.slots.iter().filter(|slot| slot.is_on)
    }
}
