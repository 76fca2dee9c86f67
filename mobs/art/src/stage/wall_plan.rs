//! Where the back wall has its arches and pillars.

use framelab_levelgen::{Area, Cell, Scenery, Tile, TileMap};

use super::look::BackWall;
use crate::scenery::hangs_on_wall;

/// The cells from one pillar to the next.
pub(super) const BAY: i32 = 7;
const SHORTEST_PILLAR: i32 = 6;

/// What one cell of the back wall shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WallPart {
    Hidden,
    Plain,
    /// The heavier course along a floor.
    Footing,
    Pillar(PillarPiece),
    /// One cell of the arch at index `size` of [`BackWall::arches`].
    Arch {
        size: u8,
        column: u8,
        row: u8,
    },
}

/// The cells of a pillar's picture, from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PillarPiece {
    Capital,
    Shaft,
    Base,
}

/// What may still be built in a cell. Each value allows less than the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Room {
    Anything,
    PillarOnly,
    Nothing,
}

pub(super) struct WallPlan {
    columns: i32,
    rows: i32,
    cells: Vec<(WallPart, Room)>,
}

impl WallPlan {
    pub(super) fn new(map: &TileMap, scenery: &[Scenery], wall: &BackWall) -> Self {
        let (columns, rows) = (map.width(), map.height());
        let cells = vec![(WallPart::Hidden, Room::Nothing); (columns * rows) as usize];
        let mut plan = Self { columns, rows, cells };
        let mut plain = Vec::new();
        // From the bottom up, so that arches settle on the footing.
        for y in (0..rows).rev() {
            for x in 0..columns {
                let cell = Cell::new(x, y);
                let room = match map.get(cell) {
                    Tile::Solid => continue,
                    Tile::Platform | Tile::Ladder | Tile::LadderTop
                        if wall.opens_behind_fittings =>
                    {
                        Room::Anything
                    }
                    Tile::Ladder | Tile::LadderTop => Room::Nothing,
                    Tile::Platform | Tile::Water => Room::PillarOnly,
                    Tile::Air => Room::Anything,
                };
                plan.cells[(y * columns + x) as usize] =
                    if map.get(cell.offset(0, 1)) == Tile::Solid {
                        (WallPart::Footing, room.max(Room::PillarOnly))
                    } else {
                        plain.push(cell);
                        (WallPart::Plain, room)
                    };
            }
        }
        for piece in scenery.iter().filter(|piece| hangs_on_wall(&piece.name)) {
            let room = if piece.size.0 == 1 { Room::PillarOnly } else { Room::Nothing };
            plan.restrict(piece.area(), room);
        }
        for cell in plain {
            plan.try_arch(cell, wall);
        }
        for x in (0..columns).step_by(BAY as usize).filter(|_| wall.pillar.is_some()) {
            for y in 0..rows {
                plan.try_pillar(x, y);
            }
        }
        plan
    }

    pub(super) fn part(&self, x: i32, y: i32) -> WallPart {
        self.index(x, y).map_or(WallPart::Hidden, |index| self.cells[index].0)
    }

    /// Builds the largest arch that fits with its bottom left cell at `foot`.
    fn try_arch(&mut self, foot: Cell, wall: &BackWall) {
        let fits = |&(_, (width, height)): &(usize, (i32, i32))| {
            let in_the_open = |x| self.part(x, foot.y) != WallPart::Hidden;
            let row_is_free =
                |y| (foot.x..foot.x + width).all(|x| self.room(x, y) == Room::Anything);
            (0..height).all(|up| row_is_free(foot.y - up))
                && in_the_open(foot.x - 1)
                && in_the_open(foot.x + width)
        };
        let allowed =
            wall.arches.iter().enumerate().filter(|(_, arch)| (arch.may_stand)(foot, arch.size));
        let Some((size, (width, height))) =
            allowed.map(|(index, arch)| (index, arch.size)).find(fits)
        else {
            return;
        };
        let area = Area::sized(foot.offset(0, 1 - height), width, height);
        for Cell { x, y } in area.cells() {
            let (column, row) = ((x - area.min.x) as u8, (y - area.min.y) as u8);
            self.build(x, y, WallPart::Arch { size: size as u8, column, row });
        }
        self.restrict(area.grown(wall.arch_gap, wall.arch_gap), Room::PillarOnly);
    }

    /// Builds a pillar from the floor under `x`, `foot` to the ceiling, if nothing is in its way.
    fn try_pillar(&mut self, x: i32, foot: i32) {
        let open = |x, y| self.part(x, y) != WallPart::Hidden;
        if self.part(x, foot) != WallPart::Footing || !open(x - 1, foot) || !open(x + 1, foot) {
            return;
        }
        let top = (0..=foot).rev().take_while(|&y| open(x, y)).last().unwrap_or(foot);
        if foot - top + 1 < SHORTEST_PILLAR
            || (top..=foot).any(|y| self.room(x, y) == Room::Nothing)
        {
            return;
        }
        self.build(x, top, WallPart::Pillar(PillarPiece::Capital));
        for y in top + 1..foot {
            self.build(x, y, WallPart::Pillar(PillarPiece::Shaft));
        }
        self.build(x, foot, WallPart::Pillar(PillarPiece::Base));
    }

    fn build(&mut self, x: i32, y: i32, part: WallPart) {
        if let Some(index) = self.index(x, y) {
            self.cells[index] = (part, Room::Nothing);
        }
    }

    fn restrict(&mut self, area: Area, room: Room) {
        for Cell { x, y } in area.cells() {
            if let Some(index) = self.index(x, y) {
                self.cells[index].1 = self.cells[index].1.max(room);
            }
        }
    }

    fn room(&self, x: i32, y: i32) -> Room {
        self.index(x, y).map_or(Room::Nothing, |index| self.cells[index].1)
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let on_map = (0..self.columns).contains(&x) && (0..self.rows).contains(&y);
        on_map.then(|| (y * self.columns + x) as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stage::prison::LOOK;

    fn hall() -> TileMap {
        TileMap::from_rows(&["................"; 7])
    }

    #[test]
    fn a_bare_hall_gets_arches_on_its_footing_and_a_pillar_between() {
        let plan = WallPlan::new(&hall(), &[], &LOOK.wall);
        assert_eq!(plan.part(1, 6), WallPart::Footing);
        assert_eq!(plan.part(1, 5), WallPart::Arch { size: 0, column: 0, row: 4 });
        assert_eq!(plan.part(7, 0), WallPart::Pillar(PillarPiece::Capital));
        assert_eq!(plan.part(7, 6), WallPart::Pillar(PillarPiece::Base));
    }

    #[test]
    fn the_belfrys_windows_never_cut_a_post() {
        let plan = WallPlan::new(&hall(), &[], &crate::stage::belfry::LOOK.wall);
        let is_window = |x| matches!(plan.part(x, 3), WallPart::Arch { .. });
        assert!(is_window(1) && !(0..3).any(|bay| is_window(bay * BAY)));
    }

    #[test]
    fn an_arch_gives_way_to_a_torch_but_not_to_a_chain() {
        let part_behind = |name: &str| {
            let cell = Cell::new(2, 3);
            let piece = Scenery { name: name.into(), cell, size: (1, 2), mirrored: false };
            WallPlan::new(&hall(), &[piece], &LOOK.wall).part(cell.x, cell.y)
        };
        assert_eq!(part_behind("torch"), WallPart::Plain);
        assert!(matches!(part_behind("chain"), WallPart::Arch { .. }));
    }
}
