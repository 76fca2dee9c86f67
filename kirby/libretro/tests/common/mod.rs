//! What the tests of both cores use.

use std::sync::{Mutex, MutexGuard, PoisonError};

use framelab_console::{Console, Framing};
use framelab_guest::{Keys, Picture};

/// A process may have one core at a time, so each test holds this throughout.
pub(crate) fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The keys of each step of a practice that uses every key that does something.
pub(crate) fn practice() -> impl Iterator<Item = Keys> {
    let moves = [
        (Keys::NONE, 2),
        (Keys::START, 3),
        (Keys::RIGHT, 20),
        (Keys::RIGHT | Keys::A, 10),
        (Keys::LEFT, 4),
        (Keys::A, 4),
        (Keys::UP, 10),
        (Keys::DOWN, 50),
        (Keys::B, 25),
        (Keys::R, 20),
    ];
    moves.into_iter().flat_map(|(keys, steps)| std::iter::repeat_n(keys, steps))
}

/// The picture that `framing` cuts.
pub(crate) fn picture(console: &mut dyn Console, framing: &Framing) -> Picture {
    // Not clear, so that a pixel that is left alone shows.
    let mut picture = [1; _];
    console.read_picture(framing, &mut picture).expect("the console should give a picture");
    picture
}

/// Steps with `keys` held, and gives the hero's picture.
pub(crate) fn play(console: &mut dyn Console, keys: Keys) -> Picture {
    console.set_keys(keys);
    console.step().expect("the console should step");
    picture(console, &Framing::default())
}
