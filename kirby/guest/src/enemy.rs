//! The mailbox's enemy slots: what the host says of each enemy, and what the guest does to it.

use bytemuck::{Pod, Zeroable};

use crate::Vector;

/// How many enemies the guest can know of at once.
pub const ENEMY_SLOTS: usize = 31;

/// An enemy near the hero. The host keeps it in one slot while it is near, and while it is held.
///
/// Against terrain it has the hero's collision body. For being hit it is 18 x 46 pixels.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Enemy {
    /// 0 for an empty slot. A new id is a new enemy, and ends any hold in the slot.
    pub id: u32,
    /// The middle of its feet. Ignored while the guest holds it.
    pub position: Vector,
}

/// Who moves an enemy: the host if it is free, or else the guest alone.
///
/// The numbers are part of the mailbox's layout.
#[repr(u8)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hold {
    /// Left to the host.
    Free = 0,
    /// Thrown back by a blow.
    Reeling = 1,
    /// On its way to the hero's mouth.
    Pulled = 2,
    /// Out of sight, and wherever the hero is.
    InMouth = 3,
    /// Flying, and hurting the enemies that it meets.
    Spat = 4,
}

/// What a step did to the enemy in a slot.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Effect {
    /// The middle of its feet, with the body clear of solid cells. Meaningless while it is free.
    pub position: Vector,
    /// The damage dealt in this step. A free enemy can take some too, if it has no room to reel.
    pub damage: u16,
    // Bytes behind accessors, because RAM may hold any value.
    pub(crate) hold: u8,
    pub(crate) side: i8,
}

impl Effect {
    /// Who moves the enemy. An unknown byte reads as [`Hold::Free`].
    pub fn hold(&self) -> Hold {
        [Hold::Reeling, Hold::Pulled, Hold::InMouth, Hold::Spat]
            .into_iter()
            .find(|&hold| hold as u8 == self.hold)
            .unwrap_or(Hold::Free)
    }

    /// The way that the last blow or spit sent it: -1 for left, 1 for right, 0 before the first.
    pub fn side(&self) -> i32 {
        i32::from(self.side.signum())
    }
}
