//! minifb's key events, on any keyboard layout.
//!
//! They are queued, since minifb's key table would lose a tap that begins and ends between two polls.
//!
//! On X11, minifb names a key by what it types without Shift. On AZERTY that is never a digit or a
//! full stop, and the key of 6 is Minus. So for the window's own keys, the typed character decides.

use std::cell::RefCell;
use std::rc::Rc;

use minifb::InputCallback;

use super::window::Event;
use super::window::WindowKey::{self, *};

const DIGITS: [WindowKey; 10] = [Key0, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9];
const SIGNS: [(char, WindowKey); 4] = [('.', Period), (',', Comma), ('-', Minus), ('=', Equal)];

fn key_that_types(character: char) -> Option<WindowKey> {
    let sign = SIGNS.iter().find(|(sign, _)| *sign == character).map(|&(_, key)| key);
    sign.or_else(|| character.to_digit(10).map(|digit| DIGITS[digit as usize]))
}

fn is_on_number_pad(key: WindowKey) -> bool {
    (NumPad0..=NumPadEnter).contains(&key)
}

#[derive(Default)]
struct Queue {
    events: Vec<Event>,
    /// The key of the last event, if that was a press whose character has not come yet.
    pressed: Option<WindowKey>,
}

#[derive(Clone, Default)]
pub(super) struct EventQueue(Rc<RefCell<Queue>>);

impl EventQueue {
    pub(super) fn take(&self) -> Vec<Event> {
        self.0.take().events
    }
}

impl InputCallback for EventQueue {
    fn set_key_state(&mut self, key: WindowKey, down: bool) {
        let mut queue = self.0.borrow_mut();
        queue.events.push(if down { Event::Down(key) } else { Event::Up(key) });
        queue.pressed = down.then_some(key);
    }

    /// A character comes just after the press that typed it, if minifb knows that key.
    fn add_char(&mut self, character: u32) {
        let mut queue = self.0.borrow_mut();
        let pressed = queue.pressed.take();
        let Some(meant) = char::from_u32(character).and_then(key_that_types) else { return };
        match pressed {
            Some(key) if key == meant || is_on_number_pad(key) => return,
            Some(key) if DIGITS.contains(&key) || SIGNS.iter().any(|it| it.1 == key) => {
                queue.events.pop();
            }
            _ => {}
        }
        queue.events.extend([Event::Down(meant), Event::Up(meant)]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_typed_character_decides_which_of_the_windows_keys_was_pressed() {
        let tap = |key| vec![Event::Down(key), Event::Up(key)];
        for (pressed, typed, events) in [
            (Some(Key1), '1', vec![Event::Down(Key1)]),
            (Some(NumPad4), '4', vec![Event::Down(NumPad4)]),
            (Some(X), 'x', vec![Event::Down(X)]),
            // AZERTY's 1, 6 and full stop, and QWERTZ's equals sign.
            (None, '1', tap(Key1)),
            (Some(Minus), '6', tap(Key6)),
            (Some(Semicolon), '.', [vec![Event::Down(Semicolon)], tap(Period)].concat()),
            (Some(Key0), '=', tap(Equal)),
        ] {
            let mut queue = EventQueue::default();
            pressed.into_iter().for_each(|key| queue.set_key_state(key, true));
            queue.add_char(typed.into());
            assert_eq!(queue.take(), events, "{typed}");
        }
    }
}
