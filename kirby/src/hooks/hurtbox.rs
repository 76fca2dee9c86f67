//! Putting the hero's hurtbox on the guest's body.
//!
//! The host hangs a hurtbox from its hero's head, and the guest is much shorter. So while
//! `Level.update` runs, the hero is sunk into the floor until the box covers the guest.

use bevy_ecs::prelude::*;
use framelab_mobs::points::{
    EntitySpriteUpdate, HeroFixedUpdate, HeroPostUpdate, HeroPreUpdate, LevelUpdate,
};
use framelab_mobs::{Body, Hurtbox, Position, TheHero, run_now};
use framelab_sim::{HookPoint, Hooking, ModId};
use glam::Vec2;

use super::hero_sync;
use crate::guest::GuestInPlace;

/// The hero's real position, while he is sunk into the floor.
#[derive(Resource, Default)]
struct RealPosition(Option<Position>);

/// Adds the hero sync's handlers, and separate ones for the hurtbox.
pub(crate) fn add_around_hero_sync(world: &mut World, owner: ModId) {
    // First, so that the hurtbox's handlers run around those of the hero sync.
    hero_sync::add(world, owner, |world, hero, work| work(world, hero));
    hook_level_update(world, owner);
    hook_at_real_position::<HeroPreUpdate>(world, owner);
    hook_at_real_position::<HeroFixedUpdate>(world, owner);
    // These two run after the hero has been put back, so they never have anything to do.
    hook_at_real_position::<HeroPostUpdate>(world, owner);
    hook_at_real_position::<EntitySpriteUpdate>(world, owner);
}

/// The `late-hooks` fix: adds the hero sync's handlers, with the hurtbox's work inside them.
pub(crate) fn add_within_hero_sync(world: &mut World, owner: ModId) {
    hero_sync::add(world, owner, at_real_position);
    hook_level_update(world, owner);
}

fn hook_level_update(world: &mut World, owner: ModId) {
    world.init_resource::<RealPosition>();
    world.hook::<LevelUpdate>(owner, |world, original, ()| {
        run_now(world, move_onto_guest, ());
        original.call(world, ());
        run_now(world, put_back, ());
        Ok(())
    });
}

fn hook_at_real_position<P: HookPoint<Args = Entity, Out = ()>>(world: &mut World, owner: ModId) {
    world.hook::<P>(owner, |world, original, entity| {
        at_real_position(world, entity, &mut |world, entity| original.call(world, entity));
        Ok(())
    });
}

/// Runs `work` with the hero at his real position, which his own updates must see.
fn at_real_position(world: &mut World, entity: Entity, work: &mut dyn FnMut(&mut World, Entity)) {
    let was_moved = entity == world.resource::<TheHero>().0 && run_now(world, put_back, ());
    work(world, entity);
    if was_moved {
        run_now(world, move_onto_guest, ());
    }
}

fn move_onto_guest(
    guest: GuestInPlace,
    mut heroes: Query<(&mut Body, &Hurtbox)>,
    mut real_position: ResMut<RealPosition>,
) {
    let (Some(guest), Ok((mut body, hurtbox))) = (guest.get(), heroes.get_mut(guest.hero.0)) else {
        return;
    };
    let top_of_guest = guest.feet() - Vec2::Y * guest.body_size().y;
    let sunk = Position::from_pixels(top_of_guest + Vec2::Y * hurtbox.top);
    real_position.0 = Some(std::mem::replace(&mut body.position, sunk));
}

/// Undoes [`move_onto_guest`], and says whether the hero had been moved.
fn put_back(
    guest: GuestInPlace,
    mut bodies: Query<&mut Body>,
    mut real_position: ResMut<RealPosition>,
) -> bool {
    let Some(real) = real_position.0.take() else { return false };
    // If the host has warped him meanwhile, he stays where it put him.
    if guest.get().is_some()
        && let Ok(mut body) = bodies.get_mut(guest.hero.0)
    {
        body.position = real;
    }
    true
}
