//! The prison's scenery.

mod ceiling;
mod floor;
mod wall;

pub(super) use self::wall::hangs_on_wall;
use crate::clip::Album;

pub(super) fn paint(album: &mut Album) {
    wall::paint(album);
    ceiling::paint(album);
    floor::paint(album);
}
