//! Where the back wall lets in the sky.

use framelab_render_soft::{Colour, Image, Rect};
use glam::{Vec2, vec2};

use crate::CELL;
use crate::brush::palette::{BRASS, INK, OAK};
use crate::brush::{Canvas, heading, mix, pixel_centre};

/// The breadth of the timbers around an opening.
const FRAME: i32 = 8;

/// An open bay with a pointed head and a balustrade.
pub(super) fn gallery((columns, rows): (i32, i32)) -> Image {
    let (width, height) = (columns * CELL, rows * CELL);
    let mut canvas = Canvas::new(width, height);
    let lights = if columns > 3 { 2 } else { 1 };
    let span = (width - 2 * FRAME) / lights;
    canvas.shade(Rect::new(FRAME, FRAME, width - 2 * FRAME, span), |x, y| {
        // Each side of a pointed arch is an arc about a hub beyond its middle.
        let across = (((x - FRAME) % span) as f32 + 0.5 - span as f32 / 2.0).abs();
        let up = (span as f32 * 0.66 - (y - FRAME) as f32).max(0.0);
        let outside = vec2(across + span as f32 * 0.2, up).length() - span as f32 * 0.7;
        match outside.floor() as i32 + 3 {
            ..0 => None,
            0 => Some(BRASS.light),
            1..=2 => Some(OAK.light),
            3..=4 => Some(OAK.base),
            5 => Some(OAK.deep),
            _ => Some(boarding(x)),
        }
    });
    for post in 0..=lights {
        let x = (FRAME + post * span) as f32;
        canvas.beam(
            vec2(x, (FRAME + span * 2 / 3) as f32),
            vec2(x, height as f32),
            6.0,
            OAK.brightened(),
        );
        canvas.block(x as i32 - 4, FRAME + span * 2 / 3, 8, 3, BRASS);
    }
    for x in (FRAME + 4..width - FRAME - 4).step_by(8) {
        let baluster = "121 .1. .1. .1. 321 321 210 .1. .1. 121";
        canvas.stamp(x, height - FRAME - 10, baluster, &[OAK]);
    }
    canvas.block(0, height - FRAME - 13, width, 3, OAK);
    framed(canvas, width, height)
}

/// The clock's glass face, seen from behind.
pub(super) fn clock_face((columns, rows): (i32, i32)) -> Image {
    const NUMERAL_STROKES: [i32; 12] = [3, 2, 1, 2, 3, 2, 3, 2, 1, 2, 3, 2];
    let (width, height) = (columns * CELL, rows * CELL);
    let (hub, radius) = (vec2(width as f32, height as f32) / 2.0, (width / 2 - FRAME) as f32);
    let (iron, glass) = (mix(OAK.deep, INK, 20), Colour::rgb(255, 236, 180));
    let mut canvas = Canvas::new(width, height);
    canvas.shade(Rect::new(0, 0, width, height), |x, y| {
        Some(match (radius - pixel_centre(x, y).distance(hub)).floor() as i32 {
            ..0 => boarding(x),
            0 | 6 | 10 | 28 | 29 | 52 => iron,
            1 | 5 => BRASS.shade,
            2 => BRASS.light,
            3 | 4 => BRASS.base,
            7..28 => glass.faded(190),
            _ => glass.faded(70),
        })
    });
    for (hour, strokes) in (0..).zip(NUMERAL_STROKES) {
        let outwards = heading(hour as f32 * 30.0);
        canvas.line(hub + outwards * (radius - 52.0), hub + outwards * (radius - 29.0), iron);
        for stroke in 0..strokes {
            let foot = hub + outwards.perp() * (stroke * 2 + 1 - strokes) as f32 * 2.0;
            let end = |depth: f32| (foot + outwards * (radius - depth), 1.0);
            canvas.limb(end(14.0), end(24.0), OAK.dimmed());
        }
    }
    for (degrees, length) in [(-35.0, radius - 16.0), (-145.0, radius - 36.0)] {
        let hand = heading(degrees);
        canvas.limb((hub - hand * 12.0, 3.2), (hub + hand * length, 1.2), OAK.dimmed());
    }
    canvas.gear(hub, 13.0, 5.0, 0.0, BRASS.dimmed());
    for corner in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), Vec2::NEG_ONE] {
        canvas.gear(hub + corner * (radius - 12.0), 10.0, 4.0, 0.0, BRASS.dimmed());
    }
    framed(canvas, width, height)
}

fn boarding(x: i32) -> Colour {
    if x % 6 == 0 { OAK.deep } else { OAK.shade }
}

fn framed(mut canvas: Canvas, width: i32, height: i32) -> Image {
    let (far, breadth) = (vec2(width as f32, height as f32), FRAME as f32);
    for x in [breadth / 2.0, far.x - breadth / 2.0] {
        canvas.beam(vec2(x, 0.0), vec2(x, far.y), breadth, OAK);
    }
    for y in [breadth / 2.0, far.y - breadth / 2.0] {
        canvas.beam(vec2(0.0, y), vec2(far.x, y), breadth, OAK);
        for x in [3, width - 5] {
            canvas.rivet(x, y as i32 - 1, BRASS);
        }
    }
    canvas.into_image()
}
