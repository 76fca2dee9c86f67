//! The view from the tower: a town under a low sun, and the clouds that pass before it.

use framelab_render_soft::{Colour, Image, Rect};
use glam::{Vec2, vec2};

use crate::brush::palette::FIRE;
use crate::brush::{Canvas, Ramp, mix, roll, wave};
use crate::stage::distance::{TILE_SIZE, sky};

const WIDTH: i32 = 10 * TILE_SIZE;
const HEIGHT: i32 = 8 * TILE_SIZE;
const HORIZON: i32 = 340;

const HAZE: Colour = Colour::rgb(236, 200, 196);
const CLOUD: Ramp = Ramp::from_hex([0xb8a0d8, 0xd8b4dc, 0xf8d4d4, 0xffecd8, 0xfffcec]);
const TILES: Ramp = Ramp::from_hex([0x5c3458, 0x8c4458, 0xb8604c, 0xec9458, 0xffbc78]);
const SLATES: Ramp = Ramp::from_hex([0x383868, 0x484c84, 0x5c68a0, 0x8890bc, 0xc8b8c8]);
const PLASTER: Ramp = Ramp::from_hex([0x3c4070, 0x5c6494, 0x8488ac, 0xe4ccb0, 0xffe8c0]);

pub(super) fn roofs() -> Image {
    let mut canvas = Canvas::strip(WIDTH, HEIGHT);
    let stops = [
        (0, 0x4480f0),
        (130, 0x68b0ff),
        (220, 0xa0d4ff),
        (280, 0xffe4b0),
        (HORIZON + 10, 0xffc468),
    ];
    sky(&mut canvas, WIDTH, &stops);
    let sun = vec2(250.0, HORIZON as f32 - 48.0);
    canvas.halo(sun, Vec2::splat(90.0), FIRE.light, 0.6);
    canvas.oval(sun, Vec2::splat(19.0), |_| Colour::WHITE);
    for bank in 0..9 {
        let foot = vec2((bank * 80 + roll(bank, 0, 130, 50)) as f32, (60 + bank * 97 % 250) as f32);
        cloud(&mut canvas, foot, 8.0 + roll(bank, 0, 131, 5) as f32);
    }
    for x in 0..WIDTH {
        let turns = x as f32 / WIDTH as f32;
        let top = HORIZON - (10.0 + 9.0 * wave(turns * 2.0) + 4.0 * wave(turns * 7.0)) as i32;
        canvas.rect(x, top, 1, HORIZON + 30 - top, mix(HAZE, SLATES.light, 35));
    }
    let mut street = HORIZON + 8;
    for rank in 0..9 {
        let (scale, mut left) = (4 + rank * 2, roll(rank, 0, 132, 40));
        let hazy = |ramp: Ramp| ramp.veiled(HAZE, (72 - rank * 9).max(14));
        canvas.rect(0, street + scale / 2, WIDTH, scale * 4, hazy(PLASTER).shade);
        while left < WIDTH {
            let roof = if roll(left, rank, 133, 3) == 0 { SLATES } else { TILES };
            let eaves = street - roll(left, rank, 134, scale);
            left += house(&mut canvas, (left, eaves), scale, hazy(PLASTER), hazy(roof));
        }
        street += scale * 2 + 3;
    }
    canvas.into_image()
}

/// A house or, now and then, a steeple. Gives its width.
fn house(
    canvas: &mut Canvas,
    (left, eaves): (i32, i32),
    scale: i32,
    wall: Ramp,
    roof: Ramp,
) -> i32 {
    let kind = roll(left, eaves, 135, 16);
    let (width, rise, pitch, slope) = match kind {
        0 => (scale + 1, scale * 2, scale * 2, scale / 2),
        1..=6 => (scale * 2, 0, scale + 1, scale),
        _ => (scale * 2 + roll(left, eaves, 136, scale * 2), 0, scale, scale / 2),
    };
    let (eaves, height) = (eaves - rise, scale * 3 + rise);
    canvas.rect(left, eaves, width, height, wall.base);
    canvas.rect(left, eaves, width / 4, height, wall.light);
    canvas.rect(left, eaves, width, 1 + scale / 8, wall.deep);
    let pane = 1 + scale / 8;
    for x in (left + pane + 1..left + width - pane).step_by(pane as usize * 3) {
        let glass = if roll(x, eaves, 137, 4) == 0 { FIRE.light } else { wall.deep };
        canvas.rect(x, eaves + scale / 2, pane, pane + 1, glass);
    }
    if kind > 6 {
        canvas.block(left + width * 2 / 3, eaves - pitch - scale / 3, pane + 1, scale, wall);
    }
    for up in 0..pitch {
        let inset = slope * (up + 1) / pitch - 1;
        canvas.shade(Rect::new(left + inset, eaves - 1 - up, width - 2 * inset, 1), |x, _| {
            let sunlit = x - left < 2 * slope - inset && x - left < width / 2;
            Some(roof.tone(if sunlit || up == pitch - 1 { 3 } else { 2 - i32::from(up % 3 == 0) }))
        });
    }
    width + roll(left, eaves, 138, 3)
}

/// Near clouds and swifts. They repeat both ways, so a climb never runs out of them.
pub(super) fn clouds() -> Image {
    let mut canvas = Canvas::seamless(8 * TILE_SIZE, 6 * TILE_SIZE);
    for (x, y, puff) in [(90.0, 70.0, 19.0), (400.0, 190.0, 15.0), (210.0, 350.0, 13.0)] {
        cloud(&mut canvas, vec2(x, y), puff);
    }
    for swift in 0..9 {
        let x = swift / 3 * 190 + roll(swift, 0, 139, 50);
        let y = 110 + swift / 3 * 90 + roll(swift, 0, 140, 30);
        canvas.stamp(x, y, "11...11 ..1.1.. ...0...", &[SLATES]);
    }
    canvas.into_image()
}

/// A heap of puffs up to `puff` in radius, on a flat underside whose middle is `foot`.
fn cloud(canvas: &mut Canvas, foot: Vec2, puff: f32) {
    for (tone, sink) in [(4, 0.0), (3, 0.14), (2, 0.55)] {
        for index in -4..=4_i32 {
            let bulk = 1.0 - index.abs() as f32 * 0.19
                + roll(index, foot.x as i32, 141, 30) as f32 / 100.0;
            let centre =
                foot + vec2(index as f32 * 0.85 + sink * 0.5, -bulk * (0.75 - sink * 0.6)) * puff;
            canvas.oval(centre, vec2(1.15, 0.85 - sink * 0.6) * bulk * puff, |_| CLOUD.tone(tone));
        }
    }
    canvas
        .oval(foot, vec2(4.6, 0.2) * puff, |offset| CLOUD.tone(if offset.y < 0.0 { 2 } else { 1 }));
}
