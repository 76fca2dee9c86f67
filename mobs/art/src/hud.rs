//! The head-up display. Its sprites keep their full size, since layouts count on it: an icon is 24
//! pixels a side for a slot, and 10 for a counter.

use framelab_render_soft::{Colour, Rect};
use glam::{Vec2, vec2};

use crate::brush::palette::{AZURE, BONE, CRIMSON, FIRE, GOLD, INK, IRON, STEEL, WOOD};
use crate::brush::{Canvas, Ramp, mix};
use crate::clip::{ClipWriter, Timing};
use crate::puppet::gear;

/// 0 to 9, then a colon. Each is 5 x 8, and 7 x 10 with its outline.
const DIGITS: [&str; 11] = [
    ".444. 44.44 44.44 44.44 33.33 33.33 33.33 .222.",
    "..44. .444. ..44. ..44. ..33. ..33. ..33. .2222",
    ".444. 44.44 ...44 ..44. .33.. 33... 33... 22222",
    "4444. ...44 ...44 .444. ...33 ...33 ...33 2222.",
    "44.44 44.44 44.44 44.44 33333 ...33 ...33 ...22",
    "44444 44... 44... 4444. ...33 ...33 33.33 .222.",
    ".444. 44... 44... 4444. 33.33 33.33 33.33 .222.",
    "44444 ...44 ...44 ..44. ..33. .33.. .33.. .22..",
    ".444. 44.44 44.44 .444. 33.33 33.33 33.33 .222.",
    ".444. 44.44 44.44 44.44 .3333 ...33 ...33 .222.",
    "..... .44.. .44.. ..... ..... .33.. .33.. .....",
];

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

pub(crate) fn paint(writer: &mut ClipWriter) {
    writer.still("hud.life_frame", frame(128, 12, Colour::CLEAR));
    writer.still("hud.slot", frame(28, 28, mix(INK, IRON.deep, 50).faded(215)));
    writer.still("hud.map_frame", frame(100, 60, Colour::CLEAR));
    for (name, ramp, art) in SMALL {
        writer.still(&format!("hud.{name}"), glyph(10, art, ramp));
    }
    for (name, draw) in LARGE {
        let mut canvas = Canvas::exact(24, 24);
        draw(&mut canvas);
        writer.still(&format!("hud.{name}"), canvas.outlined());
    }
    writer.animation("hud.digits", Timing::Still, DIGITS.map(|digit| glyph(7, digit, BONE)));
}

fn glyph(width: i32, art: &str, ramp: Ramp) -> Canvas {
    let mut canvas = Canvas::exact(width, 10);
    canvas.stamp(1, 1, art, &[ramp]);
    canvas.outlined()
}

/// A border two pixels thick, with brass corners.
fn frame(width: i32, height: i32, inside: Colour) -> Canvas {
    let mut canvas = Canvas::exact(width, height);
    canvas.shade(Rect::new(0, 0, width, height), |x, y| {
        let (across, down) = (x.min(width - 1 - x), y.min(height - 1 - y));
        let metal = if across < 4 && down < 4 { GOLD } else { IRON.brightened() };
        Some(match across.min(down) {
            0 if across == down => Colour::CLEAR,
            0 => metal.tone(if y < height / 2 { 3 } else { 1 }),
            1 => INK,
            _ => inside,
        })
    });
    canvas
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
