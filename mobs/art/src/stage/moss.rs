//! Tufts on floors. One spans two tiles: it hangs over the paving and grows into the air above.

use framelab_levelgen::Cell;

use crate::CELL;
use crate::brush::roll;

const SHAPES: i32 = 3;
/// One floor cell in this many has a tuft.
const RARITY: i32 = 5;

/// One of the shapes of tuft.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Moss(u8);

impl Moss {
    /// The tuft that `floor` has, if it is open to the air.
    pub(super) fn on(floor: Cell) -> Option<Self> {
        let shape = roll(floor.x, floor.y, 21, SHAPES * RARITY);
        (shape < SHAPES).then_some(Self(shape as u8))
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
