//! The state of the keys, which a window or a scenario's plan writes in the Events phase.

use bevy_ecs::prelude::{ResMut, Resource};

macro_rules! keys {
    ($($key:ident)*) => {
        /// A key on the keyboard.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Key {
            $(#[doc = concat!("The ", stringify!($key), " key.")] $key,)*
        }

        impl Key {
            /// Every key, with its name.
            pub const ALL: &[(&str, Key)] = &[$((stringify!($key), Key::$key),)*];
        }
    };
}

keys! {
    Left Right Up Down Space Enter Tab Backspace
    LeftShift RightShift LeftCtrl RightCtrl LeftAlt RightAlt
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
}

/// A set of keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KeySet(u64);

impl KeySet {
    /// The set of `keys`.
    pub const fn of(keys: &[Key]) -> Self {
        match keys {
            [] => Self(0),
            [key, rest @ ..] => Self(1 << *key as u32 | Self::of(rest).0),
        }
    }

    /// Whether `key` is in the set.
    pub const fn contains(self, key: Key) -> bool {
        self.0 >> key as u32 & 1 == 1
    }

    /// Whether the two sets share a key.
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// How key presses reach the game. A mod pays more to read real ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KeySource {
    /// A test harness writes them straight into the game.
    #[default]
    Injected,
    /// They come from the keyboard.
    Real,
}

/// Which keys are down in this frame.
#[derive(Resource, Debug, Default)]
pub struct Keyboard {
    /// Where the presses come from.
    #[doc(hidden)]
    pub source: KeySource,
    held: KeySet,
    pressed: KeySet,
}

impl Keyboard {
    /// Presses or releases `key`.
    #[doc(hidden)]
    pub fn set(&mut self, key: Key, down: bool) {
        let bit = KeySet::of(&[key]).0;
        if down {
            self.pressed.0 |= bit & !self.held.0;
            self.held.0 |= bit;
        } else {
            self.held.0 &= !bit;
        }
    }

    /// The keys that are down. A key that went down and up within this frame counts, so that no
    /// tap is too short to be seen.
    pub fn down(&self) -> KeySet {
        KeySet(self.held.0 | self.pressed.0)
    }

    /// The keys that went down in this frame.
    pub fn pressed(&self) -> KeySet {
        self.pressed
    }
}

pub(crate) fn forget_presses(mut keyboard: ResMut<Keyboard>) {
    keyboard.pressed = KeySet::default();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_within_one_frame_is_seen() {
        let mut keyboard = Keyboard::default();
        keyboard.set(Key::Space, true);
        keyboard.set(Key::Space, false);
        assert!(keyboard.down().contains(Key::Space));
        assert!(keyboard.pressed().contains(Key::Space));
    }

    #[test]
    fn a_held_key_is_not_pressed_again() {
        let mut keyboard = Keyboard { held: KeySet::of(&[Key::X]), ..Keyboard::default() };
        keyboard.set(Key::X, true);
        assert_eq!(keyboard.pressed(), KeySet::default());
    }

    #[test]
    fn every_key_has_a_bit() {
        assert!(Key::ALL.len() <= 64);
    }
}
