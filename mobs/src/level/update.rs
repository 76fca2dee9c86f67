//! What the level does in a frame, in order.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_ecs::system::SystemParam;
use framelab_sim::{Hook, Ledger, ProcessTime, hook_point, run_schedule};

use super::can_update::UpdateLoop;
use super::{crowding, culling, hashing};
use crate::points::*;
use crate::state::{Class, FIXED_STEP_SPAN, LevelClock, LevelMeters};
use crate::{combat, look, tutorial};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (culling::wake_nearby, pre_update, crowding::push_apart, run_fixed_steps).chain(),
    );
    app.add_systems(
        FixedStep,
        (
            fixed_update,
            combat::find_hits,
            combat::deliver_hits,
            tutorial::offer_hints,
            hashing::hash_step,
        )
            .chain(),
    );
    app.add_systems(
        PostUpdate,
        (post_update, sprite_update, look::splash, look::move_particles, culling::despawn_removed)
            .chain(),
    );
}

fn pre_update(
    world: &mut World,
    mut entities: UpdateLoop,
    mut hero: Hook<HeroPreUpdate>,
    mut mob: Hook<MobPreUpdate>,
    mut other: Hook<EntityPreUpdate>,
) {
    entities.for_each_that_can_update(world, |world, entity, class| match class {
        Class::Hero => hero.call(world, entity),
        Class::Mob => mob.call(world, entity),
        _ => other.call(world, entity),
    });
}

/// Physics and minds run at the step's rate whatever the frame rate: 0 or more times a frame.
/// Under a variable timestep they run once a frame, for all of its `dt`.
fn run_fixed_steps(world: &mut World) {
    let (dt, meters) = (world.resource::<ProcessTime>().dt, *world.resource::<LevelMeters>());
    for _ in 0..world.resource_mut::<LevelClock>().steps_due(dt) {
        world.resource_mut::<LevelClock>().steps += 1;
        let mut ledger = world.resource_mut::<Ledger>();
        ledger.open_span(FIXED_STEP_SPAN);
        ledger.count(meters.fixed_step, 1);
        run_schedule(world, FixedStep);
        world.resource_mut::<Ledger>().close_span();
    }
}

fn fixed_update(world: &mut World, mut entities: UpdateLoop, mut hooks: FixedUpdates) {
    entities.for_each_that_can_update(world, |world, entity, class| match class {
        Class::Hero => hooks.hero.call(world, entity),
        Class::Mob => hooks.mob.call(world, entity),
        Class::Shot => hooks.shot.call(world, entity),
        Class::Loot => hooks.loot.call(world, entity),
        Class::Door => hooks.door.call(world, entity),
        Class::Fixture => hooks.fixture.call(world, entity),
        Class::HiddenTrigger => hooks.trigger.call(world, entity),
        Class::Breakable => hooks.plain.call(world, entity),
    });
}

fn post_update(
    world: &mut World,
    mut entities: UpdateLoop,
    mut hero: Hook<HeroPostUpdate>,
    mut mob: Hook<MobPostUpdate>,
    mut other: Hook<EntityPostUpdate>,
) {
    entities.for_each_that_can_update(world, |world, entity, class| match class {
        Class::Hero => hero.call(world, entity),
        Class::Mob => mob.call(world, entity),
        _ => other.call(world, entity),
    });
}

fn sprite_update(
    world: &mut World,
    mut entities: UpdateLoop,
    mut update: Hook<EntitySpriteUpdate>,
) {
    entities.for_each_that_can_update(world, |world, entity, _| update.call(world, entity));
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
    run_schedule(world, Update);
}

hook_point! {
    /// Every postUpdate, every spriteUpdate, and the removal of what has left the game.
    LevelPostUpdate = "Level.postUpdate", after_update(()) -> (), called by "the Level process"
}

fn after_update(In(()): In<()>, world: &mut World) {
    run_schedule(world, PostUpdate);
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Update;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct FixedStep;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct PostUpdate;
