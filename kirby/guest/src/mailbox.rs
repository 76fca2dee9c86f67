//! The memory that host and guest share.
//!
//! Little-endian, with no padding and no field wider than 32 bits, so the layout is the same on
//! the DS. All zeros is a valid mailbox that asks for nothing.
//!
//! | Offset | Bytes | Field | Writer |
//! |---|---|---|---|
//! | 0 | 12 | [`Header`] | guest |
//! | 12 | 288 | [`Input`]: terrain and requests | host |
//! | 300 | 31 x 12 | [`Input::enemies`] | host |
//! | 672 | 32 | [`Output`]: the hero | guest |
//! | 704 | 31 x 12 | [`Output::enemies`] | guest |

use core::mem::offset_of;

use bytemuck::{Pod, Zeroable};

use crate::{ENEMY_SLOTS, Effect, Enemy, Facing, Pose, Terrain, Vector};

/// Where the mailbox is on a DS: halfway up main RAM, far above the program.
pub const MAILBOX_ADDRESS: u32 = 0x0220_0000;
/// The offset of [`Mailbox::input`], in bytes.
pub const INPUT_OFFSET: u32 = offset_of!(Mailbox, input) as u32;
/// The offset of [`Mailbox::output`], in bytes.
pub const OUTPUT_OFFSET: u32 = offset_of!(Mailbox, output) as u32;
/// Marks a mailbox that a guest has written. It reads `FLAB` in a memory dump.
pub const MAGIC: u32 = u32::from_le_bytes(*b"FLAB");
/// Goes up with every change to the layout, so that a stale ROM can be refused.
pub const LAYOUT_VERSION: u32 = 1;

const _: () = assert!(cfg!(target_endian = "little"), "the mailbox is little-endian");

/// Everything that passes between host and guest, apart from the keys and the picture.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Mailbox {
    /// Written by the guest on every step.
    pub header: Header,
    /// Written by the host before each step. The guest never changes it.
    pub input: Input,
    /// Written by the guest on every step.
    pub output: Output,
}

impl Mailbox {
    /// The mailbox of a guest that has booted, and has yet to step.
    pub fn ready() -> Self {
        Self { header: Header::after(0), ..Self::default() }
    }
}

/// Shows the host that the guest is running.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Header {
    /// [`MAGIC`], once the guest is ready for its first step.
    pub magic: u32,
    /// The [`LAYOUT_VERSION`] that the guest was built with.
    pub version: u32,
    /// The steps run so far. Wraps.
    pub steps: u32,
}

impl Header {
    /// The header after that many steps.
    pub const fn after(steps: u32) -> Self {
        Self { magic: MAGIC, version: LAYOUT_VERSION, steps }
    }
}

/// What the host tells the guest.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Input {
    /// The level near the hero. He waits where he is while the window does not cover him.
    pub terrain: Terrain,
    /// Puts the middle of the hero's feet at a position, at rest. The first one creates him.
    /// It frees every held enemy, where the last step left it.
    pub placement: Request,
    /// Hurts the hero and throws him with a velocity, of at most 12 pixels a step on each axis.
    /// It frees every held enemy that is not reeling.
    pub knock: Request,
    /// The enemies near the hero.
    pub enemies: [Enemy; ENEMY_SLOTS],
}

/// An order that the guest obeys once, on the first step that sees a new serial.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Request {
    /// A new guest takes 0 as already seen.
    pub serial: u32,
    /// The position or velocity asked for.
    pub value: Vector,
}

impl Request {
    /// Asks for `value`, in place of any request that the guest has not seen yet.
    pub fn send(&mut self, value: Vector) {
        *self = Self { serial: self.serial.wrapping_add(1), value };
    }

    /// Gives the value if the serial differs from `seen`, and updates `seen`.
    pub(crate) fn receive(&self, seen: &mut u32) -> Option<Vector> {
        (core::mem::replace(seen, self.serial) != self.serial).then_some(self.value)
    }
}

/// The hero and his enemies after a step. All zeros until he is placed.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Output {
    /// The middle of his feet. On the ground, y is exactly the top of the floor's cell.
    pub position: Vector,
    /// In pixels a step.
    pub velocity: Vector,
    /// The jumps begun from the ground; flaps and drops do not count. Wraps.
    pub jumps: u32,
    /// The width in pixels of the body that can be hit, centred on `position`.
    pub body_width: u16,
    /// The height in pixels of the body that can be hit, upwards from `position`.
    pub body_height: u16,
    // Bytes behind accessors, because RAM may hold values that an enum or a bool may not.
    pub(crate) faces_left: u8,
    pub(crate) pose: u8,
    pub(crate) on_ground: u8,
    pub(crate) spare: u8,
    /// The swings begun. Wraps.
    pub swings: u32,
    /// What became of each of [`Input::enemies`].
    pub enemies: [Effect; ENEMY_SLOTS],
}

impl Output {
    /// The way that the hero faces.
    pub fn facing(&self) -> Facing {
        if self.faces_left == 0 { Facing::Right } else { Facing::Left }
    }

    /// What he is doing. An unknown byte reads as [`Pose::Absent`].
    pub fn pose(&self) -> Pose {
        Pose::from_byte(self.pose)
    }

    /// Whether he stands on a solid cell or a platform.
    pub fn on_ground(&self) -> bool {
        self.on_ground != 0
    }
}
