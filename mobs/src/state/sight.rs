//! What an enemy can see of its target and of the floor ahead.

use framelab_levelgen::{Tile, TileMap};
use glam::Vec2;

use super::{Body, CELL, Position, is_line_clear};

/// Enemies look, strike and shoot from this far above their feet.
pub(crate) const CHEST_HEIGHT: f32 = 26.0;

/// An enemy's view of its target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sight {
    /// From the enemy's chest to the middle of the target's hurtbox.
    pub(crate) offset: Vec2,
    /// Whether no wall is in between.
    pub(crate) is_clear: bool,
    /// Whether there is floor to walk on, away from the target.
    pub(crate) can_retreat: bool,
}

impl Sight {
    pub(crate) fn of(target: Vec2, from: &Body, range: f32, tiles: &TileMap) -> Option<Self> {
        let chest = from.feet() - Vec2::Y * CHEST_HEIGHT;
        let offset = target - chest;
        (offset.length() <= range).then(|| Self {
            offset,
            is_clear: is_line_clear(chest, target, tiles),
            can_retreat: can_walk(from, -offset.x.signum(), tiles),
        })
    }

    /// 1 if the target is to the right, and -1 if it is to the left.
    pub(crate) fn side(&self) -> f32 {
        self.offset.x.signum()
    }

    pub(crate) fn distance(&self) -> f32 {
        self.offset.x.abs()
    }

    /// Whether the two are on about the same floor.
    pub(crate) fn is_level(&self) -> bool {
        self.offset.y.abs() < 1.5 * CELL
    }
}

/// Whether a step to `side` meets neither a wall nor a drop.
pub(crate) fn can_walk(body: &Body, side: f32, tiles: &TileMap) -> bool {
    let ahead = Position::from_pixels(body.feet() + Vec2::X * side * CELL / 2.0).cell;
    let is_open = |rows_up: i32| tiles.get(ahead.offset(0, -rows_up)) != Tile::Solid;
    is_open(0) && is_open(1) && tiles.get(ahead.offset(0, 1)).is_floor()
}
