//! Stopping the host from moving an enemy that the guest holds.
//!
//! These handlers are on only around a hold, since two of the three points are called for every
//! mob in the level.

use bevy_ecs::prelude::*;
use framelab_guest::Hold;
use framelab_mobs::points::{EntityUpdatePositionXY, MobCanUpdate, MobFixedUpdate};
use framelab_sim::{HandlerId, Hooking, ModId};

use crate::pairing::Pairs;

/// Holds come in bursts, so the handlers stay for this many frames after the last release.
const LINGERING_FRAMES: u32 = 30;

type TakeOff = fn(&mut World, ModId, [HandlerId; 3]);

#[derive(Resource, Clone, Copy)]
pub(crate) struct Holding {
    owner: ModId,
    take_off: TakeOff,
    handlers: Option<[HandlerId; 3]>,
    idle_frames: u32,
}

impl Holding {
    pub(crate) fn new(owner: ModId, take_off: TakeOff) -> Self {
        Self { owner, take_off, handlers: None, idle_frames: 0 }
    }
}

/// Runs in the frame event, when none of the three is being called.
pub(crate) fn hook_or_unhook(world: &mut World) {
    let mut holding = *world.resource::<Holding>();
    if world.resource::<Pairs>().holds_any() {
        holding.idle_frames = 0;
        holding.handlers.get_or_insert_with(|| hook(world, holding.owner));
    } else if let Some(handlers) = holding.handlers {
        holding.idle_frames += 1;
        if holding.idle_frames > LINGERING_FRAMES {
            (holding.take_off)(world, holding.owner, handlers);
            holding.handlers = None;
        }
    }
    *world.resource_mut() = holding;
}

fn hook(world: &mut World, owner: ModId) -> [HandlerId; 3] {
    let hold_on = |world: &World, mob| world.resource::<Pairs>().hold_on(mob);
    [
        // One in his mouth is out of the game. The others still need their sprites moved.
        world.hook::<MobCanUpdate>(owner, move |world, original, mob| {
            Ok(hold_on(world, mob) != Hold::InMouth && original.call(world, mob))
        }),
        world.hook::<MobFixedUpdate>(owner, move |world, original, mob| {
            if hold_on(world, mob) == Hold::Free {
                original.call(world, mob);
            }
            Ok(())
        }),
        // Whatever else may try to move it.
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

pub(crate) fn unhook_and_lift(world: &mut World, owner: ModId, handlers: [HandlerId; 3]) {
    unhook(world, owner, handlers);
    world.lift_detour::<MobCanUpdate>(owner);
    world.lift_detour::<MobFixedUpdate>(owner);
    world.lift_detour::<EntityUpdatePositionXY>(owner);
}
