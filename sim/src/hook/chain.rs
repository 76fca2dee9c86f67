//! Adding and removing handlers, and the detour that the first one writes.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use bevy_ecs::prelude::*;

use super::crossing::{Callback, Handler, Route};
use super::{HandlerError, HookPoint, HookPoints, Original, Tolls, WhatIf};
use crate::ledger::{AccountId, Fare, Gate};
use crate::{HookId, Ledger, ModId, Notices, Purpose};

/// A handler that was added, for removing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HandlerId {
    pub(super) point: HookId,
    serial: u64,
}

/// The handlers of one point.
#[derive(Resource)]
pub(super) struct Chain<P: HookPoint> {
    pub(super) gate: Arc<Gate>,
    /// Call sites copy it, so each change goes by way of [`Self::change_fare`].
    pub(super) route: Route<P>,
    drops_handlers: bool,
    dropped_mods: Vec<ModId>,
    lifted_by: Option<ModId>,
    next_serial: u64,
}

impl<P: HookPoint> Chain<P> {
    fn change_fare(&mut self) -> &mut Fare {
        self.gate.changes.add_one();
        Arc::make_mut(&mut self.route.fare)
    }
}

/// What a mod can do to hook points.
pub trait Hooking {
    /// Makes `P` known to the ledger and to mods that hook by name.
    fn add_hook_point<P: HookPoint>(&mut self) -> &mut Self;

    /// Adds a handler to `P`, and writes its detour if it has none. The handler added last runs
    /// first, from the next crossing on. It may call the original or skip it.
    ///
    /// If it fails, that is recorded in [`Notices`] and the original runs in its place.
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

    /// Removes all of a mod's handlers and lifts the detours that this leaves bare, as if it had
    /// never been loaded.
    fn unhook_all(&mut self, owner: ModId);

    /// Lifts the detour of `P` if it has no handler, and says whether it is now without one.
    fn lift_detour<P: HookPoint>(&mut self, owner: ModId) -> bool;
}

impl Hooking for World {
    fn add_hook_point<P: HookPoint>(&mut self) -> &mut Self {
        if !self.contains_resource::<Chain<P>>() {
            let (id, gate) = self.resource_mut::<Ledger>().register_hook(P::NAME);
            let (tolls, handlers) = (*self.resource::<Tolls>(), Vec::new());
            let fare =
                Fare { id, tolls, handlers, left_by: AccountId::HOST, merges_handlers: false };
            self.insert_resource(Chain::<P> {
                gate,
                route: Route { fare: Arc::new(fare), handlers: Arc::new([]) },
                drops_handlers: false,
                dropped_mods: Vec::new(),
                lifted_by: None,
                next_serial: 0,
            });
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
        if chain.route.handlers.is_empty() && chain.gate.detoured.swap(false, Relaxed) {
            chain.lifted_by = Some(owner);
        }
        chain.route.handlers.is_empty()
    }
}

fn add<P: HookPoint>(world: &mut World, owner: ModId, callback: Callback<P>) -> HandlerId {
    let mut chain = world.resource_mut::<Chain<P>>();
    chain.next_serial += 1;
    let id = HandlerId { point: chain.route.fare.id, serial: chain.next_serial };
    if chain.drops_handlers || chain.dropped_mods.contains(&owner) {
        return id;
    }
    let (lifted_by, mut handlers) = (chain.lifted_by.take(), chain.route.handlers.to_vec());

    if let Some(lifter) = lifted_by.filter(|&lifter| lifter != owner) {
        warn_of_lifted_detour(world, P::NAME, lifter, owner);
    }
    let account = world.resource_mut::<Ledger>().account(owner, Purpose::Handlers(id.point));
    handlers.push(Handler { id, owner, account, callback });
    replace(world, handlers, owner);
    id
}

pub(super) fn remove<P: HookPoint>(world: &mut World, id: HandlerId) -> bool {
    let mut handlers = world.resource::<Chain<P>>().route.handlers.to_vec();
    let Some(index) = handlers.iter().position(|handler| handler.id == id) else { return false };
    let removed = handlers.remove(index);
    replace(world, handlers, removed.owner);
    true
}

pub(super) fn remove_all<P: HookPoint>(world: &mut World, owner: ModId) {
    let handlers = world.resource::<Chain<P>>().route.handlers.clone();
    for handler in handlers.iter().filter(|handler| handler.owner == owner) {
        remove::<P>(world, handler.id);
    }
    let chain = world.resource::<Chain<P>>();
    if world.resource::<Ledger>().owner_of(chain.route.fare.left_by) == Some(owner) {
        chain.gate.detoured.store(!chain.route.handlers.is_empty(), Relaxed);
    }
}

pub(super) fn suppose<P: HookPoint>(world: &mut World, what_if: WhatIf) {
    world.resource_mut::<Ledger>().settle_tabs();
    let mut chain = world.resource_mut::<Chain<P>>();
    match what_if {
        WhatIf::Drop => chain.drops_handlers = true,
        WhatIf::Lift => chain.change_fare().tolls.loader.keeps_detour = false,
        WhatIf::Merge => chain.change_fare().merges_handlers = true,
    }
}

pub(super) fn drop_handlers_of<P: HookPoint>(world: &mut World, owner: ModId) {
    world.resource_mut::<Chain<P>>().dropped_mods.push(owner);
}

fn replace<P: HookPoint>(world: &mut World, handlers: Vec<Handler<P>>, by: ModId) {
    let mut accounts = Vec::new();
    for (index, &Handler { owner, account, .. }) in handlers.iter().enumerate() {
        let is_first = handlers[..index].iter().all(|it| it.owner != owner);
        accounts.push((account, is_first));
        if !is_first {
            world.resource_mut::<Ledger>().note_second_handler(account);
        }
    }
    let (count, point) = (handlers.len(), world.resource::<Chain<P>>().route.fare.id);
    let mut ledger = world.resource_mut::<Ledger>();
    ledger.settle_tabs();
    let payer = ledger.account(by, Purpose::Handlers(point));
    let left_by = if count == 0 { ledger.account(by, Purpose::BareDetour(point)) } else { payer };
    let mut chain = world.resource_mut::<Chain<P>>();
    let tolls = chain.route.fare.tolls;
    chain.gate.detoured.store(count > 0 || tolls.loader.keeps_detour, Relaxed);
    chain.route.handlers = handlers.into();
    let fare = chain.change_fare();
    (fare.handlers, fare.left_by) = (accounts, left_by);
    tolls.charge_change(&mut world.resource_mut::<Ledger>(), payer, count);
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
