//! Lays the tiles. Every biome digs its rooms and passages alike; its builder then gives them
//! their character.

mod carpentry;
mod glasshouse;
mod masonry;

use serde::Deserialize;

use crate::layout::Passage;
use crate::site::Site;
use crate::{Cell, Tile, TileMap, Work};

/// A way of finishing the terrain. It must leave the hero a way to wherever he could go.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(crate) enum Builder {
    /// Stonework, with corbels under high ceilings.
    Masonry,
    /// Ridged roofs over the rooms, and water along the corridors.
    Glasshouse,
    /// Stairs of staggered landings in the shafts.
    Carpentry,
}

impl Builder {
    /// The rows of rock that it needs on top of every room.
    pub(crate) fn rise(self) -> i32 {
        match self {
            Self::Glasshouse => glasshouse::RIDGE_HEIGHT,
            Self::Masonry | Self::Carpentry => 0,
        }
    }
}

pub(crate) fn finish(site: &mut Site, work: &mut Work) {
    match site.biome.builder {
        Builder::Masonry => masonry::set_corbels(site, work),
        Builder::Glasshouse => {
            glasshouse::raise_roofs(site, work);
            glasshouse::cut_rills(site, work);
        }
        Builder::Carpentry => carpentry::build_stairs(site, work),
    }
}

pub(crate) fn lay_rooms(site: &mut Site, work: &mut Work) {
    for placement in &site.placements {
        let tiles = &placement.template.tiles;
        for cell in tiles.area().cells() {
            site.level.tiles.set(placement.locate(cell), tiles.get(cell));
        }
        work.cells_laid += tiles.area().cell_count();
    }
}

pub(crate) fn dig_passages(site: &mut Site, work: &mut Work) {
    let tiles = &mut site.level.tiles;
    for passage in site.placements.iter().filter_map(|placement| placement.passage) {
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
