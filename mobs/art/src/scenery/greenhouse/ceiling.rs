//! Scenery that hangs from a ceiling.

use framelab_render_soft::Colour;
use glam::vec2;

use super::{BARK, PETAL, bloom};
use crate::brush::palette::{LEAF, STRAW};
use crate::brush::{Canvas, roll, wave};
use crate::clip::ClipWriter;
use crate::scenery::cells;

pub(super) fn paint(writer: &mut ClipWriter) {
    writer.still("scenery.vine", vine());
    writer.still("scenery.basket", basket());
    writer.still("scenery.roots", roots());
}

fn vine() -> Canvas {
    let mut canvas = cells(1, 3);
    canvas.creeper(vec2(17.0, 0.0), 42, 6.0, LEAF.dimmed());
    canvas.creeper(vec2(9.0, 0.0), 67, 7.5, LEAF);
    canvas.thicket(vec2(12.0, 1.0), vec2(12.0, 11.0), 6.0, LEAF);
    canvas
}

fn basket() -> Canvas {
    let mut canvas = cells(1, 2);
    let wicker = STRAW.dimmed().dimmed();
    for x in [4.0, 12.0, 19.0] {
        canvas.line(vec2(12.0, 0.0), vec2(x, 24.0), wicker.base);
    }
    canvas.oval(vec2(12.0, 26.0), vec2(9.0, 9.0), |offset| match offset.y {
        ..0.0 => Colour::CLEAR,
        _ => wicker.tone(2 + ((offset.x * 4.0 + 4.0) as i32 + (offset.y * 4.5) as i32) % 2),
    });
    canvas.creeper(vec2(5.0, 25.0), 18, 5.0, LEAF);
    canvas.creeper(vec2(19.0, 25.0), 11, 5.0, LEAF);
    canvas.thicket(vec2(12.0, 21.0), vec2(12.0, 8.0), 5.0, LEAF);
    bloom(&mut canvas, 6, 18, PETAL);
    bloom(&mut canvas, 14, 19, PETAL.dimmed());
    canvas
}

fn roots() -> Canvas {
    let mut canvas = cells(1, 1);
    for root in 0..5 {
        let length = 9 + roll(root, 0, 151, 6) + root % 2 * 9;
        for y in 0..length {
            let x = 3 + root * 4 + (2.0 * wave(y as f32 / 19.0 + root as f32 * 0.3)) as i32;
            canvas.stamp(x, y, ["321", "21", "2"][(y * 3 / length) as usize], &[BARK]);
        }
    }
    canvas
}
