//! Places in the grid, and rectangles of them.

use std::fmt;

/// A place in the grid. `x` grows to the right and `y` grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell `dx` columns and `dy` rows away.
    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "column {}, row {}", self.x, self.y)
    }
}

/// A rectangle of cells. Both corners are inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// The top left cell.
    pub min: Cell,
    /// The bottom right cell.
    pub max: Cell,
}

impl Area {
    /// The area of `width` columns and `height` rows whose top left cell is `min`.
    pub const fn sized(min: Cell, width: i32, height: i32) -> Self {
        Self { min, max: min.offset(width - 1, height - 1) }
    }

    /// The cells within `columns` and `rows` of `centre`.
    pub const fn around(centre: Cell, columns: i32, rows: i32) -> Self {
        Self::sized(centre, 1, 1).grown(columns, rows)
    }

    /// The number of columns.
    pub const fn width(self) -> i32 {
        self.max.x - self.min.x + 1
    }

    /// The number of rows.
    pub const fn height(self) -> i32 {
        self.max.y - self.min.y + 1
    }

    /// Whether `cell` is inside.
    pub const fn contains(self, cell: Cell) -> bool {
        self.overlaps(Self::sized(cell, 1, 1))
    }

    /// Whether the two share a cell.
    pub const fn overlaps(self, other: Self) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && self.min.y <= other.max.y
            && other.min.y <= self.max.y
    }

    /// Its cells, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.min.y..=self.max.y)
            .flat_map(move |y| (self.min.x..=self.max.x).map(move |x| Cell::new(x, y)))
    }

    pub(crate) fn cell_count(self) -> u64 {
        self.width().max(0) as u64 * self.height().max(0) as u64
    }

    /// The smallest area that holds both cells.
    pub(crate) fn spanning(a: Cell, b: Cell) -> Self {
        Self::sized(a, 1, 1).union(Self::sized(b, 1, 1))
    }

    /// The area with `columns` and `rows` more on each side.
    pub const fn grown(self, columns: i32, rows: i32) -> Self {
        Self { min: self.min.offset(-columns, -rows), max: self.max.offset(columns, rows) }
    }

    /// The smallest area that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Cell::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Cell::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }
}
