//! The head-up display. Its sprites keep their full size, since layouts count on it.

mod digits;
mod icons;

use framelab_render_soft::{Colour, Rect};

use crate::brush::palette::{GOLD, INK, IRON};
use crate::brush::{Canvas, mix};
use crate::clip::ClipWriter;

pub(crate) fn paint(writer: &mut ClipWriter) {
    writer.still("hud.life_frame", frame(128, 12, Colour::CLEAR));
    writer.still("hud.slot", frame(28, 28, mix(INK, IRON.deep, 50).faded(215)));
    writer.still("hud.map_frame", frame(100, 60, Colour::CLEAR));
    icons::paint(writer);
    digits::paint(writer);
}

/// A border two pixels thick, with brass corners.
fn frame(width: i32, height: i32, inside: Colour) -> Canvas {
    let mut canvas = Canvas::exact(width, height);
    canvas.shade(Rect::new(0, 0, width, height), |x, y| {
        let (across, down) = (x.min(width - 1 - x), y.min(height - 1 - y));
        let metal = if across < 4 && down < 4 { GOLD } else { IRON.brightened() };
        Some(match across.min(down) {
            0 if across == down => Colour::CLEAR,
            0 => metal.tone(if y < height / 2 { 3 } else { 1 }),
            1 => INK,
            _ => inside,
        })
    });
    canvas
}
