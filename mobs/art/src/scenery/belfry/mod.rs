//! The belfry's scenery.

mod ceiling;
mod floor;
mod wall;

pub(super) use self::wall::hangs_on_wall;
use crate::clip::ClipWriter;

pub(super) fn paint(writer: &mut ClipWriter) {
    wall::paint(writer);
    ceiling::paint(writer);
    floor::paint(writer);
}
