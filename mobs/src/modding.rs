//! Changes that a mod may make to the level, and that take more than setting one field.

use bevy_ecs::prelude::*;
use framelab_render_soft::{Colour, Screen, Sprite};
use glam::Vec2;

use crate::combat::{Shot, fire};
use crate::level::LevelClock;
use crate::look::Figure;
use crate::{Body, CELL, Camera, Hero, Missile, Position, Team, Terrain, hero};

/// The nearest place to `pixels` that is on the level's map.
pub fn within_level(world: &World, pixels: Vec2) -> Vec2 {
    let tiles = &world.resource::<Terrain>().tiles;
    pixels.clamp(Vec2::ZERO, Vec2::new(tiles.width() as f32, tiles.height() as f32) * CELL)
}

/// Puts an entity's feet at `pixels` at once, within the level. It keeps its speed.
pub fn place(world: &mut World, entity: Entity, pixels: Vec2) {
    let position = Position::from_pixels(within_level(world, pixels));
    let Some(velocity) = world.get::<Body>(entity).map(|body| body.velocity) else { return };
    if world.get::<Hero>(entity).is_some() {
        hero::put_at(world, position);
    }
    if let Some(mut body) = world.get_mut::<Body>(entity) {
        body.warp(position);
        body.velocity = velocity;
    }
}

/// Where an entity's feet are drawn in this frame.
pub fn drawn_at(world: &World, entity: Entity) -> Option<Vec2> {
    Some(world.get::<Body>(entity)?.drawn_at(world.resource::<LevelClock>().accumulator.fraction()))
}

/// Multiplies the colours of an entity's sprites, or of one sprite.
pub fn set_tint(world: &mut World, entity: Entity, tint: Colour) {
    if let Some(mut figure) = world.get_mut::<Figure>(entity) {
        figure.tint = tint;
    } else if let Some(mut sprite) = world.get_mut::<Sprite>(entity) {
        sprite.tint = tint;
    }
}

/// Lets a missile go, which hurts every side but `team`.
pub fn shoot(
    world: &mut World,
    missile: Missile,
    team: Team,
    damage: f32,
    from: Vec2,
    velocity: Vec2,
) -> Entity {
    fire(world, Shot::new(missile, team, damage), from, velocity)
}

/// The side that let a shot go.
pub fn shooter(world: &World, shot: Entity) -> Option<Team> {
    world.get::<Shot>(shot).map(|shot| shot.team)
}

/// Puts the middle of the view at `pixels`, for this frame's picture too.
pub fn look_at(world: &mut World, pixels: Vec2) {
    world.resource_mut::<Camera>().focus = pixels;
    let corner = world.resource::<Camera>().view().min;
    world.resource_mut::<Screen>().scroll = corner.round().as_ivec2();
}
