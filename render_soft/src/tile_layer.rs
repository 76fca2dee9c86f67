//! A grid of tiles that is drawn in one step.

use std::sync::Arc;

use crate::{Rect, RegionId};

/// A grid of square cells, each empty or holding a region. Clones share the grid.
///
/// A region is drawn from its cell's top left corner, whatever its pivot, and cut to the cell.
#[derive(Clone, Debug)]
pub struct TileLayer {
    grid: Arc<Grid>,
    beyond: Beyond,
}

/// What lies outside the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Beyond {
    Nothing,
    Copies,
    Tile(RegionId),
}

#[derive(Debug)]
struct Grid {
    columns: i32,
    rows: i32,
    tile_size: i32,
    cells: Vec<Option<RegionId>>,
    /// A summed-area table: for each corner of the grid, the tiles above it and to its left.
    tiles_before: Vec<u32>,
}

impl TileLayer {
    /// A layer with `tile_at(column, row)` in each cell, asked row by row.
    ///
    /// # Panics
    ///
    /// If `tile_size` is not positive.
    pub fn from_fn(
        columns: i32,
        rows: i32,
        tile_size: i32,
        mut tile_at: impl FnMut(i32, i32) -> Option<RegionId>,
    ) -> Self {
        assert!(tile_size > 0, "a tile must be at least one pixel wide");
        let (columns, rows) = (columns.max(0), rows.max(0));
        let corners_across = columns as usize + 1;
        let mut cells = vec![None; columns as usize * rows as usize];
        let mut tiles_before = vec![0; corners_across * (rows as usize + 1)];
        for (row, cells) in cells.chunks_exact_mut(columns.max(1) as usize).enumerate() {
            let (above, below) = tiles_before[row * corners_across..].split_at_mut(corners_across);
            let corners = above[1..].iter().zip(&mut below[1..]);
            let mut in_this_row = 0;
            for (column, (cell, (above, below))) in cells.iter_mut().zip(corners).enumerate() {
                *cell = tile_at(column as i32, row as i32);
                in_this_row += u32::from(cell.is_some());
                *below = above + in_this_row;
            }
        }
        let grid = Grid { columns, rows, tile_size, cells, tiles_before };
        Self { grid: Arc::new(grid), beyond: Beyond::Nothing }
    }

    /// This layer, repeated without end in every direction: a backdrop.
    pub fn repeating(self) -> Self {
        let beyond = if self.grid.cells.is_empty() { Beyond::Nothing } else { Beyond::Copies };
        Self { beyond, ..self }
    }

    /// This layer, with `tile` in every cell outside its grid: the rock around a level.
    pub fn surrounded_by(self, tile: RegionId) -> Self {
        Self { beyond: Beyond::Tile(tile), ..self }
    }

    /// The side of a cell, in pixels.
    #[inline]
    pub fn tile_size(&self) -> i32 {
        self.grid.tile_size
    }

    /// The region in a cell. Cells outside the grid are empty, unless the layer repeats or is
    /// surrounded.
    #[inline]
    pub fn get(&self, mut column: i32, mut row: i32) -> Option<RegionId> {
        let Grid { columns, rows, ref cells, .. } = *self.grid;
        if !Rect::new(0, 0, columns, rows).contains(column, row) {
            (column, row) = match self.beyond {
                Beyond::Nothing => return None,
                Beyond::Copies => (column.rem_euclid(columns), row.rem_euclid(rows)),
                Beyond::Tile(tile) => return Some(tile),
            };
        }
        cells[row as usize * columns as usize + column as usize]
    }

    /// How many pixels of `view` lie in cells that hold a tile, in constant time.
    pub(crate) fn covered_pixels(&self, view: Rect) -> u64 {
        let surrounding = if let Beyond::Tile(_) = self.beyond {
            let Grid { columns, rows, tile_size, .. } = *self.grid;
            let grid = Rect::new(0, 0, columns * tile_size, rows * tile_size);
            view.area() - view.intersection(grid).map_or(0, Rect::area)
        } else {
            0
        };
        surrounding + self.pixels_in_grids(view)
    }

    fn pixels_in_grids(&self, view: Rect) -> u64 {
        let grid = &*self.grid;
        if grid.cells.is_empty() {
            return 0;
        }
        let [left, right] = [view.x, view.right()].map(|x| self.edge(x, grid.columns));
        let [top, bottom] = [view.y, view.bottom()].map(|y| self.edge(y, grid.rows));
        let corner = |x, y| grid.pixels_before(x, y);
        let mut pixels =
            corner(right, bottom) - corner(left, bottom) - corner(right, top) + corner(left, top);

        // Each seam between copies that the view crosses adds a strip as long as the grid.
        let (across, down) = (right.copy - left.copy, bottom.copy - top.copy);
        if across != 0 || down != 0 {
            let (far_x, far_y) = (grid.far_edge(grid.columns), grid.far_edge(grid.rows));
            pixels += across * (corner(far_x, bottom) - corner(far_x, top))
                + down * (corner(right, far_y) - corner(left, far_y))
                + across * down * corner(far_x, far_y);
        }
        pixels as u64
    }

    /// Locates `pixel` along an axis that is `cells` long.
    fn edge(&self, pixel: i32, cells: i32) -> Edge {
        let size = self.grid.tile_size;
        let length = cells * size;
        let repeats = self.beyond == Beyond::Copies;
        if !repeats && pixel >= length {
            return self.grid.far_edge(cells);
        }
        let (copy, pixel) = if repeats {
            (pixel.div_euclid(length), pixel.rem_euclid(length))
        } else {
            (0, pixel.max(0))
        };
        Edge { copy: copy.into(), cell: (pixel / size) as usize, inset: (pixel % size).into() }
    }
}

/// A line across the layer: in which copy of the grid, in which cell, and how far into it.
#[derive(Clone, Copy)]
struct Edge {
    copy: i64,
    cell: usize,
    inset: i64,
}

impl Grid {
    fn far_edge(&self, cells: i32) -> Edge {
        Edge { copy: 0, cell: cells as usize - 1, inset: self.tile_size.into() }
    }

    /// The covered pixels above and left of a point, within one copy of the grid. A cell is
    /// covered evenly, so interpolating between its four corners is exact.
    #[inline]
    fn pixels_before(&self, x: Edge, y: Edge) -> i64 {
        let size = i64::from(self.tile_size);
        let along = |row: usize| {
            let corners = &self.tiles_before[row * (self.columns as usize + 1) + x.cell..][..2];
            i64::from(corners[0]) * (size - x.inset) + i64::from(corners[1]) * x.inset
        };
        along(y.cell) * (size - y.inset) + along(y.cell + 1) * y.inset
    }
}
