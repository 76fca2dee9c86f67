//! The builder of towers: shafts become stairs of staggered landings, which the hero jumps up.

use rand::RngExt;

use crate::draft::Draft;
use crate::nav::JUMP_HEIGHT;
use crate::{Area, Cell, Tile, TileMap, Work};

/// Takes the ladder out of each shaft, down to the lowest landing that the shaft has room for.
pub(super) fn build_stairs(draft: &mut Draft, work: &mut Work) {
    let mut random = draft.stream("stairs");
    let passages = draft.placements.iter().filter_map(|placement| placement.passage);
    for shaft in passages.filter(|passage| !passage.side.is_wall()) {
        let hatch = Cell::new(shaft.start.x, shaft.opening().min.y);
        let flights = (shaft.opening().height() - 1) / JUMP_HEIGHT;
        let first_side = if random.random() { 1 } else { -1 };
        // The last jump needs more headroom than a room must leave over a hatch.
        let has_headroom = draft.level.tiles.get(hatch.offset(0, -JUMP_HEIGHT)) != Tile::Solid;
        if flights > 0 && has_headroom {
            build_stair(&mut draft.level.tiles, hatch, flights, first_side, work);
        }
    }
}

fn build_stair(tiles: &mut TileMap, hatch: Cell, flights: i32, mut side: i32, work: &mut Work) {
    let mut lay = |from, to, tile| {
        let area = Area::spanning(from, to);
        area.cells().for_each(|cell| tiles.set(cell, tile));
        work.cells_laid += area.cell_count();
    };
    let foot = hatch.offset(0, flights * JUMP_HEIGHT);
    lay(hatch, foot, Tile::Air);
    lay(hatch, hatch, Tile::Platform);
    // Every landing covers the middle column, so each is straight above the last.
    for flight in 1..flights {
        let landing = hatch.offset(0, flight * JUMP_HEIGHT);
        lay(landing, landing.offset(side, 0), Tile::Platform);
        side = -side;
    }
    lay(foot.offset(-1, 0), foot.offset(1, 0), Tile::Platform);
    lay(foot, foot, Tile::LadderTop);
}
