//! Which of the eight cells around a cell are rock: the key to auto-tiling.

use framelab_levelgen::{Cell, Tile, TileMap};

use crate::CELL;

/// A set of the eight cells around one, a bit each, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Neighbours(u8);

const ABOVE_LEFT: u8 = 1 << 0;
const ABOVE: u8 = 1 << 1;
const ABOVE_RIGHT: u8 = 1 << 2;
const LEFT: u8 = 1 << 3;
const RIGHT: u8 = 1 << 4;
const BELOW_LEFT: u8 = 1 << 5;
const BELOW: u8 = 1 << 6;
const BELOW_RIGHT: u8 = 1 << 7;

impl Neighbours {
    pub(super) const NONE: Self = Self(0);
    pub(super) const ALL: Self = Self(u8::MAX);

    pub(super) fn above(self) -> bool {
        self.has(ABOVE)
    }

    pub(super) fn below(self) -> bool {
        self.has(BELOW)
    }

    pub(super) fn left(self) -> bool {
        self.has(LEFT)
    }

    pub(super) fn right(self) -> bool {
        self.has(RIGHT)
    }

    /// The neighbours that are not in this set.
    pub(super) fn others(self) -> Self {
        Self(!self.0)
    }

    /// Drops each corner that a side already hides, which leaves 47 distinct sets of the 256.
    pub(super) fn nearest(self) -> Self {
        let hidden = |sides, corner| if self.has(sides) { corner } else { 0 };
        let hidden = hidden(ABOVE | LEFT, ABOVE_LEFT)
            | hidden(ABOVE | RIGHT, ABOVE_RIGHT)
            | hidden(BELOW | LEFT, BELOW_LEFT)
            | hidden(BELOW | RIGHT, BELOW_RIGHT);
        Self(self.0 & !hidden)
    }

    /// The pixels between `x`, `y` in the middle cell and the nearest cell of this set, up to
    /// [`CELL`].
    #[inline]
    pub(super) fn distance(self, x: i32, y: i32) -> i32 {
        let (right, below) = (CELL - 1 - x, CELL - 1 - y);
        // Within 7% of the true diagonal, with no square root.
        let diagonal = |a: i32, b: i32| a.max(b) + a.min(b) * 3 / 8;
        let to = |bit, distance| if self.has(bit) { distance } else { CELL };
        let sides = to(ABOVE, y).min(to(BELOW, below)).min(to(LEFT, x)).min(to(RIGHT, right));
        sides
            .min(to(ABOVE_LEFT, diagonal(x, y)))
            .min(to(ABOVE_RIGHT, diagonal(right, y)))
            .min(to(BELOW_LEFT, diagonal(x, below)))
            .min(to(BELOW_RIGHT, diagonal(right, below)))
    }

    fn has(self, any_of: u8) -> bool {
        self.0 & any_of != 0
    }
}

/// The rock around every cell of a map, worked out a row at a time.
pub(super) struct RockMap {
    columns: usize,
    rock: Vec<Neighbours>,
}

impl RockMap {
    pub(super) fn new(map: &TileMap) -> Self {
        let columns = map.width() as usize;
        let solid_row = |y| -> Vec<u8> {
            (-1..=map.width()).map(|x| u8::from(map.get(Cell::new(x, y)) == Tile::Solid)).collect()
        };
        let mut rock = Vec::with_capacity(columns * map.height() as usize);
        let (mut above, mut level) = (solid_row(-1), solid_row(0));
        for y in 0..map.height() {
            let below = solid_row(y + 1);
            let threes = above.windows(3).zip(level.windows(3)).zip(below.windows(3));
            rock.extend(threes.map(|((above, level), below)| {
                let three = |row: &[u8]| row[0] | row[1] << 1 | row[2] << 2;
                Neighbours(three(above) | level[0] << 3 | level[2] << 4 | three(below) << 5)
            }));
            (above, level) = (level, below);
        }
        Self { columns, rock }
    }

    pub(super) fn rock_around(&self, x: i32, y: i32) -> Neighbours {
        self.rock[y as usize * self.columns + x as usize]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn each_bit_names_its_neighbour_and_outside_is_rock() {
        let rock_map = RockMap::new(&TileMap::from_rows(&["#..", "..#", ".#."]));
        assert_eq!(rock_map.rock_around(1, 1), Neighbours(ABOVE_LEFT | RIGHT | BELOW));
        assert_eq!(rock_map.rock_around(0, 0).others(), Neighbours(RIGHT | BELOW | BELOW_RIGHT));
    }

    #[test]
    fn dropping_hidden_corners_leaves_47_sets_and_changes_no_distance() {
        let sets = (0..=u8::MAX).map(Neighbours);
        assert_eq!(sets.clone().map(|set| set.nearest().0).collect::<BTreeSet<_>>().len(), 47);
        for set in sets {
            for (x, y) in (0..CELL * CELL).map(|pixel| (pixel % CELL, pixel / CELL)) {
                assert_eq!(set.distance(x, y), set.nearest().distance(x, y));
            }
        }
    }
}
