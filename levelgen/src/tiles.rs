//! The terrain: a grid of cells.

use crate::{Area, Cell};

/// What fills a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// Rock or masonry.
    Solid,
    /// Nothing.
    Air,
    /// A floor along the cell's top edge, which can be jumped through and dropped through.
    Platform,
    /// A ladder.
    Ladder,
    /// A ladder's highest cell, which is a platform too.
    LadderTop,
    /// Water to wade in.
    Water,
}

impl Tile {
    /// The character that stands for this tile in rows of text.
    pub const fn symbol(self) -> char {
        match self {
            Self::Solid => '#',
            Self::Air => '.',
            Self::Platform => '=',
            Self::Ladder => 'H',
            Self::LadderTop => 'T',
            Self::Water => '~',
        }
    }

    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        use Tile::*;
        [Solid, Air, Platform, Ladder, LadderTop, Water]
            .into_iter()
            .find(|tile| tile.symbol() == symbol)
    }

    /// Whether a creature can stand on this tile's top edge.
    pub const fn is_floor(self) -> bool {
        matches!(self, Self::Solid | Self::Platform | Self::LadderTop)
    }

    /// Whether a creature can climb in this tile.
    pub const fn is_ladder(self) -> bool {
        matches!(self, Self::Ladder | Self::LadderTop)
    }
}

/// A level's tiles. Everything outside the map is solid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileMap {
    width: i32,
    height: i32,
    tiles: Vec<Tile>,
}

impl TileMap {
    /// A map of nothing but rock.
    pub fn solid(width: i32, height: i32) -> Self {
        let (width, height) = (width.max(0), height.max(0));
        let tiles = vec![Tile::Solid; width as usize * height as usize];
        Self { width, height, tiles }
    }

    /// A map from rows of text: `#` solid, `=` platform, `H` ladder, `T` ladder top, `~` water,
    /// and anything else air.
    pub fn from_rows(rows: &[&str]) -> Self {
        let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        let mut map = Self::solid(width as i32, rows.len() as i32);
        for (y, row) in (0..).zip(rows) {
            for (x, symbol) in (0..).zip(row.chars()) {
                let tile = Tile::from_symbol(symbol).unwrap_or(Tile::Air);
                map.set(Cell::new(x, y), tile);
            }
        }
        map
    }

    /// The map as rows of text, which [`from_rows`](Self::from_rows) reads back.
    pub fn to_rows(&self) -> Vec<String> {
        let row = |y| (0..self.width).map(|x| self.get(Cell::new(x, y)).symbol()).collect();
        (0..self.height).map(row).collect()
    }

    /// All the cells of the map.
    pub fn area(&self) -> Area {
        Area::sized(Cell::new(0, 0), self.width, self.height)
    }

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// The tile in `cell`.
    #[inline]
    pub fn get(&self, cell: Cell) -> Tile {
        self.index(cell).map_or(Tile::Solid, |index| self.tiles[index])
    }

    /// Lays `tile` in `cell`, if that is on the map.
    pub fn set(&mut self, cell: Cell, tile: Tile) {
        if let Some(index) = self.index(cell) {
            self.tiles[index] = tile;
        }
    }

    #[inline]
    fn index(&self, cell: Cell) -> Option<usize> {
        let on_map = (0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y);
        on_map.then(|| cell.y as usize * self.width as usize + cell.x as usize)
    }
}
