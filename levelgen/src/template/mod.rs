//! An authored room, read from its rows of text.
//!
//! Rows hold tiles (`# . = H T ~`), [marks](Mark::from_symbol) and, in the outer wall,
//! [doorways](doorway). Positions in messages count from 0 at the top left.

mod doorway;
mod mark;
pub(crate) mod playable;

pub(crate) use doorway::{Doorway, Side};
pub(crate) use mark::Mark;

use crate::biome::RoomText;
use crate::{Area, Cell, Role, Tile, TileMap};

const MIN_SIDE: usize = 5;
const MAX_WIDTH: usize = 96;
const MAX_HEIGHT: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct Template {
    /// Its index among the biome's rooms, which its mirror image shares.
    pub(crate) source: usize,
    pub(crate) name: String,
    pub(crate) role: Role,
    pub(crate) mirrored: bool,
    /// Its tiles, with every doorway walled up. The builder opens those that are used.
    pub(crate) tiles: TileMap,
    pub(crate) doorways: Vec<Doorway>,
    pub(crate) marks: Vec<(Cell, Mark)>,
}

impl Template {
    /// Reads a room, or says what is wrong with its text.
    pub(crate) fn read(source: usize, text: &RoomText) -> Result<Self, String> {
        let (width, height) = measure(&text.rows)?;
        let mut tiles = TileMap::solid(width, height);
        let inside = tiles.area().grown(-1, -1);
        let (mut marks, mut openings) = (Vec::new(), Vec::new());
        for (y, row) in (0..).zip(&text.rows) {
            for (x, symbol) in (0..).zip(row.chars()) {
                let cell = Cell::new(x, y);
                if !inside.contains(cell) {
                    if symbol != Tile::Solid.symbol() {
                        openings.push((cell, symbol));
                    }
                } else if let Some(tile) = Tile::from_symbol(symbol) {
                    tiles.set(cell, tile);
                } else if let Some(mark) = Mark::from_symbol(symbol) {
                    tiles.set(cell, Tile::Air);
                    marks.push((cell, mark));
                } else {
                    return Err(format!("{symbol:?} at {cell} is neither a tile nor a mark"));
                }
            }
        }
        flood_marks(&mut tiles, &marks);
        let doorways = doorway::group(openings, tiles.area())?;
        let name = text.name.clone();
        Ok(Self { source, name, role: text.role, mirrored: false, tiles, doorways, marks })
    }

    /// The room with `rows` more of rock on top. Each ceiling hatch gets a shaft through them.
    pub(crate) fn under_rock(mut self, rows: i32) -> Self {
        let mut tiles = TileMap::solid(self.tiles.width(), self.tiles.height() + rows);
        for cell in self.tiles.area().cells() {
            tiles.set(cell.offset(0, rows), self.tiles.get(cell));
        }
        for doorway in &mut self.doorways {
            if doorway.side == Side::Top {
                let well = Area::sized(doorway.cell.offset(-1, 1), 3, rows);
                well.cells().for_each(|cell| tiles.set(cell, Tile::Air));
            } else {
                doorway.cell.y += rows;
            }
        }
        self.marks.iter_mut().for_each(|(cell, _)| cell.y += rows);
        Self { tiles, ..self }
    }

    pub(crate) fn mirror_image(&self) -> Self {
        let flip = |cell: Cell| Cell::new(self.tiles.width() - 1 - cell.x, cell.y);
        let mut image = self.clone();
        image.mirrored = !self.mirrored;
        for cell in self.tiles.area().cells() {
            image.tiles.set(flip(cell), self.tiles.get(cell));
        }
        for doorway in &mut image.doorways {
            doorway.cell = flip(doorway.cell);
            if doorway.side.is_wall() {
                doorway.side = doorway.side.opposite();
            }
        }
        for (cell, _) in &mut image.marks {
            *cell = flip(*cell);
        }
        image
    }
}

/// A mark hides its cell's tile. It stands in water if water is beside it, or beside its group.
fn flood_marks(tiles: &mut TileMap, marks: &[(Cell, Mark)]) {
    for &(cell, _) in marks.iter().chain(marks.iter().rev()) {
        if [-1, 1].into_iter().any(|dx| tiles.get(cell.offset(dx, 0)) == Tile::Water) {
            tiles.set(cell, Tile::Water);
        }
    }
}

fn measure(rows: &[String]) -> Result<(i32, i32), String> {
    let width = rows.first().map_or(0, |row| row.chars().count());
    let height = rows.len();
    if !(MIN_SIDE..=MAX_WIDTH).contains(&width) || !(MIN_SIDE..=MAX_HEIGHT).contains(&height) {
        return Err(format!(
            "it is {width} x {height} cells; rooms run from {MIN_SIDE} x {MIN_SIDE} to {MAX_WIDTH} x {MAX_HEIGHT}"
        ));
    }
    for (y, row) in rows.iter().enumerate() {
        let length = row.chars().count();
        if length != width {
            return Err(format!("row {y} is {length} cells long, but row 0 is {width}"));
        }
    }
    Ok((width as i32, height as i32))
}
