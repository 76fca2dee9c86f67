//! All the moves of a map at once, for searches that visit everything.

use super::moves::{each_move, is_standing};
use crate::{Cell, TileMap};

/// The standing cells of a map, numbered in reading order, and the moves between them.
pub(crate) struct MoveGraph {
    pub(super) cells: Vec<Cell>,
    pub(super) forwards: Edges,
    pub(super) backwards: Edges,
}

/// Each cell's neighbours, in one list.
pub(super) struct Edges {
    starts: Vec<usize>,
    ends: Vec<usize>,
}

impl Edges {
    /// A counting sort, so each cell's neighbours keep the order that they have in `pairs`.
    fn new(cells: usize, pairs: impl DoubleEndedIterator<Item = (usize, usize)> + Clone) -> Self {
        let mut starts = vec![0; cells + 1];
        pairs.clone().for_each(|(from, _)| starts[from] += 1);
        (1..=cells).for_each(|cell| starts[cell] += starts[cell - 1]);
        let mut ends = vec![0; starts[cells]];
        for (from, to) in pairs.rev() {
            starts[from] -= 1;
            ends[starts[from]] = to;
        }
        Self { starts, ends }
    }

    pub(super) fn of(&self, cell: usize) -> &[usize] {
        &self.ends[self.starts[cell]..self.starts[cell + 1]]
    }

    /// The first cell that cannot be reached from cell 0.
    fn first_unreached(&self) -> Option<usize> {
        let mut reached = vec![false; self.starts.len() - 1];
        *reached.first_mut()? = true;
        let mut pending = vec![0];
        while let Some(cell) = pending.pop() {
            for &next in self.of(cell) {
                if !std::mem::replace(&mut reached[next], true) {
                    pending.push(next);
                }
            }
        }
        reached.iter().position(|reached| !reached)
    }
}

impl MoveGraph {
    pub(crate) fn of(tiles: &TileMap) -> Self {
        let cells: Vec<_> = tiles.area().cells().filter(|&cell| is_standing(tiles, cell)).collect();
        let mut pairs = Vec::new();
        for (from, &cell) in cells.iter().enumerate() {
            let first = pairs.len();
            each_move(tiles, cell, |_, to| pairs.extend(number(&cells, to).map(|to| (from, to))));
            pairs[first..].sort_unstable();
        }
        let reversed = pairs.iter().map(|&(from, to)| (to, from));
        Self {
            forwards: Edges::new(cells.len(), pairs.iter().copied()),
            backwards: Edges::new(cells.len(), reversed),
            cells,
        }
    }

    pub(super) fn number(&self, cell: Cell) -> Option<usize> {
        number(&self.cells, cell)
    }

    /// Two standing cells with no way from the first to the second, if there are any.
    pub(crate) fn unconnected_pair(&self) -> Option<(Cell, Cell)> {
        let unreached = self.forwards.first_unreached().map(|cell| (0, cell));
        let (from, to) = unreached.or_else(|| Some((self.backwards.first_unreached()?, 0)))?;
        Some((self.cells[from], self.cells[to]))
    }
}

fn number(cells: &[Cell], cell: Cell) -> Option<usize> {
    cells.binary_search_by_key(&(cell.y, cell.x), |known| (known.y, known.x)).ok()
}
