//! Making the host's hero follow the guest, so that the host's camera, doors and enemies do too.

use bevy_ecs::prelude::*;
use framelab_mobs::points::{
    HeroFixedUpdate, HeroPreUpdate, HeroUpdateBodyHeight, HiddenTriggerFixedUpdate,
};
use framelab_mobs::{Body, Controller, Hurtbox, Position, run_now};
use framelab_sim::{Hooking, ModId};
use glam::Vec2;

use crate::guest::GuestInPlace;
use crate::{Guest, controls};

/// A wrapper for the hero's work in a handler. The `late-hooks` fix moves the hurtbox in it.
pub(crate) type Around = fn(&mut World, Entity, &mut dyn FnMut(&mut World, Entity));

pub(crate) fn add(world: &mut World, owner: ModId, around: Around) {
    world.hook::<HeroPreUpdate>(owner, move |world, original, hero| {
        around(world, hero, &mut |world, hero| {
            run_now(world, controls::read, ());
            run_now(world, drop_jump_presses, ());
            original.call(world, hero);
        });
        Ok(())
    });
    world.hook::<HeroFixedUpdate>(owner, move |world, original, hero| {
        around(world, hero, &mut |world, hero| {
            run_now(world, hold_still, hero);
            original.call(world, hero);
            run_now(world, follow_guest, hero);
        });
        Ok(())
    });
    world.hook::<HeroUpdateBodyHeight>(owner, |world, original, hero| {
        match (Guest::in_place(world).map(Guest::body_size), world.get_mut::<Hurtbox>(hero)) {
            (Some(size), Some(mut hurtbox)) => hurtbox.size = size,
            _ => original.call(world, hero),
        }
        Ok(())
    });
    // A floating guest is too light to set off a hidden trigger.
    world.hook::<HiddenTriggerFixedUpdate>(owner, |world, original, trigger| {
        if !world.get_resource::<Guest>().is_some_and(Guest::is_floating) {
            original.call(world, trigger);
        }
        Ok(())
    });
}

/// The jump key belongs to the guest. `rules.rs` switches off what the other keys would do.
fn drop_jump_presses(guest: Option<Res<Guest>>, mut controller: ResMut<Controller>) {
    if guest.is_some() {
        (controller.intents.jump, controller.intents.drop) = (false, false);
    }
}

/// Keeps the hero from moving. The host still runs his fixed step, for all else that it does.
fn hold_still(In(hero): In<Entity>, guest: Option<Res<Guest>>, mut bodies: Query<&mut Body>) {
    if guest.is_some()
        && let Ok(mut body) = bodies.get_mut(hero)
    {
        (body.velocity, body.falls) = (Vec2::ZERO, false);
    }
}

fn follow_guest(In(hero): In<Entity>, guest: GuestInPlace, mut bodies: Query<&mut Body>) {
    let (Some(guest), Ok(mut body)) = (guest.get(), bodies.get_mut(hero)) else { return };
    let output = guest.output();
    (body.position, body.velocity) = (Position::from_pixels(guest.feet()), guest.velocity());
    (body.facing, body.on_ground) = (output.facing().sign() as f32, output.on_ground());
}
