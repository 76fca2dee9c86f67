//! Scenery that grows on the glass wall, or is fixed to it.

use framelab_render_soft::{Colour, Rect};
use glam::vec2;

use super::{PETAL, bloom};
use crate::brush::palette::{AZURE, BRASS, CLAY, FIRE, LEAF, PLUM, TEAL, VERDIGRIS, WOOD};
use crate::brush::{Canvas, Ramp, cycle, mix, roll};
use crate::clip::{ClipWriter, Timing};
use crate::scenery::{cells, hang_chain};

const LAMPLIGHT: Colour = Colour::rgb(200, 76, 0);

pub(super) fn paint(writer: &mut ClipWriter) {
    writer.animation("scenery.lantern", Timing::Loop(8.0), cycle(6).map(lantern)).glowing(
        (12, 29),
        108,
        LAMPLIGHT,
    );
    writer.still("scenery.ivy", ivy());
    writer.still("scenery.trellis", trellis());
    writer.still("scenery.blossom", blossom());
    writer.still("scenery.leaves", sprig(LEAF.veiled(VERDIGRIS.shade, 45)));
    writer.still("scenery.pane", pane());
    writer.still("scenery.shelf", shelf());
}

fn lantern(phase: f32) -> Canvas {
    let mut canvas = cells(1, 2);
    canvas.stamp(5, 1, "32222222222221 21..1....1..10 1....1111....0", &[VERDIGRIS.brightened()]);
    hang_chain(&mut canvas, 12, 4, 15);
    canvas.stamp(6, 16, ".....32..... ...333221... .3332222110. 322222111100", &[BRASS]);
    canvas.stamp(7, 36, "3322221110 ..221100.. ....10....", &[BRASS]);
    canvas.rect(7, 20, 10, 16, BRASS.shade);
    let mut canvas = canvas.outlined();
    canvas.rect(8, 20, 8, 16, mix(FIRE.base, BRASS.base, 45));
    canvas.halo(vec2(12.0, 29.0), vec2(12.0, 17.0), FIRE.base, 0.9);
    canvas.flame(vec2(12.0, 35.0), vec2(5.5, 13.0), phase, FIRE.brightened());
    canvas
}

fn ivy() -> Canvas {
    let mut canvas = cells(1, 2);
    canvas.creeper(vec2(6.0, 3.0), 30, 6.0, LEAF.dimmed());
    canvas.creeper(vec2(17.0, 2.0), 24, 6.0, LEAF.dimmed());
    canvas.creeper(vec2(12.0, 0.0), 44, 8.5, LEAF);
    canvas
}

fn trellis() -> Canvas {
    let mut canvas = cells(2, 2);
    let lath = mix(WOOD.shade, LEAF.shade, 45);
    canvas.shade(Rect::new(3, 2, 42, 44), |x, y| match ((x + y) % 11, (x + 48 - y) % 11) {
        (0, _) | (_, 0) => Some(lath),
        (1, _) | (_, 10) => Some(LEAF.deep),
        _ => None,
    });
    for x in [2, 43] {
        canvas.rect(x, 0, 2, 48, lath);
    }
    for (x, y, radius) in [(33.0, 13.0, 12.0), (24.0, 25.0, 11.0), (14.0, 35.0, 13.0)] {
        canvas.thicket(vec2(x, y), vec2(radius + 1.0, radius), 6.0, LEAF);
    }
    for (x, y) in [(32, 9), (22, 22), (10, 32)] {
        bloom(&mut canvas, x, y, PETAL.dimmed());
    }
    canvas
}

fn blossom() -> Canvas {
    let mut canvas = sprig(LEAF);
    bloom(&mut canvas, 7, 4, PETAL);
    bloom(&mut canvas, 12, 12, PETAL.dimmed());
    canvas
}

/// A length of creeper from the top of its cell to the bottom, so that neighbours join up.
fn sprig(ramp: Ramp) -> Canvas {
    let mut canvas = cells(1, 1);
    canvas.creeper(vec2(6.0, 3.0), 11, 6.0, ramp);
    canvas.creeper(vec2(13.0, 0.0), 20, 9.0, ramp);
    canvas
}

/// A leaded window, with a tulip in faded glass.
fn pane() -> Canvas {
    let mut canvas = cells(2, 3);
    let frame = Rect::new(7, 4, 34, 62);
    canvas.arch(frame, 0..17, |x, y, inside| match inside {
        0 | 2 => VERDIGRIS.shade,
        1 => VERDIGRIS.base,
        _ if (x + y) % 10 == 0 || (x + 73 - y) % 10 == 0 => VERDIGRIS.shade.faded(130),
        _ => {
            let quarry = roll((x + y) / 10, (x + 73 - y) / 10, 150, 3);
            [TEAL.shade, AZURE.shade, TEAL.base][quarry as usize].faded(44)
        }
    });
    let [green, violet] = [LEAF, PLUM].map(|glass| glass.veiled(VERDIGRIS.base, 55));
    canvas.rect(23, 32, 2, 32, green.base);
    for side in [-1.0, 1.0] {
        canvas.leaf(vec2(24.0, 56.0), vec2(side * 9.0, -13.0), green, 2);
        canvas.leaf(vec2(24.0, 34.0), vec2(side * 6.0, -12.0), violet, 1);
    }
    canvas.leaf(vec2(24.0, 35.0), vec2(0.0, -16.0), violet, 2);
    canvas.block(5, 64, 38, 3, VERDIGRIS.dimmed());
    canvas
}

fn shelf() -> Canvas {
    let mut canvas = cells(2, 1);
    for x in [7, 37] {
        canvas.stamp(x, 19, "2221 21.. 2... 1...", &[VERDIGRIS]);
    }
    canvas.block(2, 16, 44, 3, WOOD.dimmed());
    for x in [6, 20, 34] {
        let root = vec2(x as f32 + 3.5, 11.0);
        for reach in [vec2(-6.0, -5.0), vec2(6.0, -6.0), vec2(x as f32 / 8.0 - 2.5, -9.0)] {
            canvas.leaf(root, reach, LEAF, 2);
        }
        canvas.stamp(x, 10, "3322211 2111100 .22110. .22110. .22110. .21100.", &[CLAY.dimmed()]);
    }
    canvas.creeper(vec2(40.0, 11.0), 9, 5.0, LEAF);
    canvas
}
