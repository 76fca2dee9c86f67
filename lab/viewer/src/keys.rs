//! The player's keys, on their way from a window or a page to the game.

use std::collections::VecDeque;

use framelab_sim::Key;

/// Keeps every press and release until a frame takes it, however long the game is paused.
#[derive(Default)]
pub(super) struct KeyQueue(VecDeque<(Key, bool)>);

impl KeyQueue {
    /// Queues a press or a release, and says whether the game has such a key.
    pub(super) fn push(&mut self, name: &str, down: bool) -> bool {
        game_key(name).map(|key| self.0.push_back((key, down))).is_some()
    }

    /// Takes one frame's presses and releases. A frame can see only one press of each key, so a
    /// second press waits for the next frame.
    pub(super) fn take_for_frame(&mut self) -> Vec<(Key, bool)> {
        let mut changes = Vec::new();
        while let Some(change) =
            self.0.pop_front_if(|&mut (key, down)| !down || !changes.contains(&(key, true)))
        {
            changes.push(change);
        }
        changes
    }

    /// The presses that no frame has taken yet.
    pub(super) fn waiting(&self) -> Vec<Key> {
        self.0.iter().filter(|&&(_, down)| down).map(|&(key, _)| key).collect()
    }
}

/// minifb and the game give keys the same names, apart from letter case.
fn game_key(name: &str) -> Option<Key> {
    Key::ALL.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, key)| key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_key_reaches_the_game() {
        for (window, game) in [
            ("Left", Key::Left),
            ("X", Key::X),
            ("NumPad4", Key::Numpad4),
            ("RightCtrl", Key::RightCtrl),
            ("Backspace", Key::Backspace),
        ] {
            assert_eq!(game_key(window), Some(game));
        }
        assert_eq!(game_key("F9"), None);
    }

    #[test]
    fn two_taps_of_one_key_reach_two_frames() {
        let mut queue = KeyQueue::default();
        for down in [true, false, true, false] {
            queue.push("Space", down);
        }
        for _ in 0..2 {
            assert_eq!(queue.take_for_frame(), [(Key::Space, true), (Key::Space, false)]);
        }
        assert_eq!(queue.take_for_frame(), []);
    }
}
