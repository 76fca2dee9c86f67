//! The part of the host's level that the guest can see.

use bytemuck::{Pod, Zeroable};

use crate::{Fixed, Vector};

/// The side of a cell, in pixels.
pub const CELL_PIXELS: i32 = 24;
/// The side of the [`Terrain`] window, in cells.
pub(crate) const TERRAIN_CELLS: usize = 16;

const CELL_RAW: i32 = CELL_PIXELS * Fixed::RAW_PER_PIXEL;

/// The column or row that holds a coordinate.
pub(crate) fn cell_of(coordinate: Fixed) -> i32 {
    coordinate.raw().div_euclid(CELL_RAW)
}

/// The left edge of a column, or the top of a row.
pub(crate) fn edge_of(cell: i32) -> Fixed {
    Fixed::from_raw(cell.saturating_mul(CELL_RAW))
}

/// What fills a cell.
#[repr(u8)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ground {
    /// Nothing.
    Air = 0,
    /// Blocks from every side.
    Solid = 1,
    /// Its top edge carries the hero, who passes through it in every other direction.
    Platform = 2,
    /// Slows the hero while his feet are in it.
    Water = 3,
}

/// A window on the level. Columns and rows are always the level's, not the window's.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Terrain {
    /// The level's column at the window's left.
    pub origin_column: i32,
    /// The level's row at the window's top.
    pub origin_row: i32,
    cells: [[u8; TERRAIN_CELLS]; TERRAIN_CELLS],
}

impl Terrain {
    /// A window of air with this top left cell.
    pub const fn new(origin_column: i32, origin_row: i32) -> Self {
        Self {
            origin_column,
            origin_row,
            cells: [[Ground::Air as u8; TERRAIN_CELLS]; TERRAIN_CELLS],
        }
    }

    /// The window centred on `position`, filled by asking `ground_at(column, row)`.
    pub fn around(position: Vector, mut ground_at: impl FnMut(i32, i32) -> Ground) -> Self {
        let half = TERRAIN_CELLS as i32 / 2;
        let mut terrain = Self::new(cell_of(position.x) - half, cell_of(position.y) - half);
        for (row, cells) in (terrain.origin_row..).zip(&mut terrain.cells) {
            for (column, cell) in (terrain.origin_column..).zip(cells) {
                *cell = ground_at(column, row) as u8;
            }
        }
        terrain
    }

    /// Fills a cell. Does nothing outside the window.
    pub fn set(&mut self, column: i32, row: i32, ground: Ground) {
        if let Some((across, down)) = self.locate(column, row) {
            self.cells[down][across] = ground as u8;
        }
    }

    /// What fills a cell. Cells outside the window, and bytes that name no ground, are solid.
    pub fn get(&self, column: i32, row: i32) -> Ground {
        const AIR: u8 = Ground::Air as u8;
        const PLATFORM: u8 = Ground::Platform as u8;
        const WATER: u8 = Ground::Water as u8;
        match self.locate(column, row).map(|(across, down)| self.cells[down][across]) {
            Some(AIR) => Ground::Air,
            Some(PLATFORM) => Ground::Platform,
            Some(WATER) => Ground::Water,
            _ => Ground::Solid,
        }
    }

    pub(crate) fn covers(&self, position: Vector) -> bool {
        self.locate(cell_of(position.x), cell_of(position.y)).is_some()
    }

    fn locate(&self, column: i32, row: i32) -> Option<(usize, usize)> {
        let index = |cell: i32, origin: i32| {
            usize::try_from(cell.checked_sub(origin)?).ok().filter(|&index| index < TERRAIN_CELLS)
        };
        Some((index(column, self.origin_column)?, index(row, self.origin_row)?))
    }
}
