//! Openings in the back wall: windows, and the clock's face.

use framelab_render_soft::{Colour, Image, Rect};
use glam::{Vec2, vec2};

use super::framing::INFILL;
use crate::CELL;
use crate::brush::palette::{BRASS, INK, OAK};
use crate::brush::{Canvas, heading, mix, pixel_centre};

/// The breadth of the timbers around the clock.
const FRAME: i32 = 5;

/// A pointed window in dressed stone, with a brass rail.
pub(super) fn window((columns, rows): (i32, i32)) -> Image {
    const RING: i32 = 6;
    const SILL: i32 = 5;
    let (width, height) = (columns * CELL, rows * CELL);
    let (half, stone) = (width as f32 / 2.0, INFILL.brightened());
    let springing = half * 1.35;
    let mut canvas = Canvas::new(width, height);
    for x in (RING + 3..width - RING).step_by(6) {
        canvas.rect(x, height - SILL - 12, 1, 12, OAK.shade);
    }
    canvas.block(0, height - SILL - 14, width, 2, BRASS.dimmed());
    canvas.shade(Rect::new(0, 0, width, height), |x, y| {
        // Each side of a pointed arch is an arc about a hub beyond its middle.
        let (across, up) = ((x as f32 + 0.5 - half).abs(), (springing - y as f32).max(0.0));
        let inside = (half * 1.4 - vec2(across + half * 0.4, up).length()).floor() as i32;
        Some(match inside {
            RING.. => return None,
            ..0 => boarding(x),
            0 => stone.deep,
            _ if inside == RING - 1 => mix(stone.shine, BRASS.shine, 50),
            _ if (y + across as i32 / 2) % 12 == 0 => stone.deep,
            1 => stone.light,
            _ => stone.base,
        })
    });
    canvas.block(0, height - SILL, width, SILL, stone);
    canvas.into_image()
}

/// The clock's glass face, seen from behind.
pub(super) fn clock_face((columns, rows): (i32, i32)) -> Image {
    const NUMERAL_STROKES: [i32; 12] = [3, 2, 1, 2, 3, 2, 3, 2, 1, 2, 3, 2];
    let (width, height) = (columns * CELL, rows * CELL);
    let (hub, radius) = (vec2(width as f32, height as f32) / 2.0, (width / 2 - FRAME) as f32);
    let (iron, glass) = (mix(OAK.deep, INK, 20), Colour::rgb(255, 220, 140));
    let mut canvas = Canvas::new(width, height);
    canvas.shade(Rect::new(0, 0, width, height), |x, y| {
        Some(match (radius - pixel_centre(x, y).distance(hub)).floor() as i32 {
            ..0 => boarding(x),
            0 | 6 | 10 | 28 | 29 | 48 => iron,
            1 | 5 => BRASS.shade,
            2 => BRASS.light,
            3 | 4 => BRASS.base,
            7..28 => glass.faded(190),
            _ => glass.faded(70),
        })
    });
    for (hour, strokes) in (0..).zip(NUMERAL_STROKES) {
        let outwards = heading(hour as f32 * 30.0);
        canvas.line(hub + outwards * (radius - 48.0), hub + outwards * (radius - 29.0), iron);
        for stroke in 0..strokes {
            let foot = hub + outwards.perp() * (stroke * 2 + 1 - strokes) as f32 * 2.0;
            let end = |depth: f32| (foot + outwards * (radius - depth), 1.0);
            canvas.limb(end(14.0), end(24.0), OAK.dimmed());
        }
    }
    for (degrees, length) in [(-35.0, radius - 16.0), (-145.0, radius - 32.0)] {
        let hand = heading(degrees);
        canvas.limb((hub - hand * 12.0, 3.2), (hub + hand * length, 1.2), OAK.dimmed());
    }
    canvas.gear(hub, 13.0, 5.0, 0.0, BRASS.dimmed());
    for corner in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), Vec2::NEG_ONE] {
        canvas.gear(hub + corner * (radius - 10.0), 9.0, 4.0, 0.0, BRASS.dimmed());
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
        for x in [2, width - 4] {
            canvas.rivet(x, y as i32 - 1, BRASS);
        }
    }
    canvas.into_image()
}
