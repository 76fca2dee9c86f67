//! A function or an event that a user declares. Its calls run no code, and pay the same tolls as real ones.

use bevy_ecs::prelude::World;

use super::WhatIf;
use crate::ledger::{AccountId, Payers};
use crate::{Bytes, HookId, Ledger, Meter, MeterKind, ModId, Nanos, Purpose};

/// The meter of a mod's calls of the game's static functions.
pub const STATIC_CALL_METER: &str = "loader.static_call";

/// A handler that is known only by what one call of it costs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DeclaredHandler {
    /// The mod that it belongs to.
    pub owner: ModId,
    /// Its own time in each call, in microseconds.
    pub us: f64,
    /// Its own garbage in each call.
    pub bytes: f64,
    /// The functions of the game that it calls in each call.
    pub game_calls: f64,
}

/// A declared handler, and whether it is hooked now.
struct Slot {
    handler: DeclaredHandler,
    account: AccountId,
    is_dropped: bool,
    is_on: bool,
    /// The calls that have reached it, for the `every` what-if.
    calls: u64,
    /// `None` if it makes no call into the game.
    game_call: Option<Meter>,
}

/// A declared function, with its handlers and its detour.
pub struct DeclaredPoint {
    slots: Vec<Slot>,
    /// `None` for an event, which is no hook and pays no toll.
    payers: Option<Payers>,
    has_detour: bool,
    keeps_detour: bool,
}

impl DeclaredPoint {
    /// The function `name`, or else an event, with all of `handlers` off.
    pub fn new(
        world: &mut World,
        name: Option<&str>,
        handlers: impl IntoIterator<Item = DeclaredHandler>,
    ) -> Self {
        let mut ledger = world.resource_mut::<Ledger>();
        let (id, keeps_detour) =
            (name.map(|it| ledger.declare_hook(it)), ledger.loader().keeps_detour);
        let slots = handlers.into_iter().map(|handler| {
            let account =
                ledger.account(handler.owner, id.map_or(Purpose::OwnWork, Purpose::Handlers));
            let game_call = (handler.game_calls > 0.0)
                .then(|| ledger.meter_of(MeterKind::Loader, STATIC_CALL_METER));
            Slot { handler, account, is_dropped: false, is_on: false, calls: 0, game_call }
        });
        Self {
            slots: slots.collect(),
            payers: id.map(Payers::new),
            has_detour: false,
            keeps_detour,
        }
    }

    /// Its place in the ledger, unless it is an event.
    pub fn id(&self) -> Option<HookId> {
        self.payers.as_ref().map(|it| it.point)
    }

    /// Applies a what-if to a function, before the first call. With `only`, it is for just that mod's handlers.
    pub fn apply_what_if(&mut self, ledger: &mut Ledger, what_if: WhatIf, only: Option<ModId>) {
        let Some(payers) = &mut self.payers else { return };
        match what_if {
            WhatIf::Drop => {
                for slot in &mut self.slots {
                    slot.is_dropped |= only.is_none_or(|only| only == slot.handler.owner);
                }
            }
            WhatIf::Lift => self.keeps_detour = false,
            WhatIf::Merge => payers.merges_handlers = true,
            WhatIf::Scale(_) | WhatIf::NoGarbage | WhatIf::Every(_) => {
                ledger.change_own_work(only, Purpose::Handlers(payers.point), what_if);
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
        let Some(payers) = &mut self.payers else { return };
        let accounts = Vec::from_iter(self.slots.iter().filter(|it| it.is_on).map(|it| it.account));
        if accounts.is_empty() && self.keeps_detour {
            changed_by = ledger.account(owner, Purpose::BareDetour(payers.point));
        }
        self.has_detour = !accounts.is_empty() || self.keeps_detour;
        ledger.change_payers(payers, &accounts, changed_by);
    }

    /// Charges `calls` calls of the function. Its body costs the same hooked or not, so only the
    /// toll and the handlers are charged.
    pub fn call(&mut self, ledger: &mut Ledger, calls: u64) {
        if calls == 0 {
            return;
        }
        if let Some(payers) = &self.payers {
            ledger.count_declared_calls(payers.point, calls, self.has_detour);
            match (self.has_detour, ledger.has_real_runtime()) {
                (false, _) => {}
                (true, true) => ledger.cross_with_no_code(payers, calls),
                (true, false) => ledger.charge_crossings(payers, calls),
            }
        }
        self.slots.iter_mut().filter(|it| it.is_on).for_each(|it| it.run(ledger, calls));
    }
}

impl Slot {
    fn run(&mut self, ledger: &mut Ledger, calls: u64) {
        let every = ledger.calls_for_each_run(self.account);
        if every == 0 {
            return;
        }
        let runs = [self.calls, self.calls + calls].map(|it| it.div_ceil(every));
        self.calls += calls;
        // Totals are rounded, so that a fraction of a byte or of a call is carried over.
        let added = |each: f64| {
            (each * runs[1] as f64).round() as u64 - (each * runs[0] as f64).round() as u64
        };
        let DeclaredHandler { us, bytes, game_calls, .. } = self.handler;
        let time = Nanos::from_seconds(us * (runs[1] - runs[0]) as f64 / 1e6);
        ledger.spend_for(self.account, time, Bytes(added(bytes)));
        if let Some(meter) = self.game_call {
            ledger.count_own_work_for(self.account, meter, added(game_calls));
        }
    }
}
