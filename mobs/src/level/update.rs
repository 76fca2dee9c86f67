//! What the level does in a frame, in order.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_ecs::system::SystemParam;
use framelab_sim::{Hook, Ledger, ProcessTime, hook_point};

use super::gate::Gate;
use super::{Class, LevelClock, LevelMeters, crowding, culling, hashing, roster};
use crate::points::*;
use crate::{combat, game, look};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (culling::wake_what_is_near, pre_update, crowding::push_apart, run_fixed_steps).chain(),
    );
    app.add_systems(
        FixedStep,
        (
            fixed_update,
            combat::find_hits,
            combat::deliver_hits,
            game::offer_hints,
            hashing::hash_step,
        )
            .chain(),
    );
    app.add_systems(
        PostUpdate,
        (
            post_update,
            sprite_update,
            look::splash,
            look::move_particles,
            roster::remove_the_departed,
        )
            .chain(),
    );
}

fn pre_update(
    world: &mut World,
    mut gate: Gate,
    mut hero: Hook<HeroPreUpdate>,
    mut other: Hook<EntityPreUpdate>,
) {
    gate.for_each_that_can_update(world, |world, entity, class| match class {
        Class::Hero => hero.call(world, entity),
        _ => other.call(world, entity),
    });
}

/// Physics and minds run 30 times a second whatever the frame rate: 0 or more times a frame.
fn run_fixed_steps(world: &mut World) {
    let (dt, meters) = (world.resource::<ProcessTime>().dt, *world.resource::<LevelMeters>());
    let mut clock = world.resource_mut::<LevelClock>();
    clock.elapsed += dt;
    for _ in 0..clock.accumulator.steps_due(dt) {
        world.resource_mut::<LevelClock>().steps += 1;
        let mut ledger = world.resource_mut::<Ledger>();
        ledger.open_span("fixed step");
        ledger.count(meters.fixed_step, 1);
        world.run_schedule(FixedStep);
        world.resource_mut::<Ledger>().close_span();
    }
}

fn fixed_update(world: &mut World, mut gate: Gate, mut of: FixedUpdates) {
    gate.for_each_that_can_update(world, |world, entity, class| match class {
        Class::Hero => of.hero.call(world, entity),
        Class::Mob => of.mob.call(world, entity),
        Class::Shot => of.shot.call(world, entity),
        Class::Loot => of.loot.call(world, entity),
        Class::Door => of.door.call(world, entity),
        Class::Fixture => of.fixture.call(world, entity),
        Class::HiddenTrigger => of.trigger.call(world, entity),
        Class::Breakable => of.plain.call(world, entity),
    });
}

fn post_update(
    world: &mut World,
    mut gate: Gate,
    mut hero: Hook<HeroPostUpdate>,
    mut other: Hook<EntityPostUpdate>,
) {
    gate.for_each_that_can_update(world, |world, entity, class| match class {
        Class::Hero => hero.call(world, entity),
        _ => other.call(world, entity),
    });
}

fn sprite_update(world: &mut World, mut gate: Gate, mut update: Hook<EntitySpriteUpdate>) {
    gate.for_each_that_can_update(world, |world, entity, _| update.call(world, entity));
}

#[derive(SystemParam)]
struct FixedUpdates<'s> {
    hero: Hook<'s, HeroFixedUpdate>,
    mob: Hook<'s, MobFixedUpdate>,
    shot: Hook<'s, ShotFixedUpdate>,
    loot: Hook<'s, LootFixedUpdate>,
    door: Hook<'s, DoorFixedUpdate>,
    fixture: Hook<'s, FixtureFixedUpdate>,
    trigger: Hook<'s, HiddenTriggerFixedUpdate>,
    plain: Hook<'s, EntityFixedUpdate>,
}

hook_point! {
    /// Culling, every preUpdate, pushing apart, and the fixed steps that are due.
    LevelUpdate = "Level.update", update(()) -> (), called by "the Level process"
}

fn update(In(()): In<()>, world: &mut World) {
    world.run_schedule(Update);
}

hook_point! {
    /// Every postUpdate, every spriteUpdate, and the removal of what has left the game.
    LevelPostUpdate = "Level.postUpdate", after_update(()) -> (), called by "the Level process"
}

fn after_update(In(()): In<()>, world: &mut World) {
    world.run_schedule(PostUpdate);
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Update;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct FixedStep;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct PostUpdate;
