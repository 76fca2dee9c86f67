//! Reading the keyboard for the guest.

use bevy_ecs::prelude::*;
use framelab_guest::Keys;
use framelab_sim::{Key, KeySet, KeySource, Keyboard};

use crate::meters::Counter;

/// While one of these is down, the keys are a command to the desktop and not to the guest.
const MODIFIERS: [Key; 4] = [Key::LeftAlt, Key::RightAlt, Key::LeftCtrl, Key::RightCtrl];

const BINDINGS: [(Keys, &[Key]); 10] = [
    (Keys::LEFT, &[Key::Left, Key::A, Key::Numpad4]),
    (Keys::RIGHT, &[Key::Right, Key::D, Key::Numpad6]),
    (Keys::UP, &[Key::Up, Key::W, Key::Numpad8]),
    (Keys::DOWN, &[Key::Down, Key::S, Key::Numpad2, Key::Numpad5]),
    (Keys::A, &[Key::Space, Key::Z, Key::K, Key::Numpad0]),
    (Keys::B, &[Key::X, Key::J, Key::LeftShift, Key::Numpad1]),
    (Keys::R, &[Key::C, Key::L, Key::Numpad3]),
    (Keys::L, &[Key::Q, Key::U]),
    (Keys::START, &[Key::Enter]),
    (Keys::SELECT, &[Key::Backspace, Key::RightShift]),
];

/// The DS's buttons, as the keyboard has held them.
#[derive(Resource, Debug)]
pub(crate) struct Controls {
    pub(crate) read_keys: fn(&mut Counter, KeySet, KeySource) -> Keys,
    held: Keys,
    /// Buttons held since the last step. A frame may hold no guest step, so a tap is kept until a
    /// step has seen it.
    since_last_step: Keys,
}

impl Default for Controls {
    fn default() -> Self {
        Self { read_keys: ask_for_each_key, held: Keys::NONE, since_last_step: Keys::NONE }
    }
}

impl Controls {
    pub(crate) fn take_for_step(&mut self) -> Keys {
        self.held | std::mem::replace(&mut self.since_last_step, Keys::NONE)
    }
}

/// Reads the controls once.
pub(crate) fn read(keyboard: Res<Keyboard>, mut controls: ResMut<Controls>, mut counter: Counter) {
    let (down, source) = (keyboard.down(), keyboard.source);
    let held = (controls.read_keys)(&mut counter, down, source);
    controls.held = held;
    controls.since_last_step |= held;
    counter.add(|meters| meters.input_read, 1);
    counter.add(|meters| meters.device_read, (source == KeySource::Real).into());
}

/// Asking the host about a key is a static call, and each one from a mod allocates a delegate.
pub(crate) fn ask_for_each_key(counter: &mut Counter, down: KeySet, source: KeySource) -> Keys {
    let mut static_calls = 0;
    let held = buttons(|key| {
        // Injected keys are handed straight to the mod, so it need not ask for them.
        static_calls += u64::from(source == KeySource::Real || MODIFIERS.contains(&key));
        down.contains(key)
    });
    counter.add(|meters| meters.static_call, static_calls);
    held
}

/// The `keyboard` fix: the host's key table is a field, and reading a field allocates nothing.
pub(crate) fn read_key_table(_: &mut Counter, down: KeySet, _: KeySource) -> Keys {
    buttons(|key| down.contains(key))
}

fn buttons(mut is_down: impl FnMut(Key) -> bool) -> Keys {
    let is_command = MODIFIERS.map(&mut is_down).contains(&true);
    let mut held = Keys::NONE;
    for (button, keys) in BINDINGS {
        for &key in keys {
            if is_down(key) && !is_command {
                held |= button;
            }
        }
    }
    held
}
