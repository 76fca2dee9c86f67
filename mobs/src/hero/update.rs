//! The hero's three updates, and the hook points and systems that each of them calls.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use framelab_sim::{Hook, hook_point};
use glam::Vec2;

use super::{flask, movement, poses, weapons};
use crate::points::*;
use crate::run_now;

hook_point! {
    /// The hero's work in each frame, before any fixed step: his footing, turning, ladders and weapons.
    HeroPreUpdate = "Hero.preUpdate", pre_update(Entity) -> (), called by "Level.update"
}

fn pre_update(
    In(hero): In<Entity>,
    world: &mut World,
    mut base: Hook<EntityPreUpdate>,
    mut sticks: Hook<GetMovementSticks>,
    mut update_weapon: Hook<UpdateWeapon>,
) {
    base.call(world, hero);
    run_now(world, movement::track_footing, hero);
    let (across, _) = sticks.call(world, ());
    run_now(world, movement::turn, (hero, across));
    let (_, along) = sticks.call(world, ());
    if along != 0.0 {
        run_now(world, movement::reach_for_ladder, (hero, along));
    }
    for slot in 0..weapons::SLOTS {
        update_weapon.call(world, (hero, slot));
    }
}

hook_point! {
    /// One fixed step of the hero: steering, physics, his hurtbox, weapons and flask.
    HeroFixedUpdate = "Hero.fixedUpdate", fixed_update(Entity) -> (), called by "Level.update"
}

#[derive(SystemParam)]
struct StepCalls<'s> {
    sticks: Hook<'s, GetMovementSticks>,
    steer: Hook<'s, HeroMove>,
    physics: Hook<'s, EntityFixedUpdate>,
    body_height: Hook<'s, HeroUpdateBodyHeight>,
    flask_is_enabled: Hook<'s, HealFlaskIsEnabled>,
}

fn fixed_update(In(hero): In<Entity>, world: &mut World, mut calls: StepCalls) {
    let (across, along) = calls.sticks.call(world, ());
    calls.steer.call(world, (hero, across, along));
    calls.physics.call(world, hero);
    calls.body_height.call(world, hero);
    run_now(world, weapons::advance_attack, hero);
    let can_drink = calls.flask_is_enabled.call(world, ());
    run_now(world, flask::drink, (hero, can_drink));
}

hook_point! {
    /// The hero's work in each frame, after every update: his pose and his flame.
    HeroPostUpdate = "Hero.postUpdate", post_update(Entity) -> (), called by "Level.postUpdate"
}

fn post_update(
    In(hero): In<Entity>,
    world: &mut World,
    mut base: Hook<EntityPostUpdate>,
    mut sticks: Hook<GetMovementSticks>,
    mut head_fx: Hook<UpdateHeadFx>,
) {
    let stick = Vec2::from(sticks.call(world, ()));
    run_now(world, poses::choose_pose, (hero, stick));
    base.call(world, hero);
    let (lean, _) = sticks.call(world, ());
    head_fx.call(world, (hero, lean));
}
