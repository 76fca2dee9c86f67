//! The console's buttons.

use core::ops::{BitOr, BitOrAssign};

/// A set of buttons, in the bit order of the DS's KEYINPUT register, but with 1 for held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Keys(u16);

impl Keys {
    /// No button.
    pub const NONE: Self = Self(0);
    /// Jumps; in the air, puffs up and flaps.
    pub const A: Self = Self(1 << 0);
    /// Swings the blade; stops floating; with a full mouth, spits.
    pub const B: Self = Self(1 << 1);
    /// Has no effect on the game.
    pub const SELECT: Self = Self(1 << 2);
    /// Before any host has placed the hero, starts a practice on an endless floor.
    pub const START: Self = Self(1 << 3);
    /// Runs right.
    pub const RIGHT: Self = Self(1 << 4);
    /// Runs left.
    pub const LEFT: Self = Self(1 << 5);
    /// Flaps while floating.
    pub const UP: Self = Self(1 << 6);
    /// Stops floating; with [`Keys::A`], drops through a platform.
    pub const DOWN: Self = Self(1 << 7);
    /// Inhales while held; with a full mouth, a press spits.
    pub const R: Self = Self(1 << 8);
    /// Has no effect on the game.
    pub const L: Self = Self(1 << 9);

    /// The buttons whose bits are set. Bits above the tenth are dropped.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits & 0x3FF)
    }

    /// One bit for each held button.
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// Whether every button of `keys` is held.
    pub const fn contains(self, keys: Self) -> bool {
        self.0 & keys.0 == keys.0
    }
}

impl BitOr for Keys {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Keys {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// The buttons over two steps, which tells a new press from a hold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pad {
    now: Keys,
    before: Keys,
}

impl Pad {
    pub(crate) const RELEASED: Self = Self { now: Keys::NONE, before: Keys::NONE };

    pub(crate) fn advance(&mut self, now: Keys) {
        *self = Self { now, before: self.now };
    }

    pub(crate) fn held(self, key: Keys) -> bool {
        self.now.contains(key)
    }

    pub(crate) fn pressed(self, key: Keys) -> bool {
        self.held(key) && !self.before.contains(key)
    }
}
