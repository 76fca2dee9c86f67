//! Things in a level that are neither creatures nor scenery.

mod fixtures;
mod loose;
mod merchant;

use framelab_render_soft::Rect;
use glam::{Vec2, vec2};

use crate::brush::Canvas;
use crate::brush::palette::{BONE, CLAY, CRIMSON, FIRELIGHT, GOLD, INK, IRON, WOOD};
use crate::clip::ClipWriter;

pub(crate) fn paint(writer: &mut ClipWriter) {
    writer.still("shadow", shadow());
    writer.still("prop.chest.shut", chest(false)).glowing((0, -10), 48, FIRELIGHT.faded(150));
    writer.still("prop.chest.open", chest(true));
    writer.still("prop.crate", wooden_crate());
    writer.still("prop.urn", urn());
    fixtures::paint(writer);
    loose::paint(writer);
    merchant::paint(writer);
}

fn shadow() -> Canvas {
    let mut canvas = Canvas::centred(26, 6);
    let softly = |offset: Vec2| INK.faded((150.0 * (1.0 - offset.length_squared())) as u8);
    canvas.oval(Vec2::ZERO, vec2(13.0, 3.0), softly);
    canvas
}

fn chest(open: bool) -> Canvas {
    let mut canvas = Canvas::standing(32, 28);
    canvas.block(-13, -11, 26, 11, WOOD);
    canvas.rect(-12, -6, 24, 1, WOOD.shade);
    if open {
        canvas.block(-13, -25, 26, 12, GOLD.dimmed());
        canvas.block(-11, -23, 22, 10, CRIMSON.dimmed());
        canvas.rect(-12, -14, 24, 3, INK);
    } else {
        canvas.limb((vec2(-8.0, -14.0), 5.2), (vec2(8.0, -14.0), 5.2), WOOD);
        canvas.rect(-13, -12, 26, 1, INK);
    }
    canvas.block(-13, -11, 26, 2, GOLD);
    let band_height = if open { 11 } else { 19 };
    for x in [-10, 7] {
        canvas.block(x, -band_height, 3, band_height, GOLD);
    }
    canvas.stamp(-2, -11, "4332 3##2 3##1 .21.", &[GOLD]);
    canvas.outlined()
}

fn wooden_crate() -> Canvas {
    let mut canvas = Canvas::standing(24, 22);
    for x in (-10..10).step_by(4) {
        canvas.block(x, -20, 4, 20, WOOD.dimmed());
    }
    canvas.limb((vec2(-8.0, -2.0), 1.7), (vec2(8.0, -18.0), 1.7), WOOD);
    for (x, y, width, height) in
        [(-10, -20, 3, 20), (7, -20, 3, 20), (-10, -20, 20, 3), (-10, -3, 20, 3)]
    {
        canvas.block(x, y, width, height, WOOD);
    }
    for (x, y) in [(-9, -19), (8, -19), (-9, -2), (8, -2)] {
        canvas.dot(x, y, IRON.deep);
    }
    canvas.outlined()
}

fn urn() -> Canvas {
    let mut canvas = Canvas::standing(20, 24);
    canvas.block(-4, -2, 8, 2, CLAY.dimmed());
    canvas.block(-3, -19, 6, 5, CLAY.dimmed());
    canvas.limb((vec2(0.0, -10.0), 7.0), (vec2(0.0, -5.5), 4.4), CLAY);
    canvas.block(-5, -21, 10, 2, CLAY);
    canvas.shade(Rect::new(-7, -12, 14, 3), |x, y| {
        let on_zigzag = (x.rem_euclid(4) - 2).abs() == y + 12;
        Some(if on_zigzag { BONE.tone(if x < 2 { 2 } else { 1 }) } else { CLAY.deep })
    });
    canvas.outlined()
}
