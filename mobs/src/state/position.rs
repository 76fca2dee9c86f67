//! A place in the level.

use framelab_levelgen::Cell;
use glam::Vec2;

/// The side of a cell, in pixels.
pub const CELL: f32 = framelab_art::CELL as f32;

/// A cell, and a ratio from 0 to 1 within it on each axis. It is as precise in the level's far
/// corner as in its near one, and a collision is a question about the next cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    /// The cell.
    pub cell: Cell,
    /// `x` is below 1. `y` is above 0, so that feet on a floor are in the cell over it.
    pub ratio: Vec2,
}

impl Position {
    /// The middle of the bottom edge of `cell`.
    #[doc(hidden)]
    pub fn standing_in(cell: Cell) -> Self {
        Self { cell, ratio: Vec2::new(0.5, 1.0) }
    }

    /// The place at these pixels.
    pub fn from_pixels(pixels: Vec2) -> Self {
        let cells = pixels / CELL;
        let cell = Cell::new(cells.x.floor() as i32, (cells.y.ceil() - 1.0) as i32);
        Self { cell, ratio: (pixels - corner(cell)) / CELL }
    }

    /// The position in pixels.
    #[inline]
    pub fn pixels(self) -> Vec2 {
        corner(self.cell) + self.ratio * CELL
    }

    /// Moves by less than a cell on each axis.
    pub(crate) fn shift(&mut self, cells: Vec2) {
        self.ratio += cells;
        // Both tests are made on each axis, since adding 1 to a tiny ratio rounds to exactly 1.
        if self.ratio.x < 0.0 {
            (self.cell.x, self.ratio.x) = (self.cell.x - 1, self.ratio.x + 1.0);
        }
        if self.ratio.x >= 1.0 {
            (self.cell.x, self.ratio.x) = (self.cell.x + 1, self.ratio.x - 1.0);
        }
        if self.ratio.y > 1.0 {
            (self.cell.y, self.ratio.y) = (self.cell.y + 1, self.ratio.y - 1.0);
        }
        if self.ratio.y <= 0.0 {
            (self.cell.y, self.ratio.y) = (self.cell.y - 1, self.ratio.y + 1.0);
        }
    }
}

#[inline]
fn corner(cell: Cell) -> Vec2 {
    Vec2::new(cell.x as f32, cell.y as f32) * CELL
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn feet_on_a_floor_are_in_the_cell_over_it() {
        let standing = Position::standing_in(Cell::new(3, 7));
        assert_eq!(standing.pixels(), Vec2::new(84.0, 192.0));
        assert_eq!(Position::from_pixels(standing.pixels()), standing);
    }
}
