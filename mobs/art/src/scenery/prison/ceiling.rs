//! Scenery that hangs from a ceiling.

use framelab_render_soft::Rect;
use glam::vec2;

use crate::brush::palette::{BONE, INK, IRON, MOSS, STEEL};
use crate::brush::{Canvas, heading, roll};
use crate::clip::ClipWriter;
use crate::scenery::{cells, hang_chain};

pub(super) fn paint(writer: &mut ClipWriter) {
    writer.still("scenery.chain", chain());
    writer.still("scenery.cage", cage());
    writer.still("scenery.moss", moss());
    writer.still("scenery.cobweb", cobweb());
}

fn chain() -> Canvas {
    let mut canvas = cells(1, 3);
    canvas.block(7, 0, 11, 3, IRON.dimmed());
    hang_chain(&mut canvas, 10, 3, 57);
    hang_chain(&mut canvas, 15, 3, 24);
    canvas.stamp(7, 57, "..232.. ...3... ...32.. ....31. 4....21 3....21 32..210 .32210.", &[IRON]);
    canvas
}

fn cage() -> Canvas {
    const PRISONER: &str = "
        ..2332...
        .233332..
        .2#32#2..
        .122#21..
        ..2121...
        ...1.....
        .23232...
        2.111.2..
        2.232.2..
        1.111.232
        .1.1.32.2
        ..2332..2";
    let mut canvas = cells(1, 3);
    canvas.block(8, 0, 9, 3, IRON.dimmed());
    hang_chain(&mut canvas, 12, 3, 30);
    let dome = Rect::new(2, 32, 21, 34);
    canvas.arch(dome, 0..11, |_, _, inside| if inside == 0 { IRON.base } else { INK.faded(80) });
    canvas.stamp(8, 52, PRISONER, &[BONE]);
    for (x, top) in [(7, 35), (12, 33), (17, 35)] {
        canvas.rect(x, top, 1, 65 - top, IRON.tone(if x < 12 { 3 } else { 2 }));
    }
    canvas.block(9, 31, 7, 3, IRON);
    canvas.block(1, 44, 23, 2, IRON);
    canvas.block(1, 64, 23, 3, IRON);
    canvas.rect(3, 67, 19, 1, INK);
    canvas
}

fn moss() -> Canvas {
    let mut canvas = cells(1, 1);
    for x in 1..23 {
        let fullness = 12 - (2 * x - 23_i32).abs() / 2;
        let trailing = if x % 3 == 1 { roll(x, 0, 53, 10) + fullness } else { fullness / 3 };
        let length = trailing + 1 + roll(x, 0, 54, 2);
        canvas.shade(Rect::new(x, 0, 1, length), |x, y| {
            Some(MOSS.dimmed().tone(1 + roll(x, y / 2, 55, 3)))
        });
    }
    canvas
}

fn cobweb() -> Canvas {
    let mut canvas = cells(1, 1);
    let (hub, silk) = (vec2(11.0, 0.0), STEEL.light.faded(60));
    let spokes = [(4.0, 12.0), (42.0, 14.0), (80.0, 17.0), (128.0, 14.0), (176.0, 11.0)]
        .map(|(angle, length)| heading(angle) * length);
    for spoke in spokes {
        canvas.line(hub, hub + spoke, silk);
    }
    for share in [0.42, 0.8] {
        for pair in spokes.windows(2) {
            canvas.line(hub + pair[0] * share, hub + pair[1] * share, silk);
        }
    }
    canvas
}
