//! Scatters the scenery, room by room.

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::coverage::{Cover, Coverage};
use crate::biome::{Anchor, SceneryTable};
use crate::draft::Draft;
use crate::random::Stream;
use crate::{Area, Cell, Scenery, Tile, TileMap, Work};

/// How many places a piece tries before another piece is drawn.
const PLACES_PER_PIECE: usize = 4;

/// How many pieces may be drawn for each that is due. A crowded room ends with fewer.
const DRAWS_PER_PIECE: usize = 4;

pub(crate) fn scatter(draft: &mut Draft, work: &mut Work) {
    let mut random = draft.stream("scenery");
    let level = &mut draft.level;
    for room in 0..level.rooms.len() {
        let coverage = Coverage::of(level, level.rooms[room].area.grown(-1, -1), work);
        let pieces = fill_room(&level.tiles, coverage, &draft.biome.scenery, &mut random, work);
        work.things_placed += pieces.len() as u64;
        level.scenery.extend(pieces);
    }
}

/// One room's pieces, from back to front: those that overlap lie over the others.
fn fill_room(
    tiles: &TileMap,
    mut coverage: Coverage,
    table: &SceneryTable,
    random: &mut Stream,
    work: &mut Work,
) -> Vec<Scenery> {
    let open: Vec<_> =
        coverage.area.cells().filter(|&cell| tiles.get(cell) != Tile::Solid).collect();
    let [floor, ceiling, surface] =
        [Anchor::Floor, Anchor::Ceiling, Anchor::Surface].map(|anchor| {
            let holds = |&cell: &Cell| is_supported(tiles, Area::around(cell, 0, 0), anchor);
            open.iter().copied().filter(holds).collect::<Vec<_>>()
        });

    let due = table.per_100_cells.count(open.len());
    let (mut back, mut front) = (Vec::new(), Vec::new());
    // A piece exactly over an identical one would be drawn and never seen.
    let mut placed = HashSet::with_capacity(due);
    for _ in 0..due * DRAWS_PER_PIECE {
        let Ok(piece) = table.pieces.choose_weighted(random, |piece| u32::from(piece.weight))
        else {
            break;
        };
        let size = (i32::from(piece.size.0), i32::from(piece.size.1));
        let (places, rise) = match piece.anchor {
            Anchor::Floor => (&floor, size.1 - 1),
            Anchor::Surface => (&surface, size.1 - 1),
            Anchor::Wall => (&open, 0),
            Anchor::Ceiling => (&ceiling, 0),
        };
        let found = (0..PLACES_PER_PIECE).find_map(|_| {
            work.cells_visited += 1;
            let area = Area::sized(places.choose(random)?.offset(0, -rise), size.0, size.1);
            let fits = coverage.allows(piece, area) && is_supported(tiles, area, piece.anchor);
            (fits && placed.insert((area.min, &piece.name))).then_some(area)
        });
        let Some(area) = found else { continue };
        let name = piece.name.clone();
        let scenery = Scenery { name, cell: area.min, size, mirrored: random.random() };
        if piece.overlaps {
            front.push(scenery);
        } else {
            coverage.cover(area, Cover::Covered);
            back.push(scenery);
        }
        if back.len() + front.len() == due {
            break;
        }
    }
    back.append(&mut front);
    back
}

fn is_supported(tiles: &TileMap, area: Area, anchor: Anchor) -> bool {
    let row = |y| (area.min.x..=area.max.x).map(move |x| tiles.get(Cell::new(x, y)));
    match anchor {
        Anchor::Floor => {
            row(area.max.y + 1).all(|tile| matches!(tile, Tile::Solid | Tile::Platform))
        }
        Anchor::Surface => row(area.max.y + 1).all(|tile| tile == Tile::Water),
        // A window that stood on the floor would look like a way through.
        Anchor::Wall => !row(area.max.y + 1).any(Tile::is_floor),
        Anchor::Ceiling => row(area.min.y - 1).all(|tile| tile == Tile::Solid),
    }
}
