//! Places enemies. Each combat tile adds to a budget, and each enemy takes its cost from it.

use rand::seq::{IndexedRandom, SliceRandom};

use super::{is_beside, spawn};
use crate::biome::Density;
use crate::draft::Draft;
use crate::nav::is_standing;
use crate::template::Mark;
use crate::{Area, Cell, Role, SpawnKind, Work};

/// Columns and rows round a passage that stay empty, so that nobody walks in onto an enemy.
const DOORWAY_MARGIN: i32 = 2;

pub(crate) fn place(draft: &mut Draft, work: &mut Work) {
    let mut random = draft.stream("enemies");
    let biome = draft.biome.clone();
    let table = &biome.enemies;
    let mut kinds = draft.stream("enemy kinds");
    let mut draw_kind =
        || table.kinds.choose_weighted(&mut kinds, |enemy| u32::from(enemy.weight)).ok();
    // What one room cannot afford is saved for in the next, so that costly kinds are not rarer
    // than their weight says.
    let mut wanted = draw_kind();
    let mut budget = 0;

    for room in 0..draft.nodes.len() {
        let is_combat = draft.nodes[room].role == Role::Combat;
        let guards = draft.nodes[room].opens.filter(|_| is_combat);
        for (cell, _) in draft.placements[room].marks().filter(|&(_, mark)| mark == Mark::Elite) {
            if let Some(enemy) = draw_kind() {
                let kind = SpawnKind::Enemy { kind: enemy.kind.clone(), elite: true, guards };
                spawn(&mut draft.level, cell, kind, work);
            }
        }
        if !is_combat {
            continue;
        }

        let mut tiles = combat_tiles(draft, room);
        work.cells_visited += draft.free_floor[room].len() as u64;
        budget += table.budget_per_100_tiles.share(tiles.len());
        tiles.shuffle(&mut random);
        // A challenge gets one guard even if the room cannot pay for him, as long as it has a place.
        let mut needs_guard = guards.is_some();
        while let Some(enemy) = wanted
            && let cost = u64::from(enemy.cost) * Density::ONE
            && (cost <= budget || needs_guard)
            && let Some(cell) = tiles.pop()
        {
            budget = budget.saturating_sub(cost);
            needs_guard = false;
            tiles.retain(|&tile| !is_beside(tile, cell));
            draft.free_floor[room].retain(|&tile| tile != cell);
            let kind = SpawnKind::Enemy { kind: enemy.kind.clone(), elite: false, guards };
            spawn(&mut draft.level, cell, kind, work);
            wanted = draw_kind();
        }
    }
}

/// The room's free floor that has floor on both sides, and is not near a doorway.
fn combat_tiles(draft: &Draft, room: usize) -> Vec<Cell> {
    let links = draft.level.links.iter().filter(|link| link.from == room || link.to == room);
    let doorways: Vec<Area> =
        links.map(|link| link.area.grown(DOORWAY_MARGIN + 1, DOORWAY_MARGIN)).collect();
    let is_combat_tile = |cell: &Cell| {
        [-1, 1].into_iter().all(|dx| is_standing(&draft.level.tiles, cell.offset(dx, 0)))
            && !doorways.iter().any(|doorway| doorway.contains(*cell))
    };
    draft.free_floor[room].iter().copied().filter(is_combat_tile).collect()
}
