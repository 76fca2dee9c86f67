//! The DS's buttons as those of libretro's joypad.

use std::ffi::c_uint;

use framelab_guest::Keys;

use crate::abi;

/// Each key, and its number on the joypad. 1 and 9 are Y and X, which [`Keys`] lacks.
const BUTTONS: [(Keys, c_uint); 10] = [
    (Keys::B, 0),
    (Keys::SELECT, 2),
    (Keys::START, 3),
    (Keys::UP, 4),
    (Keys::DOWN, 5),
    (Keys::LEFT, 6),
    (Keys::RIGHT, 7),
    (Keys::A, 8),
    (Keys::L, 10),
    (Keys::R, 11),
];

/// What a core that asks about `button` is told.
pub(crate) fn state(keys: Keys, button: c_uint) -> i16 {
    let mut held = BUTTONS.iter().filter(|(key, _)| keys.contains(*key)).map(|&(_, number)| number);
    match button {
        abi::JOYPAD_MASK => held.map(|number| 1 << number).sum(),
        _ => held.any(|number| number == button).into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mask_and_the_single_buttons_agree() {
        let keys = Keys::A | Keys::L | Keys::SELECT;
        assert_eq!(state(keys, abi::JOYPAD_MASK), 0b0101_0000_0100);
        let held: Vec<_> = (0..40).filter(|&button| state(keys, button) == 1).collect();
        assert_eq!(held, [2, 8, 10]);
    }
}
