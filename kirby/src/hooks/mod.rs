//! The mod's handlers, by the job that they do.

pub(crate) mod always_on;
pub(crate) mod hero_sync;
pub(crate) mod holding;
pub(crate) mod hurtbox;
pub(crate) mod outfit;
pub(crate) mod rules;

use bevy_ecs::prelude::*;
use framelab_sim::{HookPoint, Hooking, ModId};

use crate::Guest;

/// Hooks `P` to give `answer` while the guest is the hero, without asking the host.
fn answer_for_guest<P: HookPoint>(world: &mut World, owner: ModId, answer: P::Out) {
    world.hook::<P>(owner, move |world, original, args| {
        Ok(if world.contains_resource::<Guest>() { answer } else { original.call(world, args) })
    });
}

/// Hooks `P` to do `work` once the host has done its own.
fn after<P: HookPoint>(world: &mut World, owner: ModId, work: fn(&mut World)) {
    world.hook::<P>(owner, move |world, original, args| {
        let result = original.call(world, args);
        work(world);
        Ok(result)
    });
}
