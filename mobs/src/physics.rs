//! Gravity, and movement against the tiles.

use bevy_ecs::prelude::*;
use framelab_levelgen::{Cell, Tile, TileMap};
use framelab_sim::{Hook, Integrator, hook_point};
use glam::Vec2;

use crate::state::{Body, CELL, GRAVITY, LevelClock, Terrain};

const FALL_SPEED: f32 = 403.0;
/// The longest sub-step of a move. It is short enough that nothing passes through a wall.
const LONGEST_MOVE: f32 = CELL / 3.0;
/// Bounds the sub-steps of a body to which a mod has given an absurd speed.
const TOP_SPEED: Vec2 = Vec2::splat(200.0 * CELL);

hook_point! {
    /// One fixed step of physics: gravity, then the move in sub-steps.
    EntityFixedUpdate = "Entity.fixedUpdate", fixed_update(Entity) -> (),
    called by "Level.update and each kind's own fixedUpdate, for whatever can move"
}

fn fixed_update(
    In(entity): In<Entity>,
    world: &mut World,
    mut update_position: Hook<EntityUpdatePositionXY>,
) {
    let clock = world.resource::<LevelClock>();
    let (seconds, integrator) = (clock.step.seconds, clock.integrator());
    let Some(mut body) = world.get_mut::<Body>(entity) else { return };
    let movement = body.begin_step(seconds, integrator);
    let sub_steps = (movement.abs().max_element() / LONGEST_MOVE).ceil().max(1.0);
    let sub_step = movement / sub_steps;
    for _ in 0..sub_steps as u32 {
        update_position.call(world, (entity, sub_step.x, sub_step.y));
    }
}

hook_point! {
    /// Moves an entity by at most a third of a cell, x before y, and stops it at the tiles.
    EntityUpdatePositionXY = "Entity.updatePositionXY", update_position((Entity, f32, f32)) -> (),
    called by "Entity.fixedUpdate, for each sub-step"
}

fn update_position(
    In((entity, dx, dy)): In<(Entity, f32, f32)>,
    mut bodies: Query<&mut Body>,
    terrain: Res<Terrain>,
) {
    let Ok(mut body) = bodies.get_mut(entity) else { return };
    let cells =
        Vec2::new(dx, dy).clamp(Vec2::splat(-LONGEST_MOVE), Vec2::splat(LONGEST_MOVE)) / CELL;
    body.move_across(cells.x, &terrain.tiles);
    if cells.y < 0.0 {
        body.move_up(cells.y, &terrain.tiles);
    } else if cells.y > 0.0 {
        body.move_down(cells.y, &terrain.tiles);
    }
}

impl Body {
    /// Applies gravity, and gives this step's move in pixels.
    fn begin_step(&mut self, seconds: f32, integrator: Integrator) -> Vec2 {
        self.previous = self.feet();
        let was_on_ground = std::mem::take(&mut self.on_ground);
        if !self.velocity.is_finite() {
            self.velocity = Vec2::ZERO;
        }
        let before = self.velocity.clamp(-TOP_SPEED, TOP_SPEED);
        self.velocity = before;
        if self.falls {
            self.velocity.y = (before.y + GRAVITY * seconds).min(FALL_SPEED);
        }
        let downwards = match integrator {
            Integrator::Exact => f32::midpoint(before.y, self.velocity.y),
            // Only a move finds the floor, so a body that stands must still press on it.
            Integrator::Euler if was_on_ground && before.y == 0.0 => self.velocity.y,
            Integrator::Euler => before.y,
        };
        Vec2::new(before.x + self.push, downwards) * seconds
    }

    fn move_across(&mut self, cells: f32, tiles: &TileMap) {
        let (side, limit) = if cells < 0.0 {
            (-1, self.shape.half_width)
        } else {
            (1, 1.0 - self.shape.half_width)
        };
        let (column, ratio) = (self.position.cell.x + side, self.position.ratio.x + cells);
        let reaches_next = if side < 0 { ratio < limit } else { ratio > limit };
        if reaches_next && self.rows().any(|y| tiles.get(Cell::new(column, y)) == Tile::Solid) {
            (self.position.ratio.x, self.velocity.x) = (limit, 0.0);
        } else {
            self.position.shift(Vec2::new(cells, 0.0));
        }
    }

    fn move_up(&mut self, cells: f32, tiles: &TileMap) {
        let top_before = *self.rows().start();
        self.position.shift(Vec2::new(0.0, cells));
        let top = *self.rows().start();
        if top < top_before && self.columns().any(|x| tiles.get(Cell::new(x, top)) == Tile::Solid) {
            let whole_cells = self.shape.height.floor();
            self.position.cell.y = top_before + whole_cells as i32;
            self.position.ratio.y = self.shape.height - whole_cells;
            self.velocity.y = self.velocity.y.max(0.0);
        }
    }

    fn move_down(&mut self, cells: f32, tiles: &TileMap) {
        let row = self.position.cell.y + 1;
        let stops = |tile: Tile| tile == Tile::Solid || (tile.is_floor() && !self.passes_platforms);
        self.on_ground = self.position.ratio.y + cells >= 1.0
            && self.columns().any(|x| stops(tiles.get(Cell::new(x, row))));
        if self.on_ground {
            (self.position.ratio.y, self.velocity.y) = (1.0, 0.0);
        } else {
            self.position.shift(Vec2::new(0.0, cells));
        }
    }
}
