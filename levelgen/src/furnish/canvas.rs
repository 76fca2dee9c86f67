//! Which cells of a room or a passage scenery may still cover.

use crate::biome::{Anchor, Piece};
use crate::{Area, Cell, Level, SpawnKind, Tile, Work};

#[derive(Clone, Copy, PartialEq)]
enum Cover {
    Bare,
    /// Only a piece that overlaps may be added.
    Taken,
    /// Terrain, a light or something that the player must notice.
    Barred,
}

pub(super) struct Canvas {
    pub(super) area: Area,
    /// In reading order, each with whether it is under water.
    cells: Vec<(Cover, bool)>,
}

impl Canvas {
    /// The cells of `area`, less those of the level's spawns and of its scenery so far.
    pub(super) fn of(level: &Level, area: Area, work: &mut Work) -> Self {
        let read = |cell| match level.tiles.get(cell) {
            Tile::Air => (Cover::Bare, false),
            Tile::Water => (Cover::Bare, true),
            _ => (Cover::Barred, false),
        };
        work.cells_visited += area.cell_count();
        let mut canvas = Self { area, cells: area.cells().map(read).collect() };
        for piece in level.scenery.iter().filter(|piece| area.contains(piece.cell)) {
            canvas.bar(piece.area());
        }
        // What the player must notice is not set against clutter.
        for spawn in level.spawns.iter().filter(|spawn| area.contains(spawn.cell)) {
            match spawn.kind {
                SpawnKind::Enemy { .. } | SpawnKind::HiddenTrigger => {}
                SpawnKind::Exit | SpawnKind::Teleport | SpawnKind::Merchant => {
                    canvas.bar(Area::sized(spawn.cell.offset(-1, -3), 3, 4));
                }
                _ => canvas.bar(Area::sized(spawn.cell.offset(0, -1), 1, 2)),
            }
        }
        canvas
    }

    /// Whether `area` is all bare and dry.
    pub(super) fn is_bare(&self, area: Area) -> bool {
        area.cells().all(|cell| self.get(cell) == (Cover::Bare, false))
    }

    /// Whether `piece` may cover `area`.
    pub(super) fn admits(&self, piece: &Piece, area: Area) -> bool {
        area.cells().map(|cell| self.get(cell)).all(|(cover, is_wet)| {
            (cover == Cover::Bare || (cover == Cover::Taken && piece.overlaps))
                && (!is_wet || piece.anchor == Anchor::Floor)
        })
    }

    pub(super) fn take(&mut self, area: Area) {
        self.cover(area, Cover::Taken);
    }

    pub(super) fn bar(&mut self, area: Area) {
        self.cover(area, Cover::Barred);
    }

    fn cover(&mut self, area: Area, cover: Cover) {
        for cell in area.cells() {
            if let Some(index) = self.index(cell) {
                self.cells[index].0 = cover;
            }
        }
    }

    fn get(&self, cell: Cell) -> (Cover, bool) {
        self.index(cell).map_or((Cover::Barred, false), |index| self.cells[index])
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x - self.area.min.x, cell.y - self.area.min.y);
        self.area.contains(cell).then(|| (y * self.area.width() + x) as usize)
    }
}
