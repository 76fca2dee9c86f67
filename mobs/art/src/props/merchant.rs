//! The merchant: a heap of robes and wares behind a lamp on a pole.

use glam::vec2;

use crate::brush::palette::{
    AZURE, BONE, CRIMSON, FIRE, FIRELIGHT, GOLD, INK, LEATHER, PLUM, STRAW, TEAL, WOOD,
};
use crate::brush::{Canvas, cycle, wave};
use crate::clip::{ClipWriter, Timing};

const FACE: &str = "
    .......34.......
    .....233321.....
    ..223333222211..
    2333332222221110
    ..00########00..
    ....###E##E#....
    ....#bcddddb....
    .....bcdeddc....
    ......cdddc.....
    ......bcddb.....
    .......cdb......
    ........c.......";

pub(super) fn paint(writer: &mut ClipWriter) {
    let clip = writer.animation("prop.merchant", Timing::Loop(4.0), cycle(4).map(merchant));
    clip.glowing((16, -38), 100, FIRELIGHT);
}

fn merchant(phase: f32) -> Canvas {
    let mut canvas = Canvas::standing(56, 60);
    let breath = i32::from(phase >= 0.5);
    let sink = vec2(0.0, breath as f32);

    canvas.limb((vec2(-11.0, -33.0), 7.5), (vec2(-12.0, -17.0), 8.0), LEATHER);
    canvas.limb((vec2(-17.0, -42.0), 3.4), (vec2(-6.0, -43.0), 3.4), TEAL.dimmed());
    canvas.rect(-19, -27, 12, 2, LEATHER.deep);
    for (x, y, potion) in [(-20.0, -20.0, CRIMSON), (-15.0, -16.0, AZURE)] {
        canvas.line(vec2(x, -26.0), vec2(x, y), BONE.shade);
        canvas.ball(vec2(x + 0.5, y), vec2(2.6, 3.0), potion.brightened());
    }

    let (shoulders, hem) = ((vec2(0.0, -27.0) + sink, 7.0), (vec2(0.0, -3.0), 10.5));
    canvas.contour(shoulders, hem, INK.faded(170));
    canvas.limb(shoulders, hem, PLUM);
    canvas.line(vec2(3.0, -20.0), vec2(4.0, -1.0), GOLD.shade);
    canvas.line(vec2(-4.0, -15.0), vec2(-6.0, -3.0), PLUM.shade);
    canvas.rect(-10, -2, 20, 1, GOLD.shade);
    canvas.stamp(-7, breath - 42, FACE, &[STRAW, BONE, GOLD]);

    canvas.block(12, -52, 2, 52, WOOD);
    canvas.block(12, -52, 9, 2, WOOD);
    let (shoulder, cuff) = ((vec2(-1.0, -25.0) + sink, 2.8), (vec2(8.0, -20.0), 3.2));
    canvas.contour(shoulder, cuff, INK.faded(130));
    canvas.limb(shoulder, cuff, PLUM);
    canvas.ball(vec2(12.5, -21.0), vec2(2.2, 2.2), BONE);
    let lamp = "..1.. ..1.. .232. 23221 1ded1 1eee1 1ded1 .110.";
    canvas.stamp(17 + wave(phase).round() as i32, -50, lamp, &[GOLD, FIRE]);
    let mut canvas = canvas.outlined();
    canvas.halo(vec2(19.5, -44.5), vec2(8.0, 8.0), FIRE.base, 0.7);
    canvas
}
