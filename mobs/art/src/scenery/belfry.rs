//! The belfry's scenery: clockwork, bells, and things left by the clock's keeper and the birds.

use framelab_render_soft::{Colour, Rect};
use glam::{Vec2, vec2};

use super::{cells, hang_chain};
use crate::brush::palette::{
    BONE, BRASS, CLAY, CRIMSON, FIRE, INK, IRON, OAK, PLUM, STEEL, STRAW, VERDIGRIS, WOOD,
};
use crate::brush::{Canvas, Ramp, cycle, heading, mix, roll};
use crate::clip::{ClipWriter, Timing};

const CANDLELIGHT: Colour = Colour::rgb(150, 74, 0);
const SUNLIGHT: Colour = Colour::rgb(70, 54, 24);

const UNLIT: [(&str, fn() -> Canvas); 4] =
    [("cog", cog), ("dial", dial), ("pipe", pipe), ("rivets", rivets)];

/// Whether the piece of this name needs wall behind it.
pub(super) fn hangs_on_wall(name: &str) -> bool {
    matches!(name, "sconce" | "gear" | "slit") || UNLIT.iter().any(|&(unlit, _)| unlit == name)
}

pub(super) fn paint(writer: &mut ClipWriter) {
    // On the wall.
    let clip = writer.animation("scenery.sconce", Timing::Loop(10.0), cycle(6).map(sconce));
    clip.glowing((12, 18), 100, CANDLELIGHT);
    writer.animation("scenery.gear", Timing::Loop(8.0), cycle(8).map(gear));
    writer.still("scenery.slit", slit()).glowing((12, 24), 64, SUNLIGHT);
    for (name, picture) in UNLIT {
        writer.still(&format!("scenery.{name}"), picture());
    }

    // Hanging from a ceiling.
    writer.still("scenery.bell", bell());
    writer.still("scenery.rope", rope());
    writer.still("scenery.weight", weight());

    // On a floor.
    writer.still("scenery.books", books());
    writer.still("scenery.barrel", barrel());
    writer.still("scenery.toolbox", toolbox());
    writer.still("scenery.nest", nest());
}

fn sconce(phase: f32) -> Canvas {
    const ARMS: &str = "
        34321........34321
        .321..........321.
        ..2.....32.....2..
        ..31...3321...31..
        ...321.3221.321...
        .....32232211.....";
    const CANDLES: [(i32, i32); 3] = [(4, 21), (11, 16), (17, 21)];
    let mut canvas = cells(1, 2);
    canvas.ball(vec2(12.0, 35.0), vec2(3.5, 8.0), BRASS);
    canvas.stamp(3, 28, ARMS, &[BRASS]);
    for (x, top) in CANDLES {
        canvas.block(x, top, 3, 28 - top, BONE.brightened());
    }
    canvas.block(10, 27, 5, 3, BRASS);
    let mut canvas = canvas.outlined();
    canvas.halo(vec2(12.0, 16.0), vec2(12.0, 15.0), FIRE.base, 0.7);
    for (x, top) in CANDLES {
        let wick = vec2(x as f32 + 1.5, top as f32);
        canvas.flame(wick, vec2(4.0, 9.0), phase + x as f32 * 0.37, FIRE);
    }
    canvas
}

fn gear(phase: f32) -> Canvas {
    let mut canvas = cells(2, 2);
    canvas.gear(Vec2::splat(24.0), 22.5, 6.0, phase, BRASS.veiled(OAK.base, 35));
    canvas.outlined()
}

fn cog() -> Canvas {
    let mut canvas = cells(1, 1);
    canvas.gear(Vec2::splat(12.0), 10.5, 4.0, 0.25, BRASS.dimmed());
    canvas.outlined()
}

/// A dial of the sun and moon, in blue enamel.
fn dial() -> Canvas {
    const ENAMEL: Ramp = Ramp::of(52, 78, 122);
    let mut canvas = cells(3, 3);
    let hub = Vec2::splat(36.0);
    canvas.plate(hub, 34.0, BRASS, |offset| offset.length() > 29.5);
    canvas.oval(hub, Vec2::splat(30.0), |offset| match offset.length() * 30.0 {
        29.0.. => BRASS.deep,
        21.0.. => mix(BONE.shade, BONE.base, 45),
        19.5.. => BRASS.base,
        _ => ENAMEL.tone(if offset.y < 0.25 { 2 } else { 1 }),
    });
    for hour in 0..12 {
        let (outwards, girth) =
            (heading(hour as f32 * 30.0), if hour % 3 == 0 { 1.4 } else { 0.8 });
        canvas.limb((hub + outwards * 23.5, girth), (hub + outwards * 26.5, girth), OAK.dimmed());
        let star = hub + heading(hour as f32 * 137.5) * (7.0 + hour as f32);
        canvas.dot(star.x as i32, star.y as i32, BRASS.light);
    }
    canvas.stamp(26, 41, ".33. 33.. 3... 33.. .332", &[BONE]);
    for (degrees, length) in [(-100.0, 25.0), (25.0, 16.0)] {
        canvas.limb((hub, 1.7), (hub + heading(degrees) * length, 0.8), BRASS.brightened());
    }
    canvas.ball(hub, Vec2::splat(3.5), BRASS);
    canvas.outlined()
}

/// A copper pipe that leaves the wall and goes back into it.
fn pipe() -> Canvas {
    let mut canvas = cells(1, 3);
    let copper = CLAY.dimmed();
    for y in [7.0, 65.0] {
        canvas.ball(vec2(12.0, y), Vec2::splat(5.8), BRASS.dimmed());
        canvas.ball(vec2(12.0, y), Vec2::splat(3.4), copper);
    }
    canvas.cylinder(Rect::new(9, 7, 6, 58), copper);
    for y in [18, 52] {
        canvas.cylinder(Rect::new(7, y, 10, 3), BRASS);
    }
    canvas.ball(vec2(12.0, 34.0), Vec2::splat(6.0), BRASS);
    canvas.oval(vec2(12.0, 34.0), Vec2::splat(4.0), |_| BONE.base);
    canvas.line(vec2(11.0, 34.0), vec2(14.0, 31.0), CRIMSON.shade);
    canvas.outlined()
}

/// The iron cross at the end of a tie rod.
fn rivets() -> Canvas {
    let mut canvas = cells(1, 1);
    let iron = Ramp::of(104, 88, 92);
    canvas.plate(Vec2::splat(12.0), 9.5, iron, |offset| {
        offset.abs().min_element() < 2.0 || offset.length() < 4.5
    });
    for (x, y) in [(11, 4), (4, 11), (11, 11), (18, 11), (11, 18)] {
        canvas.rivet(x, y, IRON);
    }
    canvas
}

fn slit() -> Canvas {
    let mut canvas = cells(1, 2);
    let (frame, stone) = (Rect::new(3, 2, 18, 38), BONE.dimmed());
    canvas.arch_stones(frame, 4, stone);
    canvas.arch(frame, 4..9, |x, y, inside| match inside {
        4 | 5 if x < 12 => OAK.shade,
        4 | 5 => BRASS.light,
        _ => mix(Colour::rgb(190, 220, 255), FIRE.shine, (y / 5 * 16).min(100)),
    });
    canvas.block(2, 39, 20, 3, stone);
    canvas.rect(9, 39, 7, 1, FIRE.shine);
    canvas.rect(3, 42, 18, 2, INK.faded(80));
    canvas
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

fn books() -> Canvas {
    let mut canvas = cells(1, 1);
    for (x, y, width, cover) in
        [(2, 20, 14, CRIMSON.dimmed()), (4, 16, 12, VERDIGRIS), (3, 12, 11, PLUM)]
    {
        canvas.block(x, y, width, 4, cover);
        canvas.rect(x + 3, y + 1, width - 3, 2, BONE.shade);
    }
    canvas.block(18, 12, 4, 12, VERDIGRIS.brightened());
    for y in [14, 21] {
        canvas.rect(18, y, 4, 1, BRASS.light);
    }
    canvas.outlined()
}

fn barrel() -> Canvas {
    let mut canvas = cells(1, 1);
    for y in 5..24_i32 {
        let half = 8 - (y - 14).pow(2) / 30;
        let hoop = matches!(y, 8 | 9 | 19 | 20);
        let material = if hoop { IRON } else { WOOD };
        canvas.cylinder(Rect::new(12 - half, y, 2 * half, 1), material.dimmed());
        for stave in [-1, 0, 1].into_iter().filter(|_| !hoop) {
            canvas.dot(12 + stave * half / 2, y, WOOD.deep);
        }
    }
    canvas.outlined()
}

fn toolbox() -> Canvas {
    let mut canvas = cells(1, 1);
    canvas.stamp(5, 8, "33321 22110 ..c.. ..c.. ..b.. ..b.. ..b.. ..b..", &[STEEL.dimmed(), WOOD]);
    canvas.stamp(15, 8, "3..2 3..1 3221 .21. .21. .21. .21. .21.", &[STEEL.dimmed()]);
    canvas.block(3, 16, 18, 8, VERDIGRIS.brightened());
    canvas.rect(3, 19, 18, 1, VERDIGRIS.shade);
    canvas.block(10, 18, 4, 3, BRASS);
    canvas.outlined()
}

/// A pigeon, sitting.
fn nest() -> Canvas {
    const PIGEON: &str = "
        ........232..
        .......23#2d.
        .......2221..
        11..2332221..
        .1223322221..
        ..111122221..
        ...1111111...";
    let mut canvas = cells(1, 1);
    canvas.stamp(5, 13, PIGEON, &[STEEL.dimmed(), BRASS]);
    for (y, half) in (19..).zip([8, 9, 8, 7, 5]) {
        canvas.shade(Rect::new(12 - half, y, 2 * half, 1), |x, y| {
            Some(STRAW.dimmed().tone(1 + roll((x + y) / 3, y, 153, 3)))
        });
    }
    canvas.outlined()
}
