//! The builder of stone prisons.

use rand::RngExt;

use crate::draft::Draft;
use crate::{Cell, Tile, TileMap, Work};

/// A corbel is a stone in a high corner. It needs this many open rows, its own included, to stay
/// above the hero's head in any jump.
const CLEAR_ROWS: i32 = 7;

/// Fills most high corners with a stone, so that halls look vaulted and no two look quite alike.
pub(super) fn set_corbels(draft: &mut Draft, work: &mut Work) {
    let mut random = draft.stream("masonry");
    let tiles = &mut draft.level.tiles;
    for room in &draft.level.rooms {
        let inside = room.area.grown(-1, -1);
        let corners: Vec<_> = inside.cells().filter(|&cell| is_high_corner(tiles, cell)).collect();
        work.cells_visited += inside.cell_count();
        for cell in corners.into_iter().filter(|_| random.random_ratio(3, 4)) {
            tiles.set(cell, Tile::Solid);
            work.cells_laid += 1;
        }
    }
}

fn is_high_corner(tiles: &TileMap, cell: Cell) -> bool {
    let is_solid = |dx, dy| tiles.get(cell.offset(dx, dy)) == Tile::Solid;
    let has_wall = |dx| (0..CLEAR_ROWS).all(|dy| is_solid(dx, dy));
    let is_clear = |dx| (0..CLEAR_ROWS).all(|dy| tiles.get(cell.offset(dx, dy)) == Tile::Air);
    is_solid(0, -1)
        && is_clear(0)
        && [-1, 1].into_iter().any(|side| has_wall(side) && is_clear(-side))
}
