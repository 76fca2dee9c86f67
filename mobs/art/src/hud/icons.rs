//! Icons: 24 pixels a side for slots, 10 for counters.

use framelab_render_soft::{Colour, Rect};
use glam::{Vec2, vec2};

use crate::brush::palette::{AZURE, BONE, CRIMSON, FIRE, GOLD, IRON, STEEL, WOOD};
use crate::brush::{Canvas, Ramp};
use crate::clip::ClipWriter;
use crate::puppet::gear;

const SMALL: [(&str, Ramp, &str); 4] = [
    (
        "heart",
        CRIMSON.brightened(),
        ".33..22. 34322221 33222221 22222221 .222211. ..2211.. ...11...",
    ),
    ("gold", GOLD, "..3332.. .342221. 34241221 32241221 32241221 22241211 .222211. ..1111.."),
    ("cell", AZURE, "..2222.. .234321. 23444321 23443221 22332211 22222211 .122111. ..1111.."),
    ("clock", BONE, "..3333.. .344#43. 3444#442 3444#442 34444##2 34444432 .344332. ..2222.."),
];

const LARGE: [(&str, fn(&mut Canvas)); 5] =
    [("sword", sword), ("bow", bow), ("flask", flask), ("bomb", bomb), ("lock", lock)];

pub(super) fn paint(writer: &mut ClipWriter) {
    for (name, ramp, art) in SMALL {
        let mut canvas = Canvas::exact(10, 10);
        canvas.stamp(1, 1, art, &[ramp]);
        writer.still(&format!("hud.{name}"), canvas.outlined());
    }
    for (name, draw) in LARGE {
        let mut canvas = Canvas::exact(24, 24);
        draw(&mut canvas);
        writer.still(&format!("hud.{name}"), canvas.outlined());
    }
}

fn sword(canvas: &mut Canvas) {
    gear::sword(canvas, vec2(5.5, 18.5), -45.0);
}

fn bow(canvas: &mut Canvas) {
    gear::bow(canvas, vec2(14.0, 10.0), -45.0, 0.72, Some(vec2(6.5, 17.5)));
}

fn flask(canvas: &mut Canvas) {
    canvas.block(10, 5, 4, 5, STEEL);
    canvas.block(10, 2, 4, 3, WOOD);
    canvas.block(9, 4, 6, 2, STEEL);
    canvas.ball(vec2(12.0, 15.0), Vec2::splat(7.0), STEEL);
    canvas.oval(vec2(12.0, 15.0), Vec2::splat(6.0), |offset| match offset.y {
        ..-0.45 => IRON.base,
        ..-0.25 => CRIMSON.shine,
        _ => CRIMSON.tone(if offset.x + offset.y > 0.7 { 2 } else { 3 }),
    });
    canvas.rect(8, 14, 1, 3, Colour::WHITE);
}

fn bomb(canvas: &mut Canvas) {
    canvas.line(vec2(14.0, 8.0), vec2(18.0, 4.0), BONE.base);
    canvas.limb((vec2(12.0, 11.0), 2.2), (vec2(14.5, 8.0), 2.0), GOLD);
    canvas.ball(vec2(10.5, 14.5), Vec2::splat(7.0), IRON);
    canvas.stamp(7, 10, ".44 44. 4..", &[STEEL]);
    canvas.stamp(17, 1, "..2.. 1.3.. .3432 ..3.. ..1.2", &[FIRE]);
}

fn lock(canvas: &mut Canvas) {
    let shackle = Rect::new(7, 3, 10, 9);
    canvas.arch(shackle, 0..2, |x, _, inside| STEEL.tone(3 - inside - i32::from(x > 12)));
    canvas.block(5, 11, 14, 10, GOLD);
    canvas.stamp(10, 13, ".##. #### .##. .##. .##.", &[]);
}
