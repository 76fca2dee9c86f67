//! The view through the glass: the moon over a misty forest, behind a few great trees.

use framelab_render_soft::{Colour, Image, Rect};
use glam::{Vec2, vec2};

use crate::brush::{Canvas, Ramp, mix, pixel_centre, roll, wave};
use crate::stage::distance::{TILE_SIZE, sky};

const FAR_WIDTH: i32 = 10 * TILE_SIZE;
const FAR_HEIGHT: i32 = 7 * TILE_SIZE;
const NEAR_SIZE: (i32, i32) = (9 * TILE_SIZE, 6 * TILE_SIZE);

const MOON: Colour = Colour::WHITE;
const MIST: Colour = Colour::rgb(136, 214, 184);
const TREE: Ramp = Ramp::from_hex([0x2c5664, 0x2e5c68, 0x32646c, 0x386e72, 0x44807a]);

pub(super) fn far() -> Image {
    let mut canvas = Canvas::strip(FAR_WIDTH, FAR_HEIGHT);
    let stops = [(0, 0x2c3c74), (110, 0x3a6c90), (200, 0x68b0ac), (280, 0xb4eec4)];
    sky(&mut canvas, FAR_WIDTH, &stops);
    for star in 0..110 {
        let (x, y) = (roll(star, 0, 100, FAR_WIDTH), roll(star, 0, 101, 190));
        canvas.dot(x, y, MOON.faded((230 - y) as u8));
    }
    moon(&mut canvas, vec2(470.0, 130.0));
    for (rank, top) in (0..).zip([250, 290, 340, 400]) {
        treetops(&mut canvas, rank, top);
    }
    canvas.into_image()
}

fn moon(canvas: &mut Canvas, centre: Vec2) {
    canvas.halo(centre, Vec2::splat(120.0), MIST, 0.7);
    canvas.oval(centre, Vec2::splat(29.0), |_| MOON);
    for (x, y, radius) in
        [(-10., -9., 8.), (-2., -14., 5.), (11., 5., 7.), (-8., 13., 4.), (14., -10., 3.)]
    {
        canvas.oval(centre + vec2(x, y), Vec2::splat(radius), |_| mix(MOON, TREE.shine, 16));
    }
}

/// One rank of the far forest, whose crowns stand on row `top`. Mist gathers at its foot.
fn treetops(canvas: &mut Canvas, rank: i32, top: i32) {
    let tone = mix(MIST, TREE.base, 32 + rank * 20);
    let (spacing, crown) = (12 + 4 * rank, 12.0 + 5.0 * rank as f32);
    for x in (0..FAR_WIDTH).step_by(spacing as usize) {
        let rise = roll(x, rank, 102, 14) as f32 + 9.0 * wave(x as f32 / 240.0 + rank as f32 * 0.4);
        let foot = vec2((x + roll(x, rank, 103, 8)) as f32, top as f32 - rise);
        canvas.rect(x, foot.y as i32, spacing, top + 1 - foot.y as i32, tone);
        if roll(x, rank, 104, 3) == 0 {
            for row in 0..(crown * 3.0) as i32 {
                let half = row / 4 + row % 5 * row.min(12) / 16;
                let y = (foot.y - crown * 2.4) as i32 + row;
                canvas.rect(foot.x as i32 - half, y, 2 * half + 1, 1, tone);
            }
            continue;
        }
        for (across, up, size) in
            [(0.0, 0.7, 0.5), (-0.5, 0.2, 0.5), (0.5, 0.3, 0.45), (0.0, -0.1, 0.7)]
        {
            let (centre, radii) = (foot + vec2(across, -up) * crown, vec2(1.1, 0.8) * crown * size);
            canvas.oval(centre - Vec2::Y, radii, |_| mix(tone, MIST, 18));
            canvas.oval(centre + Vec2::Y, radii, |_| tone);
        }
    }
    for depth in 0..if rank == 3 { FAR_HEIGHT - top } else { 62 } {
        canvas.rect(0, top + depth, FAR_WIDTH, 1, mix(tone, MIST, (depth / 6 * 5).min(35)));
    }
}

/// Trunks without top or bottom, so that the layer can repeat both ways.
pub(super) fn near() -> Image {
    let (width, height) = NEAR_SIZE;
    let mut canvas = Canvas::seamless(width, height);
    for (x, girth) in [(70, 15), (400, 10)] {
        let middle = |y: i32| x as f32 + 9.0 * wave(y as f32 / height as f32 + x as f32 / 90.0);
        for y in 0..height {
            let left = middle(y) as i32 - girth;
            canvas.shade(Rect::new(left, y, 2 * girth, 1), |x, y| {
                let furrow = roll((x - left) / 2, (y + (x - left) / 2 * 7) / 18, 105, 4) == 0;
                Some(TREE.tone(if x - left > 2 * girth - 3 { 3 } else { i32::from(!furrow) }))
            });
        }
        for bough in 0..3 {
            let y = bough * height / 3 + roll(x, bough, 106, 110);
            let side = if (bough + girth) % 2 == 0 { 1.0 } else { -1.0 };
            let reach = side * (44 + roll(x, bough, 107, 36)) as f32;
            leafy_bough(&mut canvas, vec2(middle(y), y as f32), reach);
        }
    }
    for firefly in 0..26 {
        let (x, y) = (roll(firefly, 0, 108, width), roll(firefly, 0, 109, height));
        canvas.halo(pixel_centre(x, y), Vec2::splat(5.0), Colour::rgb(190, 230, 70), 0.7);
        canvas.dot(x, y, Colour::rgb(255, 255, 150));
    }
    canvas.into_image()
}

fn leafy_bough(canvas: &mut Canvas, fork: Vec2, reach: f32) {
    let (elbow, tip) = (fork + vec2(reach * 0.55, -22.0), fork + vec2(reach, -30.0));
    let bark = Ramp { base: TREE.shade, light: TREE.base, ..TREE };
    canvas.limb((fork, 6.0), (elbow, 3.5), bark);
    canvas.limb((elbow, 3.5), (tip, 2.0), bark);
    for strand in 0..4 {
        let top = tip + vec2(strand as f32 * 17.0 - 28.0, 0.0);
        canvas.creeper(top, 24 + roll(strand, fork.y as i32, 110, 50), 5.0, TREE);
    }
    for (x, y, radius) in [(0.0, -22.0, 34.0), (-26.0, -8.0, 30.0), (24.0, -5.0, 32.0)] {
        canvas.thicket(tip + vec2(x, y), vec2(radius, radius * 0.62), 8.0, TREE);
    }
}
