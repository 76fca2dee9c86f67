//! The prison's scenery.

use framelab_render_soft::{Colour, Rect};
use glam::vec2;

use super::{cells, hang_chain};
use crate::brush::palette::{
    AZURE, BONE, CRIMSON, FIRE, FIRELIGHT, GOLD, INK, IRON, MOSS, STEEL, STONE, STRAW, WOOD,
};
use crate::brush::{Canvas, cycle, heading, mix, roll};
use crate::clip::{ClipWriter, Timing};

const MOONLIGHT: Colour = Colour::rgb(96, 140, 170);

const UNLIT: [(&str, fn() -> Canvas); 6] = [
    ("banner", banner),
    ("bars", bars),
    ("shackles", shackles),
    ("crack", crack),
    ("bricks", bricks),
    ("grate", grate),
];

/// Whether the piece of this name needs wall behind it.
pub(super) fn hangs_on_wall(name: &str) -> bool {
    matches!(name, "torch" | "window") || UNLIT.iter().any(|&(unlit, _)| unlit == name)
}

pub(super) fn paint(writer: &mut ClipWriter) {
    // On the wall.
    let clip = writer.animation("scenery.torch", Timing::Loop(12.0), cycle(8).map(torch));
    clip.glowing((12, 20), 104, FIRELIGHT);
    writer.still("scenery.window", window()).glowing((24, 38), 96, MOONLIGHT);
    for (name, picture) in UNLIT {
        writer.still(&format!("scenery.{name}"), picture());
    }

    // Hanging from a ceiling.
    writer.still("scenery.chain", chain());
    writer.still("scenery.cage", cage());
    writer.still("scenery.moss", moss());
    writer.still("scenery.cobweb", cobweb());

    // On a floor.
    writer.still("scenery.bones", bones());
    writer.still("scenery.rubble", rubble());
    writer.still("scenery.straw", straw());
    let clip = writer.animation("scenery.candles", Timing::Loop(8.0), cycle(4).map(candles));
    clip.glowing((12, 12), 56, FIRELIGHT.faded(220));
    writer.still("scenery.bucket", bucket());
    writer.still("scenery.weeds", weeds());
    writer.still("scenery.rack", rack());
}

fn torch(phase: f32) -> Canvas {
    let mut canvas = cells(1, 2);
    canvas.block(9, 32, 6, 10, IRON.dimmed());
    canvas.limb((vec2(12.0, 27.0), 2.0), (vec2(12.0, 44.0), 1.1), WOOD);
    canvas.block(9, 35, 6, 2, IRON);
    canvas.stamp(7, 24, "4.4.44.3.2 3232332121 .12222110. ..011100..", &[IRON]);
    let mut canvas = canvas.outlined();
    canvas.halo(vec2(12.0, 18.0), vec2(12.0, 17.0), FIRE.base, 0.85);
    canvas.flame(vec2(12.0, 25.0), vec2(9.5, 19.0), phase, FIRE);
    for (x, lead) in [(9.0, 0.0), (14.0, 0.55)] {
        let age = (phase + lead).fract();
        let spark = FIRE.tone(3 - (age * 3.0) as i32);
        canvas.dot((x + age * 2.0) as i32, (11.0 - age * 11.0) as i32, spark);
    }
    canvas
}

fn window() -> Canvas {
    let mut canvas = cells(2, 3);
    let (frame, stone) = (Rect::new(6, 2, 36, 56), STONE.dimmed());
    canvas.arch_stones(frame, 6, stone);
    canvas.arch(frame, 6..18, |x, y, inside| {
        let moon = vec2(x as f32 - 19.5, y as f32 - 22.0).length();
        match () {
            () if inside < 8 && x < 24 => mix(stone.deep, INK, 40),
            () if inside < 8 => mix(stone.base, AZURE.light, 35),
            () if x % 7 == 6 || y == 33 || y == 46 => mix(IRON.deep, INK, 30),
            () if moon < 4.6 => AZURE.shine,
            () if moon < 7.5 => mix(AZURE.light, AZURE.base, 25),
            () if y > 49 - roll(x / 3, 0, 50, 7) => mix(AZURE.deep, AZURE.shade, 35),
            () => mix(mix(AZURE.shade, AZURE.light, 25), AZURE.light, (y - 8) / 7 * 13),
        }
    });
    canvas.block(4, 57, 40, 4, stone);
    canvas.rect(13, 57, 22, 1, AZURE.light);
    canvas.rect(5, 61, 38, 2, INK.faded(110));
    canvas.shade(Rect::new(8, 58, 40, 14), |x, y| {
        let across = x - 14 - (y - 58) / 2;
        let in_beam = (0..21).contains(&across) && across % 7 != 6;
        in_beam.then(|| AZURE.light.faded((72 - y) as u8 * 4))
    });
    canvas
}

fn banner() -> Canvas {
    const FOLDS: &[u8; 16] = b"2332222122232211";
    const KEY: &str =
        "..332.. .3...2. .3...1. ..221.. ...2... ...2... ...2... ...221. ...2... ...211.";
    let mut canvas = cells(1, 3);
    let cloth = CRIMSON.dimmed();
    canvas.shade(Rect::new(4, 5, 16, 64), |x, y| {
        let hem = 54 + (2 * x - 23).abs() * 2 / 3 + roll(x, 0, 51, 4);
        let tone = i32::from(FOLDS[x as usize - 4] - b'0');
        let braided = x == 5 || x == 18 || y == 10 || y == hem - 6;
        (y < hem).then(|| if braided { GOLD.tone(tone - 1) } else { cloth.tone(tone) })
    });
    canvas.stamp(8, 22, KEY, &[GOLD]);
    canvas.block(2, 3, 20, 2, WOOD);
    for x in [2.5, 21.5] {
        canvas.ball(vec2(x, 4.0), vec2(1.6, 2.0), GOLD.dimmed());
    }
    canvas.outlined()
}

/// The barred front of a cell, with someone still inside.
fn bars() -> Canvas {
    let mut canvas = cells(2, 2);
    let frame = Rect::new(2, 1, 44, 43);
    canvas.arch_stones(frame, 5, STONE.dimmed());
    canvas.arch(frame, 5..22, |_, y, _| mix(INK, STONE.deep, (y - 10).max(0) / 6 * 9));
    canvas.stamp(26, 36, ".1221. 122221 2#22#1 122#11 .1111. .1.1..", &[BONE.dimmed().dimmed()]);
    for x in (11..38).step_by(6) {
        let top = 6 + (x - 23) * (x - 23) / 28;
        canvas.rect(x, top, 1, 43 - top, IRON.base);
        canvas.rect(x + 1, top, 1, 43 - top, IRON.deep);
    }
    canvas.block(7, 24, 34, 2, IRON.dimmed());
    canvas.block(1, 42, 46, 4, STONE.dimmed());
    canvas.rect(2, 46, 44, 2, INK.faded(100));
    canvas
}

fn shackles() -> Canvas {
    let mut canvas = cells(1, 1);
    for (x, bottom) in [(6, 15), (17, 9)] {
        canvas.block(x - 2, 1, 5, 3, IRON);
        hang_chain(&mut canvas, x, 4, bottom);
        canvas.stamp(x - 2, bottom + 1, ".332. 3###2 2#..1 2...1 .110.", &[IRON]);
    }
    canvas
}

fn crack() -> Canvas {
    let mut canvas = cells(1, 1);
    let branches: [&[(f32, f32)]; 3] = [
        &[(6.0, 1.0), (9.0, 6.0), (8.0, 9.0), (13.0, 13.0), (12.0, 17.0), (16.0, 22.0)],
        &[(13.0, 13.0), (17.0, 12.0), (20.0, 14.0)],
        &[(8.0, 9.0), (4.0, 12.0)],
    ];
    for (shift, colour) in [(1.0, STONE.light.faded(44)), (0.0, INK.faded(130))] {
        for pair in branches.iter().flat_map(|branch| branch.windows(2)) {
            let [from, to] = [pair[0], pair[1]].map(|(x, y)| vec2(x + shift, y));
            canvas.line(from, to, colour);
        }
    }
    canvas
}

/// Stones that stick out of the wall. They are only light and shadow, so they suit any wall.
fn bricks() -> Canvas {
    let mut canvas = cells(1, 1);
    for (x, y, width) in [(1, 0, 15), (8, 12, 14)] {
        canvas.rect(x, y, width, 10, STONE.shade.faded(150));
        canvas.rect(x, y, width, 1, STONE.light.faded(90));
        canvas.rect(x, y + 1, 1, 9, STONE.light.faded(50));
        canvas.rect(x + 1, y + 10, width, 2, INK.faded(90));
        canvas.rect(x + width, y + 1, 1, 9, INK.faded(90));
    }
    canvas
}

fn grate() -> Canvas {
    let mut canvas = cells(1, 1);
    canvas.shade(Rect::new(8, 16, 8, 8), |x, y| {
        (y < 20 + roll(x, 0, 52, 5)).then_some(MOSS.shade.faded(110))
    });
    canvas.ball(vec2(12.0, 10.0), vec2(9.0, 9.0), STONE.dimmed());
    canvas.oval(vec2(12.0, 10.0), vec2(6.6, 6.6), |_| INK);
    for (x, height) in [(8, 10), (11, 14), (14, 12), (17, 8)] {
        canvas.rect(x, 10 - height / 2, 1, height, IRON.shade);
    }
    canvas
}

fn chain() -> Canvas {
    let mut canvas = cells(1, 3);
    canvas.block(7, 0, 11, 3, IRON.dimmed());
    hang_chain(&mut canvas, 10, 3, 57);
    hang_chain(&mut canvas, 15, 3, 24);
    canvas.stamp(7, 57, "..232.. ...3... ...32.. ....31. 4....21 3....21 32..210 .32210.", &[IRON]);
    canvas
}

fn cage() -> Canvas {
    const PRISONER: &str = "
        ..2332...
        .233332..
        .2#32#2..
        .122#21..
        ..2121...
        ...1.....
        .23232...
        2.111.2..
        2.232.2..
        1.111.232
        .1.1.32.2
        ..2332..2";
    let mut canvas = cells(1, 3);
    canvas.block(8, 0, 9, 3, IRON.dimmed());
    hang_chain(&mut canvas, 12, 3, 30);
    let dome = Rect::new(2, 32, 21, 34);
    canvas.arch(dome, 0..11, |_, _, inside| if inside == 0 { IRON.base } else { INK.faded(80) });
    canvas.stamp(8, 52, PRISONER, &[BONE]);
    for (x, top) in [(7, 35), (12, 33), (17, 35)] {
        canvas.rect(x, top, 1, 65 - top, IRON.tone(if x < 12 { 3 } else { 2 }));
    }
    canvas.block(9, 31, 7, 3, IRON);
    canvas.block(1, 44, 23, 2, IRON);
    canvas.block(1, 64, 23, 3, IRON);
    canvas.rect(3, 67, 19, 1, INK);
    canvas
}

fn moss() -> Canvas {
    let mut canvas = cells(1, 1);
    for x in 1..23 {
        let fullness = 12 - (2 * x - 23_i32).abs() / 2;
        let trailing = if x % 3 == 1 { roll(x, 0, 53, 10) + fullness } else { fullness / 3 };
        let length = trailing + 1 + roll(x, 0, 54, 2);
        canvas.shade(Rect::new(x, 0, 1, length), |x, y| {
            Some(MOSS.dimmed().tone(1 + roll(x, y / 2, 55, 3)))
        });
    }
    canvas
}

fn cobweb() -> Canvas {
    let mut canvas = cells(1, 1);
    let (hub, silk) = (vec2(11.0, 0.0), STEEL.light.faded(60));
    let spokes = [(4.0, 12.0), (42.0, 14.0), (80.0, 17.0), (128.0, 14.0), (176.0, 11.0)]
        .map(|(angle, length)| heading(angle) * length);
    for spoke in spokes {
        canvas.line(hub, hub + spoke, silk);
    }
    for share in [0.42, 0.8] {
        for pair in spokes.windows(2) {
            canvas.line(hub + pair[0] * share, hub + pair[1] * share, silk);
        }
    }
    canvas
}

fn bones() -> Canvas {
    const BONES: &str = "
        ..23332..............
        .2333322.............
        .2##3##1.....2.2.....
        .2##2##1....2.2.2....
        ..22#21..3..2.1.2..2.
        ..21211.3222111112222
        ..1.1.1..1.........1.";
    let mut canvas = cells(1, 1);
    canvas.stamp(1, 17, BONES, &[BONE.dimmed().brightened()]);
    canvas.outlined()
}

fn rubble() -> Canvas {
    let mut canvas = cells(1, 1);
    for (x, y, width, height) in [(8, 16, 7, 4), (3, 20, 8, 4), (12, 19, 6, 5), (20, 22, 3, 2)] {
        canvas.block(x, y, width, height, STONE);
    }
    canvas.outlined()
}

fn straw() -> Canvas {
    let mut canvas = cells(1, 1);
    canvas.ball(vec2(12.0, 24.0), vec2(10.0, 4.5), STRAW.dimmed());
    for stalk in 0..16 {
        let root = vec2(5.0 + roll(stalk, 0, 56, 14) as f32, 23.0 - roll(stalk, 0, 57, 3) as f32);
        let lie = heading(-172.0 + roll(stalk, 0, 58, 40) as f32 + (stalk % 2 * 125) as f32);
        canvas.line(root, root + lie * 5.0, STRAW.tone(1 + stalk % 3));
    }
    canvas
}

fn candles(phase: f32) -> Canvas {
    const CANDLES: [(i32, i32); 3] = [(5, 6), (10, 10), (16, 4)];
    let mut canvas = cells(1, 1);
    canvas.rect(3, 23, 18, 1, BONE.shade);
    for (x, height) in CANDLES {
        canvas.block(x, 24 - height, 3, height, BONE);
    }
    let mut canvas = canvas.outlined();
    for (x, height) in CANDLES {
        let wick = vec2(x as f32 + 1.5, (23 - height) as f32);
        canvas.halo(wick - vec2(0.0, 2.0), vec2(6.0, 7.0), FIRE.base, 0.7);
        canvas.flame(wick, vec2(2.6, 6.0), phase + x as f32 * 0.37, FIRE);
    }
    canvas
}

fn bucket() -> Canvas {
    const BUCKET: &str = "
        ...bcccb...
        ..c.....b..
        .c.......b.
        33333332221
        32132212110
        cddcccbbbaa
        32132212110
        .213221211.
        .213221211.
        .cdcccbbba.
        .212221110.";
    let mut canvas = cells(1, 1);
    canvas.stamp(6, 13, BUCKET, &[WOOD.dimmed(), IRON]);
    canvas.outlined()
}

fn weeds() -> Canvas {
    let mut canvas = cells(1, 1);
    for blade in 0..9 {
        let (root, spread) = (vec2(8.0 + blade as f32, 23.0), (blade - 4) as f32);
        let length = 4.0 + roll(blade, 0, 59, 5) as f32;
        let bend = root + heading(spread * 8.0 - 90.0) * length;
        canvas.line(root, bend, MOSS.tone(blade % 2));
        let tip = bend + heading(spread * 18.0 - 90.0) * length * 0.5;
        canvas.line(bend, tip, MOSS.tone(1 + blade % 2));
    }
    canvas
}

/// A rack of the guards' weapons.
fn rack() -> Canvas {
    const HEADS: [&str; 3] = [
        "...3... ..432.. ..432.. .34321. ..321.. ...1...",
        "...3... ...3.34 .232234 ...2234 ...2.34 ...2..3",
        "3..3..2 3..3..2 3..3..1 3223221 ..121.. ...1...",
    ];
    let mut canvas = cells(2, 2);
    let timber = WOOD.dimmed();
    for y in [21, 39] {
        canvas.block(3, y, 42, 3, timber);
    }
    for x in [5, 39] {
        canvas.block(x, 17, 4, 31, timber);
    }
    for ((x, top), head) in [(14, 3), (22, 6), (31, 4)].into_iter().zip(HEADS) {
        canvas.rect(x, top + 4, 1, 44 - top, WOOD.base);
        canvas.stamp(x - 3, top, head, &[STEEL.dimmed()]);
    }
    let mut canvas = canvas.outlined();
    hang_chain(&mut canvas, 45, 24, 36);
    canvas
}
