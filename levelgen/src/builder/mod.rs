//! Lays the tiles. Every biome digs its rooms and passages alike; its builder then adds the
//! biome's own features.

mod carpentry;
mod glasshouse;
mod masonry;

use crate::biome::Builder;
use crate::draft::Draft;
use crate::layout::Passage;
use crate::{Cell, Tile, TileMap, Work};

/// The rows of rock that `builder` needs on top of every room.
pub(crate) fn rows_over_rooms(builder: Builder) -> i32 {
    match builder {
        Builder::Glasshouse => glasshouse::RIDGE_HEIGHT,
        Builder::Masonry | Builder::Carpentry => 0,
    }
}

pub(crate) fn finish(draft: &mut Draft, work: &mut Work) {
    match draft.biome.builder {
        Builder::Masonry => masonry::set_corbels(draft, work),
        Builder::Glasshouse => {
            glasshouse::raise_roofs(draft, work);
            glasshouse::cut_channels(draft, work);
        }
        Builder::Carpentry => carpentry::build_stairs(draft, work),
    }
}

pub(crate) fn lay_rooms(draft: &mut Draft, work: &mut Work) {
    for placement in &draft.placements {
        let tiles = &placement.template.tiles;
        for cell in tiles.area().cells() {
            draft.level.tiles.set(placement.locate(cell), tiles.get(cell));
        }
        work.cells_laid += tiles.area().cell_count();
    }
}

pub(crate) fn dig_passages(draft: &mut Draft, work: &mut Work) {
    let tiles = &mut draft.level.tiles;
    for passage in draft.placements.iter().filter_map(|placement| placement.passage) {
        passage.opening().cells().for_each(|cell| tiles.set(cell, Tile::Air));
        work.cells_laid += passage.opening().cell_count();
        if !passage.side.is_wall() {
            hang_ladder(tiles, passage, work);
        }
    }
}

/// Covers a shaft with a hatch, and lets a ladder down to the first floor of the room below.
fn hang_ladder(tiles: &mut TileMap, shaft: Passage, work: &mut Work) {
    let mut rung = Cell::new(shaft.start.x, shaft.opening().min.y);
    for (dx, tile) in [(-1, Tile::Platform), (0, Tile::LadderTop), (1, Tile::Platform)] {
        tiles.set(rung.offset(dx, 0), tile);
        work.cells_laid += 1;
    }
    while !tiles.get(rung.offset(0, 1)).is_floor() {
        rung.y += 1;
        tiles.set(rung, Tile::Ladder);
        work.cells_laid += 1;
    }
}
