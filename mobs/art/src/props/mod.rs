//! Things in a level that are neither creatures nor scenery.

mod containers;
mod fixtures;
mod loose;
mod merchant;

use glam::{Vec2, vec2};

use crate::brush::Canvas;
use crate::brush::palette::INK;
use crate::clip::ClipWriter;

pub(crate) fn paint(writer: &mut ClipWriter) {
    writer.still("shadow", shadow());
    containers::paint(writer);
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
