//! All that play needs of a desktop.

use std::time::Duration;

use framelab_render_soft::Image;
pub(super) use minifb::Key as WindowKey;

/// Something that the player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A key went down. It comes again and again while the key is held.
    Down(WindowKey),
    Up(WindowKey),
    /// Keys now go to another window, and so will the release of those that are held.
    LostFocus,
    Closed,
}

/// A place to show pictures, with a keyboard and real time.
pub trait Window {
    fn show(&mut self, picture: &Image);

    /// What has happened since the last call, oldest first.
    fn take_events(&mut self) -> Vec<Event>;

    /// Real time since the window opened.
    fn now(&self) -> Duration;

    fn sleep(&mut self, time: Duration);
}
