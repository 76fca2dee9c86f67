//! Scenery, which is only decoration. Many pieces share a screen, so the small ones are faint.

mod belfry;
mod greenhouse;
mod prison;

use crate::CELL;
use crate::brush::Canvas;
use crate::brush::palette::IRON;
use crate::clip::ClipWriter;

pub(crate) fn paint(writer: &mut ClipWriter) {
    prison::paint(writer);
    greenhouse::paint(writer);
    belfry::paint(writer);
}

/// Whether the piece of this name needs wall behind it. The greenhouse's pieces cling to its glass.
pub(crate) fn hangs_on_wall(name: &str) -> bool {
    prison::hangs_on_wall(name) || belfry::hangs_on_wall(name)
}

fn cells(columns: i32, rows: i32) -> Canvas {
    Canvas::new(columns * CELL, rows * CELL)
}

/// A chain three pixels wide that hangs down column `x`, from row `top` to about row `bottom`.
fn hang_chain(canvas: &mut Canvas, x: i32, top: i32, bottom: i32) {
    for y in (top..bottom).step_by(6) {
        canvas.stamp(x - 1, y, ".3. 3#1 2#1 .1. .3. .2.", &[IRON]);
    }
}
