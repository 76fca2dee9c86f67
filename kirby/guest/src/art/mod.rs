//! Pip's looks: an amber fruit with a sprout, leaves for wings and teal boots.
//!
//! He is a puppet of a few hardware sprites. Every part is drawn facing right, at compile time.

mod animation;
mod body;
mod canvas;
mod flourish;
mod frames;
mod limb;
mod palette;
mod sheet;

pub use animation::OBJECT_COUNT;
pub(crate) use animation::objects;
pub use palette::PALETTE;
pub use sheet::TILES;

/// How wide and tall he looks, without the sprout.
pub(crate) const BODY_PIXELS: u16 = 30;
