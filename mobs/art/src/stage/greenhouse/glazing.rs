//! The back wall: panes between iron ribs, on a low wall of brick.

use framelab_render_soft::{Colour, Image, Rect};
use glam::vec2;

use crate::CELL;
use crate::brush::palette::{INK, LEAF, VERDIGRIS};
use crate::brush::{Canvas, Ramp, heading, patches, pixel_centre, roll};
use crate::stage::masonry::Masonry;

const BRICK: Ramp = Ramp::from_hex([0x1e282a, 0x343c38, 0x464c42, 0x58604c, 0x748464]);
/// The creepers on the ironwork, hazier than the plants that stand before them.
const CREEPER: Ramp = Ramp::from_hex([0x1c3c42, 0x204644, 0x26524a, 0x2e5e4e, 0x3a6c54]);

/// The distance from one rib to the next.
const SPAN: i32 = 7 * CELL;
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
    for rib in ribs {
        column(&mut canvas, rib);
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
        let glass = |more: i32| CREEPER.shade.faded((12 + more) as u8);
        Some(match (across, down) {
            _ if y < SPRINGING => glass(0),
            (0, _) | (_, 0) => VERDIGRIS.shade.faded(190),
            (1, _) | (_, 1) => VERDIGRIS.deep.faded(50),
            _ if down > PANE.1 - 3 - roll(x / 2, row, 86, 4) => glass(60),
            _ if grime < 2 && matches!(across + down - grime * 9, 16..22 | 25..27) => glint,
            _ => glass(grime * 7),
        })
    });
}

/// The round head of a bay, with bars like the ribs of a fan, and a ring in each spandrel.
fn fanlight(canvas: &mut Canvas, rib: i32) {
    let hub = vec2((rib + SPAN / 2) as f32, SPRINGING as f32);
    for bar in 1..8 {
        let outwards = heading(bar as f32 * -22.5);
        let [from, to] = [27.0, RADIUS - 2.0].map(|distance| hub + outwards * distance);
        canvas.line(from, to, VERDIGRIS.shade.faded(170));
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

fn column(canvas: &mut Canvas, rib: i32) {
    canvas.cylinder(Rect::new(rib - 3, GIRDER, 6, SPRINGING), VERDIGRIS.dimmed());
    canvas.cylinder(Rect::new(rib - 5, SPRINGING, 10, STOREY - SPRINGING), VERDIGRIS.dimmed());
    let (capital, base) = (SPRINGING - 2, STOREY - 12);
    let mouldings = [
        (10, capital, 4),
        (8, capital + 4, 4),
        (6, capital + 8, 4),
        (6, base - 5, 3),
        (8, base, 12),
    ];
    for (half, y, height) in mouldings {
        canvas.cylinder(Rect::new(rib - half, y, 2 * half, height), VERDIGRIS.dimmed());
        canvas.rect(rib - half, y, 2 * half, 1, VERDIGRIS.light);
    }
}

/// Creepers that spread along the girder from a column, and hang from it.
fn overgrow(canvas: &mut Canvas, rib: i32) {
    let dice = |index, salt, sides| roll(rib, index, salt, sides) as f32;
    for strand in 0..3 {
        let top = vec2(rib as f32 + dice(strand, 87, 60) - 30.0, 8.0);
        canvas.creeper(top, 30 + dice(strand, 88, 40) as i32, 7.0, CREEPER);
    }
    let capital = vec2(rib as f32 - 3.0, SPRINGING as f32);
    canvas.creeper(capital, 50 + dice(0, 89, 70) as i32, 8.0, CREEPER);
    for clump in [-1, 1, 0_i32] {
        let centre =
            vec2((rib + clump * 20) as f32 + dice(0, 92, 20) - 10.0, dice(clump, 93, 8) + 6.0);
        canvas.thicket(centre, vec2(22.0, 20.0 - clump.abs() as f32 * 6.0), 7.0, CREEPER);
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
