//! Making the host's hero follow the guest, so that the host's camera, doors and enemies do too.

use bevy_ecs::prelude::*;
use framelab_mobs::points::{
    HeroFixedUpdate, HeroPreUpdate, HeroUpdateBodyHeight, HiddenTriggerFixedUpdate,
};
use framelab_mobs::{Body, Controller, Hurtbox, Position};
use framelab_sim::{Hooking, ModId};
use glam::Vec2;

use crate::{Guest, controls};

/// Runs some of the hero's work, with whatever else a build wants done around it.
pub(crate) type Around = fn(&mut World, Entity, &mut dyn FnMut(&mut World, Entity));

pub(crate) fn add(world: &mut World, owner: ModId, around: Around) {
    world.hook::<HeroPreUpdate>(owner, move |world, original, hero| {
        around(world, hero, &mut |world, hero| {
            take_the_controls(world);
            original.call(world, hero);
        });
        Ok(())
    });
    world.hook::<HeroFixedUpdate>(owner, move |world, original, hero| {
        around(world, hero, &mut |world, hero| {
            hold_still(world, hero);
            original.call(world, hero);
            follow_the_guest(world, hero);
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
    // Puffed up, he is too light to be noticed.
    world.hook::<HiddenTriggerFixedUpdate>(owner, |world, original, trigger| {
        if !world.get_resource::<Guest>().is_some_and(Guest::is_floating) {
            original.call(world, trigger);
        }
        Ok(())
    });
}

/// The jump key is the guest's. The rules see to the others.
fn take_the_controls(world: &mut World) {
    controls::read(world);
    if world.contains_resource::<Guest>() {
        let intents = &mut world.resource_mut::<Controller>().intents;
        (intents.jump, intents.drop) = (false, false);
    }
}

/// The host still runs its hero's step, for all that is in it besides moving.
fn hold_still(world: &mut World, hero: Entity) {
    if world.contains_resource::<Guest>()
        && let Some(mut body) = world.get_mut::<Body>(hero)
    {
        (body.velocity, body.falls) = (Vec2::ZERO, false);
    }
}

fn follow_the_guest(world: &mut World, hero: Entity) {
    let Some(guest) = Guest::in_place(world) else { return };
    let (feet, velocity, output) = (guest.feet(), guest.velocity(), *guest.output());
    if let Some(mut body) = world.get_mut::<Body>(hero) {
        (body.position, body.velocity) = (Position::from_pixels(feet), velocity);
        (body.facing, body.on_ground) = (output.facing().sign() as f32, output.on_ground());
    }
}
