//! The interface between play and a window, which tests replace with a fake.

use std::time::Duration;

use framelab_render_soft::Image;
pub(super) use minifb::Key as WindowKey;

/// Something that the player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A key went down. The event repeats while the key is held.
    Down(WindowKey),
    /// A key was released.
    Up(WindowKey),
    /// Another window has the focus, so no release will arrive for the keys that are held.
    LostFocus,
    /// The player closed the window, or pressed Ctrl-C in the terminal.
    Closed,
}

/// A place to show pictures, with a keyboard and real time.
pub trait Window {
    /// Displays `picture`.
    fn show(&mut self, picture: &Image);

    /// What has happened since the last call, oldest first.
    fn take_events(&mut self) -> Vec<Event>;

    /// Real time since the window opened.
    fn now(&self) -> Duration;

    /// Waits for `time`.
    fn sleep(&mut self, time: Duration);
}
