//! The places where a room may be joined to another.
//!
//! A doorway is three equal letters in the outer wall: `I` leads in from the entrance's
//! direction, `O` leads onwards, and `D` does either. In the ceiling or the floor it is a hatch.

use crate::{Area, Cell};

/// This limits the pairs of doorways that one try of the fitting compares.
const MAX_DOORWAYS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Side {
    /// Whether a doorway here is walked through, not climbed through.
    pub(crate) fn is_wall(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Top => Self::Bottom,
            Self::Bottom => Self::Top,
        }
    }

    /// The cell `distance` beyond `cell`, going out of a room by this side.
    pub(crate) fn beyond(self, cell: Cell, distance: i32) -> Cell {
        match self {
            Self::Left => cell.offset(-distance, 0),
            Self::Right => cell.offset(distance, 0),
            Self::Top => cell.offset(0, -distance),
            Self::Bottom => cell.offset(0, distance),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Doorway {
    /// The middle of its three cells.
    pub(crate) cell: Cell,
    pub(crate) side: Side,
    pub(crate) leads_in: bool,
    pub(crate) leads_out: bool,
}

/// Makes doorways of the outer wall's cells that are not solid, given in reading order.
pub(super) fn group(mut openings: Vec<(Cell, char)>, room: Area) -> Result<Vec<Doorway>, String> {
    let mut doorways = Vec::new();
    while let Some(&(first, symbol)) = openings.first() {
        if !matches!(symbol, 'D' | 'I' | 'O') {
            return Err(format!(
                "the outer wall has {symbol:?} at {first}; it takes only #, D, I and O"
            ));
        }
        let (side, dx, dy) = match first {
            Cell { y: 0, .. } => (Side::Top, 1, 0),
            Cell { y, .. } if y == room.max.y => (Side::Bottom, 1, 0),
            Cell { x: 0, .. } => (Side::Left, 0, 1),
            _ => (Side::Right, 0, 1),
        };
        let cells = [0, 1, 2].map(|step| first.offset(dx * step, dy * step));
        let is_whole = cells.iter().all(|&cell| openings.contains(&(cell, symbol)));
        let between_corners = room.grown(-dx, -dy);
        if !is_whole || !cells.iter().all(|&cell| between_corners.contains(cell)) {
            return Err(format!(
                "the doorway at {first} must be three {symbol:?} in a line, clear of the corners"
            ));
        }
        openings.retain(|(cell, _)| !cells.contains(cell));
        let (leads_in, leads_out) = (symbol != 'O', symbol != 'I');
        doorways.push(Doorway { cell: cells[1], side, leads_in, leads_out });
    }
    match doorways.len() {
        1..=MAX_DOORWAYS => Ok(doorways),
        count => Err(format!("it has {count} doorways; a room needs 1 to {MAX_DOORWAYS}")),
    }
}
