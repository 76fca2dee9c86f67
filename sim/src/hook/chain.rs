//! The handlers of one hook point.

use std::sync::Arc;

use bevy_ecs::prelude::*;

use super::{HookPoint, Original};
use crate::ledger::{AccountId, HookState, Payers};
use crate::{HookId, ModId};

/// Why a handler failed.
pub type HandlerError = Box<dyn std::error::Error + Send + Sync>;

/// Identifies a handler that was added, so that it can be removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HandlerId {
    pub(super) point: HookId,
    pub(super) serial: u64,
}

pub(super) type Callback<P> = Arc<
    dyn Fn(
            &mut World,
            &mut Original<P>,
            <P as HookPoint>::Args,
        ) -> Result<<P as HookPoint>::Out, HandlerError>
        + Send
        + Sync,
>;

/// A mod's function on a hook point, and the account that pays for it.
pub(super) struct Handler<P: HookPoint> {
    pub(super) id: HandlerId,
    pub(super) owner: ModId,
    pub(super) account: AccountId,
    pub(super) callback: Callback<P>,
}

/// The handlers of the hook point `P`. Mods change this resource, and call sites copy it.
#[derive(Resource)]
pub(super) struct Chain<P: HookPoint> {
    /// Oldest first.
    pub(super) handlers: Arc<[Handler<P>]>,
    pub(super) payers: Payers,
    pub(super) state: Arc<HookState>,
    /// The state's version when this chain was last changed.
    version: u64,

    // The rest matters only when handlers are added or removed.
    pub(super) last_serial: u64,
    /// The mod that lifted the detour, until the next handler is added.
    pub(super) lifted_by: Option<ModId>,
    /// The `lift` what-if.
    pub(super) lifts_bare_detour: bool,
    /// The `drop` what-if, for all mods and for single ones.
    pub(super) drops_every_mod: bool,
    pub(super) dropped_mods: Vec<ModId>,
}

impl<P: HookPoint> Chain<P> {
    pub(super) fn new(point: HookId, state: Arc<HookState>) -> Self {
        Self {
            handlers: Arc::new([]),
            payers: Payers::new(point),
            state,
            version: 0,
            last_serial: 0,
            lifted_by: None,
            lifts_bare_detour: false,
            drops_every_mod: false,
            dropped_mods: Vec::new(),
        }
    }

    /// Whether the resource has changed since this copy was made.
    #[inline]
    pub(super) fn is_outdated(&self) -> bool {
        self.version != self.state.version.get()
    }

    /// Gives the resource for changing, and makes every call site's copy outdated.
    pub(super) fn edit(world: &mut World) -> &mut Self {
        let chain = world.resource_mut::<Self>().into_inner();
        chain.state.version.add_one();
        chain.version = chain.state.version.get();
        chain
    }
}

// Deriving these two would require `P: Clone`.
impl<P: HookPoint> Clone for Handler<P> {
    fn clone(&self) -> Self {
        Self { callback: self.callback.clone(), ..*self }
    }
}

impl<P: HookPoint> Clone for Chain<P> {
    fn clone(&self) -> Self {
        Self {
            handlers: self.handlers.clone(),
            payers: self.payers.clone(),
            state: self.state.clone(),
            dropped_mods: self.dropped_mods.clone(),
            ..*self
        }
    }
}
