//! Which cells of a room or a passage scenery may still cover.

use crate::biome::{Anchor, Piece};
use crate::{Area, Cell, Level, SpawnKind, Tile, Work};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cover {
    Free,
    /// Only a piece that overlaps may be added.
    Covered,
    /// Terrain, a light or something that the player must notice.
    Blocked,
}

pub(super) struct Coverage {
    pub(super) area: Area,
    /// The cover of each cell in reading order, and whether the cell is under water.
    cells: Vec<(Cover, bool)>,
}

impl Coverage {
    /// The cells of `area`, without those of the level's spawns and of its scenery so far.
    pub(super) fn of(level: &Level, area: Area, work: &mut Work) -> Self {
        let read = |cell| match level.tiles.get(cell) {
            Tile::Air => (Cover::Free, false),
            Tile::Water => (Cover::Free, true),
            _ => (Cover::Blocked, false),
        };
        work.cells_visited += area.cell_count();
        let mut coverage = Self { area, cells: area.cells().map(read).collect() };
        for piece in level.scenery.iter().filter(|piece| area.contains(piece.cell)) {
            coverage.cover(piece.area(), Cover::Blocked);
        }
        // Scenery is kept away from the spawns that the player must notice.
        for spawn in level.spawns.iter().filter(|spawn| area.contains(spawn.cell)) {
            match spawn.kind {
                SpawnKind::Enemy { .. } | SpawnKind::HiddenTrigger => {}
                SpawnKind::Exit | SpawnKind::Teleport | SpawnKind::Merchant => {
                    coverage.cover(Area::sized(spawn.cell.offset(-1, -3), 3, 4), Cover::Blocked);
                }
                _ => coverage.cover(Area::sized(spawn.cell.offset(0, -1), 1, 2), Cover::Blocked),
            }
        }
        coverage
    }

    /// Whether `area` is all free and dry.
    pub(super) fn is_free(&self, area: Area) -> bool {
        area.cells().all(|cell| self.get(cell) == (Cover::Free, false))
    }

    /// Whether `piece` may cover `area`.
    pub(super) fn allows(&self, piece: &Piece, area: Area) -> bool {
        area.cells().map(|cell| self.get(cell)).all(|(cover, is_wet)| {
            (cover == Cover::Free || (cover == Cover::Covered && piece.overlaps))
                && (!is_wet || piece.anchor == Anchor::Floor)
        })
    }

    pub(super) fn cover(&mut self, area: Area, cover: Cover) {
        for cell in area.cells() {
            if let Some(index) = self.index(cell) {
                self.cells[index].0 = cover;
            }
        }
    }

    fn get(&self, cell: Cell) -> (Cover, bool) {
        self.index(cell).map_or((Cover::Blocked, false), |index| self.cells[index])
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x - self.area.min.x, cell.y - self.area.min.y);
        self.area.contains(cell).then(|| (y * self.area.width() + x) as usize)
    }
}
