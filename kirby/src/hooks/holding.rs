//! Stopping the host from moving an enemy that the guest holds.
//!
//! These handlers are on only during a hold and just after it, since two of the three points are
//! called for every mob in the level.

use bevy_ecs::prelude::*;
use framelab_guest::Hold;
use framelab_mobs::points::{EntityUpdatePositionXY, MobCanUpdate, MobFixedUpdate};
use framelab_sim::{HandlerId, Hooking, ModId};

use crate::pairing::Pairs;

/// Holds come in bursts, so the handlers stay for this many frames after the last release.
const LINGERING_FRAMES: u32 = 30;

type Unhook = fn(&mut World, ModId, [HandlerId; 3]);

/// The handlers for holds, and how to remove them.
#[derive(Resource, Clone, Copy)]
pub(crate) struct Holding {
    owner: ModId,
    unhook: Unhook,
    handlers: Option<[HandlerId; 3]>,
    idle_frames: u32,
}

impl Holding {
    pub(crate) fn new(owner: ModId, unhook: Unhook) -> Self {
        Self { owner, unhook, handlers: None, idle_frames: 0 }
    }
}

/// Runs in the frame event, when none of the three hook points is being called.
pub(crate) fn hook_or_unhook(world: &mut World) {
    let mut holding = *world.resource::<Holding>();
    if world.resource::<Pairs>().holds_any() {
        holding.idle_frames = 0;
        holding.handlers.get_or_insert_with(|| hook(world, holding.owner));
    } else if let Some(handlers) = holding.handlers {
        holding.idle_frames += 1;
        if holding.idle_frames > LINGERING_FRAMES {
            (holding.unhook)(world, holding.owner, handlers);
            holding.handlers = None;
        }
    }
    *world.resource_mut() = holding;
}

fn hook(world: &mut World, owner: ModId) -> [HandlerId; 3] {
    let hold_on = |world: &World, mob| world.resource::<Pairs>().hold_on(mob);
    [
        // An enemy in the guest's mouth is not updated. The others still need their sprites moved.
        world.hook::<MobCanUpdate>(owner, move |world, original, mob| {
            Ok(hold_on(world, mob) != Hold::InMouth && original.call(world, mob))
        }),
        world.hook::<MobFixedUpdate>(owner, move |world, original, mob| {
            if hold_on(world, mob) == Hold::Free {
                original.call(world, mob);
            }
            Ok(())
        }),
        // This stops anything else from moving a held enemy.
        world.hook::<EntityUpdatePositionXY>(owner, move |world, original, movement| {
            if hold_on(world, movement.0) == Hold::Free {
                original.call(world, movement);
            }
            Ok(())
        }),
    ]
}

/// The real loader leaves the three detours in place, for this level and all later ones.
pub(crate) fn unhook(world: &mut World, _: ModId, handlers: [HandlerId; 3]) {
    handlers.into_iter().for_each(|handler| _ = world.unhook(handler));
}

/// The `detour` fix.
pub(crate) fn unhook_and_lift(world: &mut World, owner: ModId, handlers: [HandlerId; 3]) {
    unhook(world, owner, handlers);
    world.lift_detour::<MobCanUpdate>(owner);
    world.lift_detour::<MobFixedUpdate>(owner);
    world.lift_detour::<EntityUpdatePositionXY>(owner);
}
