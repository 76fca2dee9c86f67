//! The counts of a level's rooms, enemies, scenery and so on.

use framelab_levelgen::{Area, Level, SpawnKind};
use framelab_mobs::{CELL, VIEW_SIZE};
use serde::Serialize;

/// The columns and rows that the game shows.
const VIEW: (i32, i32) = (cells(VIEW_SIZE.x), cells(VIEW_SIZE.y));

const fn cells(pixels: i32) -> i32 {
    (pixels as u32).div_ceil(CELL as u32) as i32
}

#[derive(Clone, Copy, Serialize)]
pub(super) struct Counts {
    pub(super) rooms: usize,
    pub(super) attempts: usize,
    pub(super) mobs: usize,
    pub(super) other_spawns: usize,
    pub(super) scenery: usize,
    pub(super) scenery_in_first_view: usize,
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Counts {
    pub(super) fn of(level: &Level) -> Self {
        let mobs =
            level.spawns.iter().filter(|it| matches!(it.kind, SpawnKind::Enemy { .. })).count();
        let view = Area::sized(level.entrance.offset(-VIEW.0 / 2, -VIEW.1 / 2), VIEW.0, VIEW.1);
        let in_view = level.scenery.iter().filter(|piece| piece.area().overlaps(view));
        Self {
            rooms: level.rooms.len(),
            attempts: level.attempts as usize,
            mobs,
            other_spawns: level.spawns.len() - mobs,
            scenery: level.scenery.len(),
            scenery_in_first_view: in_view.count(),
            width: level.tiles.width() as usize,
            height: level.tiles.height() as usize,
        }
    }
}
