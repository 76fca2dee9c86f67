//! Fills the laid rooms: first the spawn list, then the scenery round it.

mod coverage;
pub(crate) mod enemies;
pub(crate) mod lights;
pub(crate) mod scenery;

use rand::seq::SliceRandom;

use crate::draft::Draft;
use crate::nav::is_standing;
use crate::template::Mark;
use crate::{Cell, Level, Role, Spawn, SpawnKind, Tile, Work};

pub(crate) fn place_doors(draft: &mut Draft, work: &mut Work) {
    for (node, placement) in draft.nodes.iter().zip(&draft.placements) {
        if let (Some(lock), Some(passage)) = (node.door, placement.passage) {
            spawn(&mut draft.level, passage.door_cell(), SpawnKind::Door(lock), work);
        }
    }
}

/// Places what the rooms' authors marked.
pub(crate) fn place_marked(draft: &mut Draft, work: &mut Work) {
    for (node, placement) in draft.nodes.iter().zip(&draft.placements) {
        for (cell, mark) in placement.marks() {
            let kind = match mark {
                Mark::Entrance => {
                    draft.level.entrance = cell;
                    None
                }
                Mark::Exit => {
                    draft.level.exit = cell;
                    Some(SpawnKind::Exit)
                }
                // An elite's kind is drawn with the other enemies.
                Mark::Elite => None,
                Mark::Switch => node.opens.map(SpawnKind::Switch),
                Mark::Teleport => Some(SpawnKind::Teleport),
                Mark::Lore => Some(SpawnKind::Lore),
                Mark::Merchant => Some(SpawnKind::Merchant),
                Mark::Chest => Some(SpawnKind::Chest),
                Mark::Prop(prop) => Some(prop.into()),
            };
            if let Some(kind) = kind {
                spawn(&mut draft.level, cell, kind, work);
            }
        }
    }
}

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

/// Scatters breakables, loot and hidden triggers over the floor that is still free.
pub(crate) fn scatter_props(draft: &mut Draft, work: &mut Work) {
    let mut floor = draft.free_floor.concat();
    floor.shuffle(&mut draft.stream("props"));
    work.cells_visited += floor.len() as u64;
    let mut cells = floor.iter();
    for &(prop, density) in &draft.biome.props {
        for &cell in cells.by_ref().take(density.count(floor.len())) {
            spawn(&mut draft.level, cell, prop.into(), work);
        }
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
