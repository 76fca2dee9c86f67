//! Scenery that hangs from a ceiling.

use framelab_render_soft::Rect;
use glam::{Vec2, vec2};

use crate::brush::Canvas;
use crate::brush::palette::{BONE, BRASS, CRIMSON, IRON, OAK, STRAW};
use crate::clip::ClipWriter;
use crate::scenery::{cells, hang_chain};

pub(super) fn paint(writer: &mut ClipWriter) {
    writer.still("scenery.bell", bell());
    writer.still("scenery.rope", rope());
    writer.still("scenery.weight", weight());
}

fn bell() -> Canvas {
    /// Half the bell's width, for each row from its crown to its lip.
    const PROFILE: [i32; 30] = [
        5, 7, 9, 10, 10, 11, 11, 11, 11, 11, 12, 12, 12, 12, 12, 13, 13, 13, 14, 14, 15, 15, 16,
        17, 18, 19, 20, 21, 21, 20,
    ];
    let mut canvas = cells(2, 2);
    canvas.ball(vec2(25.0, 43.0), Vec2::splat(3.6), IRON);
    for (y, half) in (12..).zip(PROFILE) {
        let metal = if matches!(y, 18 | 20 | 34 | 37 | 41) { BRASS.dimmed() } else { BRASS };
        canvas.cylinder(Rect::new(24 - half, y, 2 * half, 1), metal);
    }
    canvas.beam(vec2(6.0, 6.0), vec2(42.0, 6.0), 8.0, OAK.brightened());
    for (x, top, height) in [(8, 0, 10), (37, 0, 10), (19, 2, 11), (26, 2, 11)] {
        canvas.block(x, top, 3, height, IRON);
    }
    canvas.outlined()
}

/// A bell rope, with its striped woollen grip.
fn rope() -> Canvas {
    let mut canvas = cells(1, 3);
    canvas.shade(Rect::new(11, 0, 2, 62), |x, y| Some(STRAW.tone(1 + (x + y) % 3)));
    canvas.ring(vec2(12.0, 65.5), 4.2, 1.8, STRAW.shade);
    canvas.block(8, 0, 8, 2, BRASS);
    canvas.shade(Rect::new(10, 36, 4, 18), |x, y| {
        let wool = if (x + y) / 3 % 2 == 0 { CRIMSON } else { BONE };
        Some(wool.tone(if x < 12 { 2 } else { 1 }))
    });
    canvas.outlined()
}

/// One of the weights that drive the clock, under its pulley.
fn weight() -> Canvas {
    let mut canvas = cells(1, 3);
    canvas.plate(vec2(12.0, 36.0), 6.4, BRASS.dimmed(), |offset| offset.length() > 1.5);
    canvas.block(11, 36, 2, 10, IRON);
    canvas.cylinder(Rect::new(6, 46, 12, 21), BRASS);
    for y in [45, 65] {
        canvas.cylinder(Rect::new(5, y, 14, 3), BRASS.dimmed());
    }
    let mut canvas = canvas.outlined();
    for x in [6, 17] {
        hang_chain(&mut canvas, x, 0, 36);
    }
    canvas
}
