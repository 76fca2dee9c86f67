//! What is only there to be seen. About 50 pieces share a screen, so the small ones are faint.

mod ceiling;
mod floor;
mod wall;

use crate::CELL;
use crate::brush::Canvas;
use crate::brush::palette::IRON;
use crate::clip::Album;

pub(crate) use wall::hangs_on_wall;

pub(crate) fn paint(album: &mut Album) {
    wall::paint(album);
    ceiling::paint(album);
    floor::paint(album);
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
