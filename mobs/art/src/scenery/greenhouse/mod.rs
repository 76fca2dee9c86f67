//! The greenhouse's scenery. Nearly 200 pieces share a screen, so plants have no outlines and
//! few colours: they should merge, and leave the eye to the creatures.

mod ceiling;
mod floor;
mod wall;

use crate::brush::palette::GOLD;
use crate::brush::{Canvas, Ramp};
use crate::clip::ClipWriter;

const BARK: Ramp = Ramp::from_hex([0x262424, 0x3c322a, 0x54442e, 0x6c5838, 0x887048]);
const PETAL: Ramp = Ramp::from_hex([0x4c2c5c, 0x7c407c, 0xb05c98, 0xdc88b0, 0xffc4d4]);

pub(super) fn paint(writer: &mut ClipWriter) {
    wall::paint(writer);
    ceiling::paint(writer);
    floor::paint(writer);
}

/// A flower five pixels across.
fn bloom(canvas: &mut Canvas, left: i32, top: i32, petal: Ramp) {
    canvas.stamp(left, top, ".33.. .2332 32c21 2221. ..11.", &[petal, GOLD]);
}
