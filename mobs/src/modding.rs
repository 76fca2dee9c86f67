//! Changes that a mod may make to the level, and that take more than setting one field.

use bevy_ecs::prelude::*;
use framelab_render_soft::{Colour, Screen, Sprite};
use glam::Vec2;

use crate::state::{
    Body, CELL, Camera, Figure, Hero, LevelClock, Missile, Position, Shot, Team, Terrain,
};
use crate::{run_now, shots};

/// The nearest place to `pixels` that is on the level's map.
pub fn within_level(world: &World, pixels: Vec2) -> Vec2 {
    let tiles = &world.resource::<Terrain>().tiles;
    pixels.clamp(Vec2::ZERO, Vec2::new(tiles.width() as f32, tiles.height() as f32) * CELL)
}

/// Puts an entity's feet at `pixels` at once, within the level. It keeps its speed.
pub fn place(world: &mut World, entity: Entity, pixels: Vec2) {
    let position = Position::from_pixels(within_level(world, pixels));
    run_now(world, warp_keeping_velocity, (entity, position));
}

fn warp_keeping_velocity(
    In((entity, position)): In<(Entity, Position)>,
    mut bodies: Query<(&mut Body, Option<&mut Hero>)>,
) {
    let Ok((mut body, hero)) = bodies.get_mut(entity) else { return };
    let velocity = body.velocity;
    match hero {
        Some(mut hero) => hero.warp(&mut body, position),
        None => body.warp(position),
    }
    body.velocity = velocity;
}

/// Where an entity's feet are drawn in this frame.
pub fn drawn_at(world: &World, entity: Entity) -> Option<Vec2> {
    Some(world.get::<Body>(entity)?.drawn_at(world.resource::<LevelClock>().drawn_fraction()))
}

/// The seconds that a step simulates. Under a variable timestep, it is that of the latest step.
pub fn step_seconds(world: &World) -> f32 {
    world.resource::<LevelClock>().step.seconds
}

/// Multiplies the colours of an entity's sprites, or of one sprite.
pub fn set_tint(world: &mut World, entity: Entity, tint: Colour) {
    if let Some(mut figure) = world.get_mut::<Figure>(entity) {
        figure.tint = tint;
    } else if let Some(mut sprite) = world.get_mut::<Sprite>(entity) {
        sprite.tint = tint;
    }
}

/// Fires a missile, which hurts every side but `team`.
pub fn shoot(
    world: &mut World,
    missile: Missile,
    team: Team,
    damage: f32,
    from: Vec2,
    velocity: Vec2,
) -> Entity {
    shots::new(Shot::new(missile, team, damage), from, velocity).spawn(world)
}

/// The side that fired a shot.
pub fn shooter(world: &World, shot: Entity) -> Option<Team> {
    world.get::<Shot>(shot).map(|shot| shot.team)
}

/// Puts the middle of the view at `pixels`, for this frame's picture too.
pub fn look_at(world: &mut World, pixels: Vec2) {
    world.resource_mut::<Camera>().focus = pixels;
    let corner = world.resource::<Camera>().view().min;
    world.resource_mut::<Screen>().scroll = corner.round().as_ivec2();
}
