//! Adding and removing handlers, and the detour that the first handler writes.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bevy_ecs::prelude::*;

use super::chain::{Callback, Chain, Handler};
use super::{HandlerError, HandlerId, HookPoint, HookPoints, Original, WhatIf};
use crate::{Ledger, ModId, Notices, Purpose};

/// What a mod can do to hook points.
pub trait Hooking {
    /// Makes `P` known to the ledger and to mods that hook by name.
    #[doc(hidden)]
    fn add_hook_point<P: HookPoint>(&mut self) -> &mut Self;

    /// Adds a handler to `P`, and writes its detour if it has none. The handler added last runs
    /// first, from the next call on. It may call the original or skip it.
    ///
    /// If the handler fails, the original runs in its place, and the run ends after that frame.
    fn hook<P: HookPoint>(
        &mut self,
        owner: ModId,
        handler: impl Fn(&mut World, &mut Original<P>, P::Args) -> Result<P::Out, HandlerError>
        + Send
        + Sync
        + 'static,
    ) -> HandlerId;

    /// Removes a handler, and says whether it was there. The loader may keep the detour.
    fn unhook(&mut self, handler: HandlerId) -> bool;

    /// Removes all of a mod's handlers and lifts the detours that this leaves bare, as if the mod
    /// had never been loaded.
    #[doc(hidden)]
    fn unhook_all(&mut self, owner: ModId);

    /// Lifts the detour of `P` if it has no handler, and says whether `P` now has no detour.
    fn lift_detour<P: HookPoint>(&mut self, owner: ModId) -> bool;
}

impl Hooking for World {
    fn add_hook_point<P: HookPoint>(&mut self) -> &mut Self {
        if !self.contains_resource::<Chain<P>>() {
            let (id, state) = self.resource_mut::<Ledger>().register_hook(P::NAME);
            self.insert_resource(Chain::<P>::new(id, state));
            self.resource_mut::<HookPoints>().register::<P>(id);
        }
        self
    }

    fn hook<P: HookPoint>(
        &mut self,
        owner: ModId,
        handler: impl Fn(&mut World, &mut Original<P>, P::Args) -> Result<P::Out, HandlerError>
        + Send
        + Sync
        + 'static,
    ) -> HandlerId {
        add::<P>(self.add_hook_point::<P>(), owner, Arc::new(handler))
    }

    fn unhook(&mut self, handler: HandlerId) -> bool {
        self.resource::<HookPoints>().remover(handler.point).is_some_and(|it| it(self, handler))
    }

    fn unhook_all(&mut self, owner: ModId) {
        for point in self.resource::<HookPoints>().all().to_vec() {
            (point.remove_all)(self, owner);
        }
    }

    fn lift_detour<P: HookPoint>(&mut self, owner: ModId) -> bool {
        let mut chain = self.add_hook_point::<P>().resource_mut::<Chain<P>>();
        if chain.handlers.is_empty() && chain.state.has_detour() {
            chain.state.set_detour(false);
            chain.lifted_by = Some(owner);
        }
        chain.handlers.is_empty()
    }
}

fn add<P: HookPoint>(world: &mut World, owner: ModId, callback: Callback<P>) -> HandlerId {
    let mut chain = world.resource_mut::<Chain<P>>();
    chain.last_serial += 1;
    let id = HandlerId { point: chain.payers.point, serial: chain.last_serial };
    if chain.drops_every_mod || chain.dropped_mods.contains(&owner) {
        return id;
    }
    let (lifted_by, mut handlers) = (chain.lifted_by.take(), chain.handlers.to_vec());

    if let Some(lifter) = lifted_by.filter(|&lifter| lifter != owner) {
        warn_of_lifted_detour(world, P::NAME, lifter, owner);
    }
    let account = world.resource_mut::<Ledger>().account(owner, Purpose::Handlers(id.point));
    let callback = match world.resource::<Ledger>().calls_for_each_run(account) {
        1 => callback,
        calls => on_one_call_in(calls, callback),
    };
    handlers.push(Handler { id, owner, account, callback });
    set_handlers(world, handlers, owner);
    id
}

/// The `every` what-if: a handler that runs `callback` on the first of each `calls`, and passes the rest on.
fn on_one_call_in<P: HookPoint>(calls: u64, callback: Callback<P>) -> Callback<P> {
    let seen = AtomicU64::new(0);
    Arc::new(move |world, original, args| match seen.fetch_add(1, Relaxed).is_multiple_of(calls) {
        true => callback(world, original, args),
        false => Ok(original.call(world, args)),
    })
}

pub(super) fn remove<P: HookPoint>(world: &mut World, id: HandlerId) -> bool {
    let mut handlers = world.resource::<Chain<P>>().handlers.to_vec();
    let Some(index) = handlers.iter().position(|handler| handler.id == id) else { return false };
    let removed = handlers.remove(index);
    set_handlers(world, handlers, removed.owner);
    true
}

pub(super) fn remove_all<P: HookPoint>(world: &mut World, owner: ModId) {
    let handlers = world.resource::<Chain<P>>().handlers.clone();
    for handler in handlers.iter().filter(|handler| handler.owner == owner) {
        remove::<P>(world, handler.id);
    }
    // A bare detour that another mod left is not this mod's to lift.
    let chain = world.resource::<Chain<P>>();
    if world.resource::<Ledger>().owner_of(chain.payers.changed_by) == Some(owner) {
        chain.state.set_detour(!chain.handlers.is_empty());
    }
}

fn set_handlers<P: HookPoint>(world: &mut World, handlers: Vec<Handler<P>>, changed_by: ModId) {
    let mut payers = world.resource::<Chain<P>>().payers.clone();
    let mut ledger = world.resource_mut::<Ledger>();
    let purpose = if handlers.is_empty() { Purpose::BareDetour } else { Purpose::Handlers };
    let changed_by = ledger.account(changed_by, purpose(payers.point));
    let accounts: Vec<_> = handlers.iter().map(|handler| handler.account).collect();
    ledger.change_payers(&mut payers, &accounts, changed_by);
    let keeps_detour = ledger.loader().keeps_detour;

    let chain = Chain::<P>::edit(world);
    chain.state.set_detour(!handlers.is_empty() || (keeps_detour && !chain.lifts_bare_detour));
    (chain.handlers, chain.payers) = (handlers.into(), payers);
}

pub(super) fn apply_what_if<P: HookPoint>(world: &mut World, what_if: WhatIf, only: Option<ModId>) {
    let chain = Chain::<P>::edit(world);
    match (what_if, only) {
        (WhatIf::Drop, None) => chain.drops_every_mod = true,
        (WhatIf::Drop, Some(owner)) => chain.dropped_mods.push(owner),
        (WhatIf::Lift, _) => chain.lifts_bare_detour = true,
        (WhatIf::Merge, _) => chain.payers.merges_handlers = true,
        (WhatIf::Scale(_) | WhatIf::NoGarbage | WhatIf::Every(_), _) => {
            let purpose = Purpose::Handlers(chain.payers.point);
            world.resource_mut::<Ledger>().change_own_work(only, purpose, what_if);
        }
    }
}

fn warn_of_lifted_detour(world: &mut World, point: &str, lifter: ModId, adder: ModId) {
    let ledger = world.resource::<Ledger>();
    let (lifter, adder) = (ledger.mod_name(lifter), ledger.mod_name(adder));
    let warning = format!(
        "`{adder}` hooked {point} while `{lifter}` had lifted its detour. framelab wrote the \
         detour again; the real loader would silently never call that handler"
    );
    world.resource_mut::<Notices>().warn(warning);
}
