//! Fills the laid rooms: first the spawn list, then the scenery round it.

mod coverage;
pub(crate) mod enemies;
pub(crate) mod fixtures;
pub(crate) mod lights;
pub(crate) mod props;
pub(crate) mod scenery;

use crate::draft::Draft;
use crate::nav::is_standing;
use crate::{Cell, Level, Role, Spawn, SpawnKind, Tile, Work};

/// Finds the floor that enemies and props may be put on, once the fixtures have been placed.
pub(crate) fn find_free_floor(draft: &mut Draft, work: &mut Work) {
    let level = &draft.level;
    let calm = draft.placements[0].calm_area(&draft.biome.plan);
    for (room, placement) in level.rooms.iter().zip(&draft.placements) {
        let inside = room.area.grown(-1, -1);
        let is_free = |&cell: &Cell| {
            is_standing(&level.tiles, cell)
                && !level.tiles.get(cell).is_ladder()
                && level.tiles.get(cell.offset(0, 1)) != Tile::LadderTop
                && !calm.is_some_and(|calm| calm.contains(cell))
                && !placement.marks().any(|(mark, _)| is_beside(mark, cell))
        };
        let mut floor = Vec::new();
        if room.role != Role::Entrance {
            floor.extend(inside.cells().filter(is_free));
            work.cells_visited += inside.cell_count();
        }
        draft.free_floor.push(floor);
    }
}

/// Whether things in these two cells would touch.
fn is_beside(a: Cell, b: Cell) -> bool {
    a.y == b.y && a.x.abs_diff(b.x) <= 1
}

fn spawn(level: &mut Level, cell: Cell, kind: SpawnKind, work: &mut Work) {
    level.spawns.push(Spawn { cell, kind });
    work.things_placed += 1;
}
