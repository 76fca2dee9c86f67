//! Scenery that stands on a floor.

use glam::vec2;

use crate::brush::palette::{BONE, FIRE, FIRELIGHT, IRON, MOSS, STEEL, STONE, STRAW, WOOD};
use crate::brush::{Canvas, cycle, heading, roll};
use crate::clip::{ClipWriter, Timing};
use crate::scenery::{cells, hang_chain};

pub(super) fn paint(writer: &mut ClipWriter) {
    writer.still("scenery.bones", bones());
    writer.still("scenery.rubble", rubble());
    writer.still("scenery.straw", straw());
    writer.animation("scenery.candles", Timing::Loop(8.0), cycle(4).map(candles)).glowing(
        (12, 12),
        56,
        FIRELIGHT.faded(220),
    );
    writer.still("scenery.bucket", bucket());
    writer.still("scenery.weeds", weeds());
    writer.still("scenery.rack", rack());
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
        canvas.line(
            bend,
            bend + heading(spread * 18.0 - 90.0) * length * 0.5,
            MOSS.tone(1 + blade % 2),
        );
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
