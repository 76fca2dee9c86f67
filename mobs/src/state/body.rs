//! A body: the box, place and speed of something in the level.

use bevy_ecs::prelude::*;
use framelab_levelgen::{Cell, Tile, TileMap};
use glam::Vec2;

use super::{CELL, Position};

/// The published jump peaks after 0.25 s. Its height is our choice: enough to clear three cells.
const JUMP_SECONDS: f32 = 0.25;
const JUMP_HEIGHT: f32 = 3.3 * CELL;
pub(crate) const JUMP_SPEED: f32 = 2.0 * JUMP_HEIGHT / JUMP_SECONDS;
pub(crate) const GRAVITY: f32 = JUMP_SPEED / JUMP_SECONDS;

/// The collision box of an entity, with its position and velocity.
#[derive(Component, Clone, Debug)]
pub struct Body {
    /// The middle of its feet.
    pub position: Position,
    /// Where its feet were before the last fixed step, in pixels. Sprites are drawn in between.
    #[doc(hidden)]
    pub previous: Vec2,
    /// In pixels a second.
    pub velocity: Vec2,
    /// 1 when it looks right, and -1 when it looks left.
    pub facing: f32,
    /// Whether the last fixed step ended on a floor.
    pub on_ground: bool,
    /// Whether gravity pulls it.
    pub falls: bool,
    /// Whether it goes down through platforms.
    pub(crate) passes_platforms: bool,
    /// The sideways speed with which overlapping enemies push it away.
    pub(crate) push: f32,
    pub(crate) shape: Shape,
}

impl Body {
    pub(crate) fn new(position: Position, shape: Shape) -> Self {
        Self {
            position,
            previous: position.pixels(),
            velocity: Vec2::ZERO,
            facing: 1.0,
            on_ground: false,
            falls: true,
            passes_platforms: false,
            push: 0.0,
            shape,
        }
    }

    /// The middle of its feet, in pixels.
    #[inline]
    pub fn feet(&self) -> Vec2 {
        self.position.pixels()
    }

    /// Puts it at `position` at rest, without interpolating its sprites from where it was.
    pub fn warp(&mut self, position: Position) {
        (self.position, self.previous, self.velocity) = (position, position.pixels(), Vec2::ZERO);
    }

    /// Whether any of its box is in a solid cell.
    #[doc(hidden)]
    pub fn is_in_wall(&self, tiles: &TileMap) -> bool {
        self.cells().any(|cell| tiles.get(cell) == Tile::Solid)
    }

    /// Every cell that its box reaches into.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rows().flat_map(|y| self.columns().map(move |x| Cell::new(x, y)))
    }

    /// Where it is drawn, `fraction` of the way through a fixed step.
    pub(crate) fn drawn_at(&self, fraction: f32) -> Vec2 {
        self.previous.lerp(self.feet(), fraction)
    }

    pub(crate) fn columns(&self) -> std::ops::RangeInclusive<i32> {
        let Position { cell, ratio } = self.position;
        let reaches_left = ratio.x < self.shape.half_width;
        let reaches_right = ratio.x > 1.0 - self.shape.half_width;
        cell.x - i32::from(reaches_left)..=cell.x + i32::from(reaches_right)
    }

    pub(crate) fn rows(&self) -> std::ops::RangeInclusive<i32> {
        let Position { cell, ratio } = self.position;
        let whole_cells = self.shape.height as i32;
        let reaches_further = ratio.y < self.shape.height - whole_cells as f32;
        cell.y - whole_cells - i32::from(reaches_further)..=cell.y
    }
}

/// A body's box in cells. The numbers are exact in binary, so that a body set against a wall
/// touches it and never overlaps it by a rounding error.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub(crate) half_width: f32,
    pub(crate) height: f32,
}

impl Shape {
    /// 13.5 by 45.75 pixels, which fits a gap of two cells.
    pub(crate) const CREATURE: Self = Self { half_width: 9.0 / 32.0, height: 61.0 / 32.0 };
    /// The box of loot, shots and props.
    pub(crate) const SMALL: Self = Self { half_width: 1.0 / 8.0, height: 1.0 / 4.0 };
}

/// Whether no solid cell lies between two points.
pub(crate) fn is_line_clear(from: Vec2, to: Vec2, tiles: &TileMap) -> bool {
    let samples = (from.distance(to) / (CELL / 2.0)).ceil();
    (1..samples as u32).all(|sample| {
        tiles.get(Position::from_pixels(from.lerp(to, sample as f32 / samples)).cell) != Tile::Solid
    })
}
