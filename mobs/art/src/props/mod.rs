//! Things in a level that are neither creatures nor scenery.

mod containers;
mod fixtures;
mod loose;
mod merchant;

use glam::{Vec2, vec2};

use crate::brush::Canvas;
use crate::brush::palette::INK;
use crate::clip::Album;

pub(crate) fn paint(album: &mut Album) {
    album.still("shadow", shadow());
    containers::paint(album);
    fixtures::paint(album);
    loose::paint(album);
    merchant::paint(album);
}

fn shadow() -> Canvas {
    let mut canvas = Canvas::centred(26, 6);
    let softly = |offset: Vec2| INK.faded((150.0 * (1.0 - offset.length_squared())) as u8);
    canvas.oval(Vec2::ZERO, vec2(13.0, 3.0), softly);
    canvas
}
