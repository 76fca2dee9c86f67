//! Crossings that nest deeply: a handler calls into the host, which calls a hook point again.
//!
//! Ordinary play has a few handlers under way at once, and never comes here. Beyond that, each
//! crossing gets the stack that it needs, up to a limit that is the same on every machine.

use bevy_ecs::prelude::*;

use crate::ledger::AccountId;
use crate::notices::record_failure;
use crate::{Ledger, ModId};

/// With more handlers than this under way, a crossing is deep.
pub(super) const SHALLOW_HANDLERS: u64 = 16;
/// Lua stops one mod's recursion at 200 calls, so this is for mods in Rust, and for many mods together.
const MAX_DEEP_CROSSINGS: usize = 1_000;
/// The most stack that one script can use: Lua's 200 nested C calls, with their buffers.
pub(super) const SCRIPT_STACK: usize = 640 << 10;
/// Many times what a handler in Rust needs to pass a call on.
const HANDLER_STACK: usize = 4 << 10;
/// How much is added to a stack that runs low.
const STACK_SEGMENT: usize = 8 << 20;

/// The deep crossings that are under way.
#[derive(Resource, Default)]
struct DeepCrossings {
    /// The caller and the hook point of each, outermost first.
    calls: Vec<(AccountId, &'static str)>,
    /// The run ends with this frame, and a handler that calls twice at each depth must not hold it up.
    has_overflowed: bool,
}

/// Runs `work` with at least `bytes` of stack free.
#[inline]
pub(super) fn with_stack<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(bytes, bytes + STACK_SEGMENT, work)
}

/// Runs `cross`, which is `caller`'s call of `point` through `handlers` handlers. Past the limit it
/// records a failure instead, and gives `None`.
pub(super) fn cross_deeply<T>(
    world: &mut World,
    (caller, point): (AccountId, &'static str),
    handlers: usize,
    cross: impl FnOnce(&mut World) -> T,
) -> Option<T> {
    let mut deep = world.get_resource_or_init::<DeepCrossings>();
    if deep.has_overflowed {
        return None;
    } else if deep.calls.len() == MAX_DEEP_CROSSINGS {
        deep.has_overflowed = true;
        let name = recursing_mod(world).map(|it| world.resource::<Ledger>().mod_name(it));
        let culprit = name.map_or("a mod".to_owned(), |name| format!("mod `{name}`"));
        let cause =
            format!("hooked calls nest over {MAX_DEEP_CROSSINGS} deep. {ENDLESS_RECURSION}");
        record_failure(world, culprit, point, &cause);
        return None;
    }
    deep.calls.push((caller, point));
    let result = with_stack(SCRIPT_STACK + handlers * HANDLER_STACK, || cross(world));
    world.resource_mut::<DeepCrossings>().calls.pop();
    Some(result)
}

/// What to tell the author of the [`recursing_mod`].
pub const ENDLESS_RECURSION: &str = "Does a handler set off its own hook point again, with no end?";

/// The mod that has last called a hook point from inside its own call of that point, if one has.
/// When a stack runs out, this mod is at fault, whichever handler was running.
pub fn recursing_mod(world: &World) -> Option<ModId> {
    let calls = &world.get_resource::<DeepCrossings>()?.calls;
    let mut repeated = calls.iter().enumerate().rev().filter(|(at, it)| calls[..*at].contains(it));
    repeated.find_map(|(_, &(caller, _))| world.resource::<Ledger>().owner_of(caller))
}
