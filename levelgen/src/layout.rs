//! Rooms and the passages between them, once they have positions.

use std::sync::Arc;

use crate::biome::Plan;
use crate::template::{Mark, Side, Template};
use crate::{Area, Cell};

/// The room given to one node of the graph.
#[derive(Clone, Debug)]
pub(crate) struct Placement {
    pub(crate) template: Arc<Template>,
    /// Where the template's top left cell is.
    pub(crate) origin: Cell,
    /// The way here from the parent's room. Only the entrance has none.
    pub(crate) passage: Option<Passage>,
}

/// A straight corridor or shaft, three cells across.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Passage {
    /// The middle of the parent's doorway.
    pub(crate) start: Cell,
    /// The side by which it leaves the parent.
    pub(crate) side: Side,
    /// The cells between the two rooms' walls.
    pub(crate) length: i32,
}

impl Placement {
    pub(crate) fn area(&self) -> Area {
        Area::sized(self.origin, self.template.tiles.width(), self.template.tiles.height())
    }

    /// Where a cell of the template is.
    pub(crate) fn locate(&self, cell: Cell) -> Cell {
        self.origin.offset(cell.x, cell.y)
    }

    pub(crate) fn marks(&self) -> impl Iterator<Item = (Cell, Mark)> {
        self.template.marks.iter().map(|&(cell, mark)| (self.locate(cell), mark))
    }

    /// The part of the map that is kept free of other rooms' spawns, if the hero enters here.
    pub(crate) fn calm_area(&self, plan: &Plan) -> Option<Area> {
        let (entrance, _) = self.marks().find(|&(_, mark)| mark == Mark::Entrance)?;
        Some(Area::around(entrance, plan.calm.0.into(), plan.calm.1.into()))
    }

    pub(crate) fn shift(&mut self, dx: i32, dy: i32) {
        self.origin = self.origin.offset(dx, dy);
        if let Some(passage) = &mut self.passage {
            passage.start = passage.start.offset(dx, dy);
        }
    }
}

impl Passage {
    /// The middle of the child's doorway.
    pub(crate) fn end(self) -> Cell {
        self.side.beyond(self.start, self.length + 1)
    }

    /// The cells between the two rooms, with a wall along each side.
    pub(crate) fn area(self) -> Area {
        let axis = Area::spanning(
            self.side.beyond(self.start, 1),
            self.side.beyond(self.start, self.length),
        );
        self.widen(axis, 2)
    }

    /// The cells to dig, both doorways included.
    pub(crate) fn opening(self) -> Area {
        self.widen(Area::spanning(self.start, self.end()), 1)
    }

    /// The cell half way along the passage, on its centre line.
    pub(crate) fn middle(self) -> Cell {
        self.side.beyond(self.start, (self.length + 1) / 2)
    }

    /// The foot of a door half way along a corridor.
    pub(crate) fn door_cell(self) -> Cell {
        self.middle().offset(0, 1)
    }

    fn widen(self, axis: Area, cells: i32) -> Area {
        if self.side.is_wall() { axis.grown(0, cells) } else { axis.grown(cells, 0) }
    }
}
