//! Hook points by name, for mods that do not have their Rust types.

use std::sync::Arc;

use bevy_ecs::prelude::*;

use super::hooking::{apply_what_if, remove, remove_all};
use super::nesting::{SCRIPT_STACK, with_stack};
use super::{HandlerError, HandlerId, HookPoint, Hooking, Values, WhatIf, Wire};
use crate::{HookId, ModId, UnknownName};

/// The original, as an untyped handler calls it. It refuses arguments of the wrong types.
type UntypedOriginal<'a> = &'a mut dyn FnMut(&mut World, Values) -> Result<Values, HandlerError>;
type UntypedHandler =
    Arc<dyn Fn(&mut World, UntypedOriginal, Values) -> Result<Values, HandlerError> + Send + Sync>;
type Remover = fn(&mut World, HandlerId) -> bool;

/// A hook point's description, and the means to hook it without knowing its Rust type.
#[derive(Clone, Copy, Debug)]
pub struct PointInfo {
    /// The name that mods hook it by.
    pub name: &'static str,
    /// What the point does.
    pub about: &'static str,
    /// Who calls it.
    pub callers: &'static str,
    /// The types of its arguments.
    pub arguments: &'static [&'static str],
    /// The types of its results.
    pub results: &'static [&'static str],
    id: HookId,
    add: fn(&mut World, ModId, UntypedHandler) -> HandlerId,
    remove: Remover,
    lift: fn(&mut World, ModId) -> bool,
    pub(super) remove_all: fn(&mut World, ModId),
    apply_what_if: fn(&mut World, WhatIf, Option<ModId>),
}

impl PointInfo {
    /// Applies a what-if to this point's handlers: those of `only`, or else all. Call it before any mod
    /// is loaded.
    pub fn apply_what_if(&self, world: &mut World, what_if: WhatIf, only: Option<ModId>) {
        (self.apply_what_if)(world, what_if, only);
    }

    /// Does what [`Hooking::lift_detour`] does, for this point.
    pub fn lift(&self, world: &mut World, owner: ModId) -> bool {
        (self.lift)(world, owner)
    }

    /// Adds a handler that sees untyped values, and is otherwise like any other.
    pub fn hook(
        &self,
        world: &mut World,
        owner: ModId,
        handler: impl Fn(&mut World, UntypedOriginal, Values) -> Result<Values, HandlerError>
        + Send
        + Sync
        + 'static,
    ) -> HandlerId {
        (self.add)(world, owner, Arc::new(handler))
    }
}

/// Every hook point of the game.
#[derive(Resource, Debug, Default)]
pub struct HookPoints(Vec<PointInfo>);

impl HookPoints {
    /// Every point, in the order of registration.
    pub fn all(&self) -> &[PointInfo] {
        &self.0
    }

    /// The point called `name`.
    pub fn named(&self, name: &str) -> Result<PointInfo, UnknownName> {
        UnknownName::choose("hook point", name, self.0.iter().map(|point| (point.name, *point)))
    }

    pub(super) fn register<P: HookPoint>(&mut self, id: HookId) {
        self.0.push(PointInfo {
            name: P::NAME,
            about: P::ABOUT,
            callers: P::CALLERS,
            arguments: P::Args::TYPES,
            results: P::Out::TYPES,
            id,
            add: add_untyped::<P>,
            remove: remove::<P>,
            lift: World::lift_detour::<P>,
            remove_all: remove_all::<P>,
            apply_what_if: apply_what_if::<P>,
        });
    }

    pub(super) fn remover(&self, id: HookId) -> Option<Remover> {
        self.0.iter().find(|point| point.id == id).map(|point| point.remove)
    }
}

fn add_untyped<P: HookPoint>(
    world: &mut World,
    owner: ModId,
    handler: UntypedHandler,
) -> HandlerId {
    world.hook::<P>(owner, move |world, original, args| {
        let mut original = |world: &mut World, values: Values| {
            Ok(original.call(world, typed(values, P::NAME, "takes")?).to_values())
        };
        let results = with_stack(SCRIPT_STACK, || handler(world, &mut original, args.to_values()));
        typed(results?, P::NAME, "returns")
    })
}

fn typed<T: Wire>(values: Values, point: &str, verb: &str) -> Result<T, HandlerError> {
    T::from_values(values).ok_or_else(|| format!("{point} {verb} ({})", T::TYPES.join(", ")).into())
}
