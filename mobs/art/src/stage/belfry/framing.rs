//! The back wall: a frame of oak, filled with pale stone.

use framelab_levelgen::Cell;
use framelab_render_soft::{Colour, Image, Rect};
use glam::{Vec2, vec2};

use crate::CELL;
use crate::brush::palette::{BRASS, INK, OAK};
use crate::brush::{Canvas, Ramp, patches, roll};
use crate::stage::masonry::Masonry;
use crate::stage::wall_plan::BAY;

/// Stone in the shade, so that creatures and floors stand out against it.
pub(super) const INFILL: Ramp = Ramp::from_hex([0x5c5254, 0x6e6460, 0x7c7268, 0x887e70, 0x9c927e]);
const SHADOW: Ramp = Ramp { deep: SHADE, shade: SHADE, base: SHADE, light: SHADE, shine: SHADE };
const SHADE: Colour = INK.faded(50);

/// The distance between two posts. Pillars are as far apart, so they stand on the posts.
const SPAN: i32 = BAY * CELL;
const STOREY_ROWS: i32 = 6;
const STOREY: i32 = STOREY_ROWS * CELL;

/// Whether a window of this size, with its bottom left cell at `foot`, hangs from a beam and
/// stays between two posts.
pub(super) fn holds_window(foot: Cell, (columns, rows): (i32, i32)) -> bool {
    let column = foot.x % BAY;
    foot.y % STOREY_ROWS == rows && column % 2 == 1 && column + columns <= BAY
}

/// Whether `foot` is the bottom left cell of a bay that may have a clock. They are far enough
/// apart that a view seldom has two.
pub(super) fn holds_clock(foot: Cell, (_, rows): (i32, i32)) -> bool {
    let storey = foot.y / STOREY_ROWS;
    foot.y % STOREY_ROWS == rows - 1 && (foot.x + storey * BAY) % (4 * BAY) == 1 + BAY
}

pub(super) fn wall() -> Image {
    let size = (2 * SPAN, 2 * STOREY);
    let mut canvas = Canvas::seamless(size.0, size.1);
    canvas.paste(&Masonry::lay(INFILL, size.0, &[16; 18], 28..46).picture);
    canvas.shade(Rect::new(0, 0, size.0, size.1), |x, y| {
        // Dust darkens the stone, most of all under each beam.
        let dust = patches(x, y, 48, size, 121) / 4
            + roll(x, y / 6, 122, 12)
            + (60 - (y + STOREY - CELL) % STOREY).max(0);
        Some(OAK.deep.faded((dust / 16 * 13) as u8))
    });
    let joints = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(bay, storey)| {
        vec2((bay * SPAN + CELL / 2) as f32, (storey * STOREY + CELL - 6) as f32)
    });
    let (across, down) = (Vec2::X * SPAN as f32, Vec2::Y * STOREY as f32);
    let knee =
        |joint: Vec2, side: f32| (joint + vec2(0.0, 38.0), joint + vec2(side * 38.0, 0.0), 7.0);
    let mut timbers: Vec<_> =
        joints.into_iter().flat_map(|joint| [knee(joint, 1.0), knee(joint, -1.0)]).collect();
    timbers.extend(joints.map(|joint| (joint, joint + down, 12.0)));
    timbers.extend(joints.map(|joint| (joint, joint + across, 12.0)));
    for &(from, to, breadth) in &timbers {
        canvas.beam(from + vec2(2.0, 4.0), to + vec2(2.0, 4.0), breadth, SHADOW);
    }
    for (from, to, breadth) in timbers {
        canvas.beam(from, to, breadth, OAK.veiled(OAK.deep, 25));
    }
    for joint in joints {
        let (x, y) = (joint.x as i32, joint.y as i32);
        canvas.block(x - 11, y - 4, 22, 8, BRASS.dimmed());
        for offset in [-8, -1, 6] {
            canvas.rivet(x + offset, y - 1, BRASS.dimmed());
        }
    }
    canvas.into_image()
}

/// Panelling along the foot of the wall.
pub(super) fn wainscot() -> Image {
    let width = 4 * CELL;
    let mut canvas = Canvas::new(width, CELL);
    canvas.rect(0, 0, width, CELL, OAK.shade);
    for x in (0..width).step_by(16) {
        canvas.rect(x + 2, 7, 13, 14, OAK.deep);
        canvas.block(x + 3, 8, 11, 12, OAK.dimmed());
    }
    canvas.beam(vec2(0.0, 2.5), vec2(width as f32, 2.5), 5.0, OAK);
    canvas.into_image()
}

/// A great post, bound with brass, on a block of stone.
pub(super) fn post() -> Image {
    let mut canvas = Canvas::new(CELL, 3 * CELL);
    canvas.rect(0, 0, CELL, 3 * CELL, OAK.deep);
    canvas.beam(vec2(12.0, 0.0), vec2(12.0, 72.0), 22.0, OAK);
    canvas.rect(2, 0, 3, 3 * CELL, OAK.shine.faded(70));
    canvas.rect(16, 0, 6, 3 * CELL, OAK.deep.faded(90));
    canvas.block(0, 0, CELL, 7, OAK.brightened());
    for y in [12, 51] {
        canvas.rect(0, y + 5, CELL, 2, INK.faded(90));
        canvas.cylinder(Rect::new(0, y, CELL, 5), BRASS.dimmed());
        for x in [4, 11, 18] {
            canvas.rivet(x, y + 2, BRASS);
        }
    }
    canvas.block(0, 60, CELL, 12, INFILL.brightened());
    canvas.into_image()
}
