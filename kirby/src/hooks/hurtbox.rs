//! Putting the hero's hurtbox on the guest's body.
//!
//! The host hangs a hurtbox from its hero's head, and the guest is much shorter. So while
//! `Level.update` runs, the hero is sunk into the floor until the box covers the guest.

use bevy_ecs::prelude::*;
use framelab_mobs::points::{
    EntitySpriteUpdate, HeroFixedUpdate, HeroPostUpdate, HeroPreUpdate, LevelUpdate,
};
use framelab_mobs::{Body, Hurtbox, Position, TheHero};
use framelab_sim::{HookPoint, Hooking, ModId};
use glam::Vec2;

use super::hero_sync;
use crate::Guest;

/// Where the hero really is, while he is moved.
#[derive(Resource, Default)]
struct RealFeet(Option<Position>);

pub(crate) fn add_own_handlers(world: &mut World, owner: ModId) {
    hook_the_level(world, owner);
    keep_on_real_feet::<HeroPreUpdate>(world, owner);
    keep_on_real_feet::<HeroFixedUpdate>(world, owner);
    // These two run after he is back, so they never find anything to do.
    keep_on_real_feet::<HeroPostUpdate>(world, owner);
    keep_on_real_feet::<EntitySpriteUpdate>(world, owner);
}

/// Adds the hero sync too, with the hurtbox's work inside its handlers.
pub(crate) fn add_within_hero_sync(world: &mut World, owner: ModId) {
    hero_sync::add(world, owner, on_real_feet);
    hook_the_level(world, owner);
}

fn hook_the_level(world: &mut World, owner: ModId) {
    world.hook::<LevelUpdate>(owner, |world, original, ()| {
        move_onto_guest(world);
        original.call(world, ());
        put_back(world);
        Ok(())
    });
}

fn keep_on_real_feet<P: HookPoint<Args = Entity, Out = ()>>(world: &mut World, owner: ModId) {
    world.hook::<P>(owner, |world, original, entity| {
        on_real_feet(world, entity, &mut |world, entity| original.call(world, entity));
        Ok(())
    });
}

/// The hero's own work must see where he really stands.
fn on_real_feet(world: &mut World, entity: Entity, work: &mut dyn FnMut(&mut World, Entity)) {
    let was_moved = entity == world.resource::<TheHero>().0 && put_back(world);
    work(world, entity);
    if was_moved {
        move_onto_guest(world);
    }
}

fn move_onto_guest(world: &mut World) {
    let Some(guest) = Guest::in_place(world) else { return };
    let top_of_guest = guest.feet() - Vec2::Y * guest.body_size().y;
    let mut hero = world.entity_mut(world.resource::<TheHero>().0);
    let Ok((mut body, hurtbox)) = hero.get_components_mut::<(&mut Body, &Hurtbox)>() else {
        return;
    };
    let sunk = Position::from_pixels(top_of_guest + Vec2::Y * hurtbox.top);
    let real = std::mem::replace(&mut body.position, sunk);
    world.get_resource_or_init::<RealFeet>().0 = Some(real);
}

/// Says whether he had been moved.
fn put_back(world: &mut World) -> bool {
    let Some(real) = world.get_resource_or_init::<RealFeet>().0.take() else { return false };
    // If the host has warped him meanwhile, where it put him is where he really is.
    if Guest::in_place(world).is_some()
        && let Some(mut body) = world.get_mut::<Body>(world.resource::<TheHero>().0)
    {
        body.position = real;
    }
    true
}
