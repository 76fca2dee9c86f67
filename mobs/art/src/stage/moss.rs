//! Tufts on floors. One spans two tiles: it hangs over the paving and grows into the air above.

use framelab_levelgen::Cell;

use super::look::Look;
use crate::CELL;
use crate::brush::roll;

const SHAPES: i32 = 3;
/// A look gives its share of floor cells with a tuft as a number out of this.
const FLOORS: i32 = 15;

/// One of the shapes of tuft.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Moss(u8);

impl Moss {
    /// The tuft that `floor` has, if it is open to the air.
    pub(super) fn on(floor: Cell, look: &Look) -> Option<Self> {
        let shape = roll(floor.x, floor.y, 21, FLOORS);
        (shape < look.tufts_in_15_floors).then_some(Self((shape % SHAPES) as u8))
    }

    /// How far it hangs over the paving in column `x`.
    pub(super) fn depth(self, x: i32) -> i32 {
        let shape = i32::from(self.0);
        let from_edge = (x - shape * 4).min(CELL - 1 - shape - x);
        if from_edge < 0 { 0 } else { (1 + from_edge / 2).min(4) + roll(x, shape, 6, 3) }
    }

    /// How far it rises above the paving in column `x`.
    pub(super) fn blade_height(self, x: i32) -> i32 {
        self.depth(x).min(roll(x, self.0.into(), 7, 8) - 3).max(0)
    }
}
