//! Buys enemies with a budget that each combat tile adds to.

use rand::seq::{IndexedRandom, SliceRandom};

use super::{is_beside, spawn};
use crate::biome::Density;
use crate::nav::is_standing;
use crate::site::Site;
use crate::template::Mark;
use crate::{Area, Cell, Role, SpawnKind, Work};

/// Columns and rows round a passage that stay empty, so that nobody walks in onto an enemy.
const THRESHOLD: i32 = 2;

pub(crate) fn place(site: &mut Site, work: &mut Work) {
    let mut random = site.stream("enemies");
    let biome = site.biome.clone();
    let table = &biome.enemies;
    let mut kinds = site.stream("enemy kinds");
    let mut draw_kind =
        || table.kinds.choose_weighted(&mut kinds, |enemy| u32::from(enemy.weight)).ok();
    // What one room cannot afford is saved for in the next, so that dear kinds keep their weight.
    let mut wanted = draw_kind();
    let mut budget = 0;

    for room in 0..site.nodes.len() {
        let is_combat = site.nodes[room].role == Role::Combat;
        let guards = site.nodes[room].opens.filter(|_| is_combat);
        for (cell, _) in site.placements[room].marks().filter(|&(_, mark)| mark == Mark::Elite) {
            if let Some(enemy) = draw_kind() {
                let kind = SpawnKind::Enemy { kind: enemy.kind.clone(), elite: true, guards };
                spawn(&mut site.level, cell, kind, work);
            }
        }
        if !is_combat {
            continue;
        }

        let mut tiles = combat_tiles(site, room);
        work.cells_visited += site.free_floor[room].len() as u64;
        budget += table.budget_per_100_tiles.share(tiles.len());
        tiles.shuffle(&mut random);
        // A challenge gets one guard even if the room cannot pay for him, as long as it has a place.
        let mut owes_a_guard = guards.is_some();
        while let Some(enemy) = wanted
            && let cost = u64::from(enemy.cost) * Density::ONE
            && (cost <= budget || owes_a_guard)
            && let Some(cell) = tiles.pop()
        {
            budget = budget.saturating_sub(cost);
            owes_a_guard = false;
            tiles.retain(|&tile| !is_beside(tile, cell));
            site.free_floor[room].retain(|&tile| tile != cell);
            let kind = SpawnKind::Enemy { kind: enemy.kind.clone(), elite: false, guards };
            spawn(&mut site.level, cell, kind, work);
            wanted = draw_kind();
        }
    }
}

/// The room's free floor that has a step to take either way, and is not at a threshold.
fn combat_tiles(site: &Site, room: usize) -> Vec<Cell> {
    let links = site.level.links.iter().filter(|link| link.from == room || link.to == room);
    let thresholds: Vec<Area> =
        links.map(|link| link.area.grown(THRESHOLD + 1, THRESHOLD)).collect();
    let is_combat_tile = |cell: &Cell| {
        [-1, 1].into_iter().all(|dx| is_standing(&site.level.tiles, cell.offset(dx, 0)))
            && !thresholds.iter().any(|threshold| threshold.contains(*cell))
    };
    site.free_floor[room].iter().copied().filter(is_combat_tile).collect()
}
