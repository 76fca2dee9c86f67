//! The builder of greenhouses: ridged roofs over the rooms, and water along the corridors.

use rand::RngExt;

use crate::draft::Draft;
use crate::{Area, Cell, Tile, TileMap, Work};

/// The rows that a ridge rises above the ceiling as it was authored.
pub(super) const RIDGE_HEIGHT: i32 = 3;

/// The columns from one valley of a roof to the next, before they are evened out.
const BAY_WIDTHS: std::ops::RangeInclusive<i32> = 10..=15;

/// A roof is only raised over this much air, so that no ledge gains the headroom to be stood on.
const CLEAR_ROWS: i32 = 3;

/// The shortest corridor to flood. Less water would look like a pothole.
const SHORTEST_CHANNEL: i32 = 3;

/// Cuts a row of gables into the rock that was set aside over each room.
pub(super) fn raise_roofs(draft: &mut Draft, work: &mut Work) {
    let mut random = draft.stream("roofs");
    for area in draft.level.rooms.iter().map(|room| room.area) {
        let span = area.width() - 2;
        let bays = (span / random.random_range(BAY_WIDTHS)).max(1);
        for bay in 0..bays {
            let [left, right] = [bay, bay + 1].map(|edge| area.min.x + 1 + span * edge / bays);
            for x in left..right {
                let from_valley = (x - left).min(right - 1 - x);
                let rise = ((from_valley + 1) / 2).min(RIDGE_HEIGHT);
                raise(&mut draft.level.tiles, Cell::new(x, area.min.y + RIDGE_HEIGHT), rise, work);
            }
        }
    }
}

fn raise(tiles: &mut TileMap, ceiling: Cell, rise: i32, work: &mut Work) {
    work.cells_visited += CLEAR_ROWS as u64;
    if (1..=CLEAR_ROWS).all(|dy| tiles.get(ceiling.offset(0, dy)) == Tile::Air) {
        (0..rise).for_each(|dy| tiles.set(ceiling.offset(0, -dy), Tile::Air));
        work.cells_laid += rise as u64;
    }
}

/// Sinks the floor of each corridor that has no door by a cell, and floods it.
///
/// What lies under a corridor is rock or an outer wall, so the water cannot leak.
pub(super) fn cut_channels(draft: &mut Draft, work: &mut Work) {
    for (node, placement) in draft.nodes.iter().zip(&draft.placements) {
        if let Some(corridor) = placement.passage
            && corridor.side.is_wall()
            && corridor.length >= SHORTEST_CHANNEL
            && node.door.is_none()
        {
            let area = corridor.area();
            let floor = Area::spanning(Cell::new(area.min.x, area.max.y), area.max);
            floor.cells().for_each(|cell| draft.level.tiles.set(cell, Tile::Water));
            work.cells_laid += floor.cell_count();
        }
    }
}
