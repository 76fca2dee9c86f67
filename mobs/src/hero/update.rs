//! The hero's three updates, and whom each of them calls.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use framelab_levelgen::Tile;
use framelab_sim::{Hook, hook_point};
use glam::Vec2;

use super::{Hero, flask, poses, weapons};
use crate::points::*;
use crate::{Body, Progress, Terrain};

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
    note_footing(world, hero);
    turn(world, hero, &mut sticks);
    reach_for_ladders(world, hero, &mut sticks);
    for slot in 0..weapons::SLOTS {
        update_weapon.call(world, (hero, slot));
    }
}

fn note_footing(world: &mut World, hero: Entity) {
    /// Higher than a jump.
    const FURTHEST_ROWS: u32 = 4;
    let body = world.get::<Body>(hero).map(|body| (body.position.cell, body.on_ground));
    if let Some(((cell, on_ground), mut hero)) = body.zip(world.get_mut::<Hero>(hero)) {
        let has_moved = std::mem::replace(&mut hero.footing.x, cell.x) != cell.x;
        if on_ground || cell.y.abs_diff(hero.footing.y) > FURTHEST_ROWS {
            hero.footing.y = cell.y;
        }
        if has_moved {
            let is_wet = world.resource::<Terrain>().tiles.get(cell) == Tile::Water;
            let mut progress = world.resource_mut::<Progress>();
            progress.cells_travelled += 1;
            progress.cells_waded += u32::from(is_wet);
        }
    }
}

/// He turns at once, without waiting for a fixed step. A push that ends before that step still
/// moves him in it.
fn turn(world: &mut World, entity: Entity, sticks: &mut Hook<GetMovementSticks>) {
    let (across, _) = sticks.call(world, ());
    let Ok(mut entity) = world.get_entity_mut(entity) else { return };
    let Ok((mut hero, mut body)) = entity.get_components_mut::<(&mut Hero, &mut Body)>() else {
        return;
    };
    let is_new = std::mem::replace(&mut hero.stick_x, across) != across;
    if across != 0.0 {
        body.facing = across.signum();
        if is_new {
            hero.unseen_push = across;
        }
    }
}

/// Kept for the next fixed step, which may come after the key is up again.
fn reach_for_ladders(world: &mut World, hero: Entity, sticks: &mut Hook<GetMovementSticks>) {
    let (_, along) = sticks.call(world, ());
    if along != 0.0
        && let Some(mut hero) = world.get_mut::<Hero>(hero)
    {
        hero.reaches = along.signum();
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
    weapons::advance(world, hero);
    let can_drink = calls.flask_is_enabled.call(world, ());
    flask::drink(world, hero, can_drink);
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
    poses::choose_pose(world, hero, stick);
    base.call(world, hero);
    let (lean, _) = sticks.call(world, ());
    head_fx.call(world, (hero, lean));
}
