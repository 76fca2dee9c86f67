//! The back wall: panes between iron ribs, on a low wall of brick.

use framelab_render_soft::{Colour, Image, Rect};
use glam::{Vec2, vec2};

use crate::CELL;
use crate::brush::palette::{INK, LEAF, VERDIGRIS};
use crate::brush::{Canvas, Ramp, heading, mix, patches, pixel_centre, roll};
use crate::stage::masonry::Masonry;
use crate::stage::wall_plan::BAY;

const BRICK: Ramp = Ramp::from_hex([0x22282c, 0x3e3c3a, 0x544a42, 0x66604e, 0x80866a]);
/// The creepers on the ironwork, darker than the plants that stand before them.
const CREEPER: Ramp = Ramp::from_hex([0x142c32, 0x1a3838, 0x22483e, 0x2e5a46, 0x3c6c4c]);

/// From one rib to the next. Pillars are as far apart, so they stand on the ribs.
const SPAN: i32 = BAY * CELL;
const STOREY: i32 = 10 * CELL;
const BAYS: i32 = 3;
const GIRDER: i32 = 12;
const RADIUS: f32 = (SPAN / 2 - 2) as f32;
/// The row at which the arches spring.
const SPRINGING: i32 = GIRDER + RADIUS as i32;
const PANE: (i32, i32) = (SPAN / 6, 49);

pub(super) fn wall() -> Image {
    let mut canvas = Canvas::seamless(BAYS * SPAN, STOREY);
    let ribs = (0..BAYS).map(|bay| bay * SPAN + CELL / 2);
    for rib in ribs.clone() {
        panes(&mut canvas, rib);
        fanlight(&mut canvas, rib);
    }
    girder(&mut canvas);
    for rib in ribs.clone() {
        canvas.cylinder(Rect::new(rib - 4, 0, 8, STOREY), VERDIGRIS.dimmed());
        canvas.block(rib - 6, SPRINGING - 2, 12, 4, VERDIGRIS);
    }
    for rib in ribs {
        overgrow(&mut canvas, rib);
    }
    canvas.into_image()
}

/// The glass of one bay. It dims the forest, each pane by its own grime.
fn panes(canvas: &mut Canvas, rib: i32) {
    let glint = Colour::rgba(190, 255, 236, 20);
    canvas.shade(Rect::new(rib, 0, SPAN, STOREY), |x, y| {
        let (column, row) = ((x - rib) / PANE.0, (y - SPRINGING).div_euclid(PANE.1));
        let (across, down) = ((x - rib) % PANE.0, (y - SPRINGING).rem_euclid(PANE.1));
        let grime = roll(column + rib, row, 85, 6);
        let glass = |more: i32| CREEPER.shade.faded((30 + more) as u8);
        Some(match (across, down) {
            _ if y < SPRINGING => glass(10),
            (0, _) | (_, 0) => VERDIGRIS.shade,
            (1, _) | (_, 1) => VERDIGRIS.deep.faded(130),
            _ if down > PANE.1 - 3 - roll(x / 2, row, 86, 4) => glass(90),
            _ if grime < 2 && matches!(across + down - grime * 9, 16..22 | 25..27) => glint,
            _ => glass(grime * 9),
        })
    });
}

/// The round head of a bay, with bars like the ribs of a fan, and a ring in each spandrel.
fn fanlight(canvas: &mut Canvas, rib: i32) {
    let hub = vec2((rib + SPAN / 2) as f32, SPRINGING as f32);
    for bar in 1..8 {
        let outwards = heading(bar as f32 * -22.5);
        canvas.line(hub + outwards * 27.0, hub + outwards * (RADIUS - 2.0), VERDIGRIS.shade);
    }
    canvas.shade(Rect::new(rib, GIRDER, SPAN, SPRINGING - GIRDER), |x, y| {
        match (RADIUS - pixel_centre(x, y).distance(hub)).floor() as i32 {
            0 => Some(VERDIGRIS.light),
            1..=2 | 53 => Some(VERDIGRIS.base),
            3 | 9 | 26 | 54 => Some(VERDIGRIS.shade),
            4 | 55 => Some(VERDIGRIS.deep),
            _ => None,
        }
    });
    canvas.block(rib, SPRINGING - 1, SPAN, 3, VERDIGRIS.dimmed());
    for side in [-1.0, 1.0] {
        for (across, up, radius) in [(67.0, 68.0, 13.5), (47.0, 75.0, 6.5), (75.0, 48.0, 6.0)] {
            canvas.ring(hub + vec2(side * across, -up), radius, 2.0, VERDIGRIS.shade);
        }
    }
}

fn girder(canvas: &mut Canvas) {
    canvas.shade(Rect::new(0, 0, BAYS * SPAN, GIRDER), |x, y| {
        let on_lattice = (x + y) % 8 < 2 || (x + GIRDER - y) % 8 < 2;
        Some(match y {
            0 => VERDIGRIS.light,
            1 | 10 => VERDIGRIS.base,
            2 | 11 => VERDIGRIS.deep,
            _ if on_lattice => VERDIGRIS.shade,
            _ => VERDIGRIS.deep.faded(140),
        })
    });
}

/// Creepers that climb a rib, and spread along the girder to hang from it.
fn overgrow(canvas: &mut Canvas, rib: i32) {
    let dice = |index, salt, sides| roll(rib, index, salt, sides) as f32;
    for strand in 0..7 {
        let top = vec2(rib as f32 + dice(strand, 87, 120) - 60.0, 8.0);
        canvas.creeper(top, 24 + dice(strand, 88, 70) as i32, 7.0, CREEPER);
    }
    let climb = roll(rib, 0, 89, 60);
    for clump in 0..8 {
        let centre = vec2(dice(clump, 90, 20) - 10.0, (clump * 17 - 110 + climb) as f32);
        let radii = Vec2::splat(13.0 + dice(clump, 91, 8));
        canvas.thicket(centre + vec2(rib as f32, 0.0), radii, 7.0, CREEPER);
    }
    for clump in -2..=2 {
        let centre = vec2((rib + clump * 22) as f32 + dice(0, 92, 30) - 15.0, dice(clump, 93, 10));
        let radii = vec2(24.0, 21.0 - clump.abs() as f32 * 4.0);
        canvas.thicket(centre, radii, 7.0, CREEPER);
    }
}

/// Mossy brick.
pub(super) fn pool_lining() -> Image {
    let size = (8 * CELL, CELL);
    let mut canvas = Canvas::new(size.0, size.1);
    canvas.paste(&Masonry::lay(BRICK, size.0, &[6; 4], 11..15).picture);
    canvas.shade(Rect::new(0, 0, size.0, size.1), |x, y| {
        let damp = patches(x, y, 12, size, 94) + roll(x, y / 2, 95, 50);
        (damp > 160).then(|| LEAF.shade.faded(if damp > 200 { 210 } else { 110 }))
    });
    canvas.into_image()
}

/// The brick under a stone coping.
pub(super) fn footing() -> Image {
    let bricks = pool_lining();
    let mut canvas = Canvas::strip(bricks.width(), CELL);
    canvas.paste(&bricks);
    canvas.rect(0, 4, bricks.width(), 3, INK.faded(110));
    for x in (0..bricks.width()).step_by(32) {
        canvas.block(x, 0, 32, 4, BRICK);
        let tuft = vec2((x + roll(x, 0, 96, 24)) as f32, 2.0);
        canvas.creeper(tuft, 6 + roll(x, 0, 97, 12), 6.0, LEAF.dimmed());
    }
    canvas.into_image()
}

/// A cast column with a vine wound round it.
pub(super) fn pillar() -> Image {
    let mut canvas = Canvas::new(CELL, 3 * CELL);
    canvas.rect(0, 0, CELL, 3 * CELL, CREEPER.shade.faded(50));
    canvas.cylinder(Rect::new(6, 0, 12, 3 * CELL), VERDIGRIS);
    canvas.shade(Rect::new(6, 0, 12, 3 * CELL), |x, _| {
        Some(VERDIGRIS.deep.faded(if x % 3 == 0 { 140 } else { 50 }))
    });
    for y in 0..CELL / 2 {
        canvas.stamp(5 + y, CELL + 5 + y, "3 2 0", &[LEAF]);
    }
    for (x, y, reach) in [(7.0, 30.0, -6.0), (12.0, 35.0, -5.0), (16.0, 39.0, 6.0)] {
        canvas.leaf(vec2(x, y), vec2(reach, 5.0), LEAF, 2);
    }
    let mouldings =
        [(0, 0, 4), (2, 4, 4), (4, 8, 5), (4, 17, 2), (4, 50, 3), (2, 55, 13), (0, 68, 4)];
    for (inset, y, height) in mouldings {
        canvas.cylinder(Rect::new(inset, y, CELL - 2 * inset, height), VERDIGRIS);
        canvas.rect(inset, y + height - 1, CELL - 2 * inset, 1, mix(VERDIGRIS.deep, INK, 30));
    }
    canvas.into_image()
}
