//! What the hero is seen to be doing.

use crate::Fixed;

/// The way that the hero faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Facing {
    /// Towards smaller x.
    Left,
    /// Towards greater x.
    Right,
}

impl Facing {
    /// -1 for left and 1 for right.
    pub const fn sign(self) -> i32 {
        match self {
            Self::Left => -1,
            Self::Right => 1,
        }
    }

    /// Turns a length along x into a length ahead, or back again.
    pub(crate) fn ahead(self, length: Fixed) -> Fixed {
        if self == Self::Left { -length } else { length }
    }
}

/// The hero's activity. The numbers are part of the mailbox's layout.
#[repr(u8)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pose {
    /// Not placed yet.
    Absent = 0,
    /// Standing still.
    Idle = 1,
    /// Moving along the ground.
    Run = 2,
    /// Rising.
    Jump = 3,
    /// Falling.
    Fall = 4,
    /// Puffed up.
    Float = 5,
    /// Reeling from a knock, and ignoring the keys.
    Hurt = 6,
    /// Swinging the leaf-blade, on the ground or off it.
    Swing = 7,
    /// Drawing in air, and any enemy that it carries.
    Inhale = 8,
    /// With an enemy in his mouth, moving or not.
    Full = 9,
    /// Has just spat that enemy out.
    Spit = 10,
}

impl Pose {
    pub(crate) fn from_byte(byte: u8) -> Self {
        [Self::Idle, Self::Run, Self::Jump, Self::Fall, Self::Float, Self::Hurt]
            .into_iter()
            .chain([Self::Swing, Self::Inhale, Self::Full, Self::Spit])
            .find(|&pose| pose as u8 == byte)
            .unwrap_or(Self::Absent)
    }
}
