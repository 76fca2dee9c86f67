//! The guest game of framelab: Pip, a round fruit who runs, jumps, floats, swings a leaf-blade,
//! and inhales enemies to spit them at others.
//!
//! The same code runs in the host's process and on a DS, and must give the same bytes on both.
//! So it has no allocation, no floats and no 64-bit arithmetic, it talks only through a
//! [`Mailbox`], and its picture is made of hardware sprites. No content of the mailbox can make
//! it panic.
//!
//! Lengths are host pixels, velocities are pixels a step, and y grows down.
//!
//! ```
//! use framelab_guest::{Ground, Guest, Keys, Mailbox, Terrain, Vector};
//!
//! let start = Vector::from_pixels(100, 240);
//! let mut mailbox = Mailbox::default();
//! mailbox.input.terrain =
//!     Terrain::around(start, |_, row| if row < 10 { Ground::Air } else { Ground::Solid });
//! mailbox.input.placement.send(start);
//!
//! let mut guest = Guest::new();
//! guest.step(Keys::A, &mut mailbox);
//! assert_eq!(mailbox.output.jumps, 1);
//! assert!(mailbox.output.position.y < start.y);
//! ```
#![no_std]

mod art;
mod collision;
mod combat;
mod enemy;
mod fixed;
mod guest;
mod hero;
mod keys;
mod mailbox;
mod object;
mod picture;
mod pose;
#[cfg(not(target_os = "none"))]
mod puppet;
mod terrain;

pub use art::{OBJECT_COUNT, PALETTE, TILES};
pub use enemy::{ENEMY_SLOTS, Effect, Enemy, Hold};
pub use fixed::{Fixed, Vector};
pub use guest::{Guest, STEP_MILLIHERTZ};
pub use keys::Keys;
pub use mailbox::{
    Header, INPUT_OFFSET, Input, LAYOUT_VERSION, MAGIC, MAILBOX_ADDRESS, Mailbox, OUTPUT_OFFSET,
    Output, Request,
};
pub use object::Object;
pub use picture::{
    BACKDROP, OPAQUE, PICTURE_PIVOT, PICTURE_SIZE, Picture, SCREEN_FEET, draw_picture,
};
pub use pose::{Facing, Pose};
#[cfg(not(target_os = "none"))]
pub use puppet::Puppet;
pub use terrain::{CELL_PIXELS, Ground, Terrain};

/// This game, built for the DS by `rom/build`.
#[cfg(not(target_os = "none"))]
pub static ROM: &[u8] = include_bytes!("../pip.nds");
