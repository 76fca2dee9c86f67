//! The head-up display. Its sprites keep their full size, since layouts count on it.

mod digits;
mod icons;

use framelab_render_soft::{Colour, Rect};

use crate::brush::palette::{BONE, GOLD, INK, IRON};
use crate::brush::{Canvas, mix};
use crate::clip::Album;

pub(crate) fn paint(album: &mut Album) {
    album.still("hud.life_frame", frame(128, 12, Colour::CLEAR));
    album.still("hud.slot", frame(28, 28, mix(INK, IRON.deep, 50).faded(215)));
    album.still("hud.map_frame", frame(100, 60, Colour::CLEAR));
    album.still("hud.hint", hint());
    icons::paint(album);
    digits::paint(album);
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

/// A speech bubble that shows the four arrow keys.
fn hint() -> Canvas {
    const KEYS: [(i32, i32, &str); 4] = [
        (-4, -25, "..... ..#.. .###. ##### ....."),
        (-14, -15, "...#. ..##. .###. ..##. ...#."),
        (-4, -15, "..... ##### .###. ..#.. ....."),
        (6, -15, ".#... .##.. .###. .##.. .#..."),
    ];
    let mut canvas = Canvas::standing(38, 30);
    let paper = mix(INK, IRON.deep, 60);
    canvas.rect(-16, -28, 33, 25, paper.faded(200));
    canvas.rect(-17, -27, 1, 23, paper.faded(200));
    canvas.rect(17, -27, 1, 23, paper.faded(200));
    for row in 0..3 {
        canvas.rect(row - 2, row - 3, 5 - 2 * row, 1, paper.faded(200));
    }
    for (x, y, arrow) in KEYS {
        canvas.block(x, y, 9, 9, BONE);
        canvas.stamp(x + 2, y + 2, arrow, &[]);
    }
    canvas
}
