//! The quickest way between two standing cells.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::moves::WADING;
use super::{Move, MoveKind, is_standing, moves_from};
use crate::{Cell, Tile, TileMap};

/// The moves that take the hero from `from` to `to`, if any do. Both must be standing cells.
///
/// `is_shut` says whether a cell is the foot of a shut door. That one cell is enough to block the
/// way, because no move leaps through a doorway.
pub fn find_path(
    tiles: &TileMap,
    from: Cell,
    to: Cell,
    is_shut: impl Fn(Cell) -> bool,
) -> Option<Vec<Move>> {
    if !is_standing(tiles, from) {
        return None;
    }
    // For each settled or queued cell: the least effort so far, and the move that ended it.
    let mut best: BTreeMap<Cell, (u32, Option<Move>)> = BTreeMap::from([(from, (0, None))]);
    let mut queue = BinaryHeap::from([Reverse((0, from))]);
    while let Some(Reverse((spent, cell))) = queue.pop() {
        if cell == to {
            let arrival = |cell| best.get(&cell).and_then(|&(_, step)| step);
            let mut path: Vec<_> =
                std::iter::successors(arrival(to), |step| arrival(step.from)).collect();
            path.reverse();
            return Some(path);
        }
        for step in moves_from(tiles, cell) {
            let total = spent + effort(tiles, step);
            if !is_shut(step.to) && best.get(&step.to).is_none_or(|&(known, _)| total < known) {
                best.insert(step.to, (total, Some(step)));
                queue.push(Reverse((total, step.to)));
            }
        }
    }
    None
}

/// Roughly the time taken, in thirds of a cell walked. Long jumps cost more, since they can be missed.
fn effort(tiles: &TileMap, step: Move) -> u32 {
    let (columns, rows) = (step.from.x.abs_diff(step.to.x), step.from.y.abs_diff(step.to.y));
    let (dry, wet) = WADING;
    let cells = match step.kind {
        MoveKind::Walk if tiles.get(step.from) == Tile::Water => return wet,
        MoveKind::Walk => 1,
        MoveKind::Fall | MoveKind::Drop => 2 + rows,
        MoveKind::Jump => 5 + 2 * columns,
        MoveKind::Climb => 1 + 2 * rows,
    };
    cells * dry
}
