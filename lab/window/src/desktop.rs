//! The [`Window`] of a real desktop, through minifb.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use framelab_render_soft::{Colour, Image};
use framelab_study::Error;
use glam::IVec2;
use minifb::{ScaleMode, WindowOptions};

use super::event_queue::EventQueue;
use super::window::{Event, Window};
use crate::terminal::tell;

/// Xlib waits for ever for a display that accepts a connection and then says nothing.
const OPEN_TIMEOUT: Duration = Duration::from_secs(10);
/// minifb reads the keyboard as it shows a picture, so the last one is shown again this often.
const POLL_PERIOD: Duration = Duration::from_millis(12);

/// A window on the user's display.
pub struct DesktopWindow {
    window: minifb::Window,
    events: EventQueue,
    picture: Image,
    shown_at: Instant,
    has_focus: bool,
    opened: Instant,
    /// Whether Ctrl-C was pressed in the terminal.
    is_interrupted: fn() -> bool,
}

impl DesktopWindow {
    /// Opens a window of `size` pixels, which reports itself closed once `is_interrupted` is true.
    ///
    /// Fails if there is no display, and exits the process if the display does not answer.
    pub fn open(title: &str, size: IVec2, is_interrupted: fn() -> bool) -> Result<Self, Error> {
        let title = title.replace(char::is_control, " ");
        let options = WindowOptions { scale_mode: ScaleMode::Center, ..WindowOptions::default() };
        let watchdog = start_watchdog();
        let mut window = minifb::Window::new(&title, size.x as usize, size.y as usize, options)
            .map_err(no_display)?;
        drop(watchdog);

        // The frame limiter sleeps between frames, so the window must not sleep as well.
        window.set_target_fps(0);
        let events = EventQueue::default();
        window.set_input_callback(Box::new(events.clone()));
        let (picture, opened) = (Image::filled(size.x, size.y, Colour::BLACK), Instant::now());
        Ok(Self {
            window,
            events,
            picture,
            shown_at: opened,
            has_focus: false,
            opened,
            is_interrupted,
        })
    }

    /// minifb's `update`, which only reads events, must not be mixed with `update_with_buffer`.
    fn show_again(&mut self) {
        let (width, height) = (self.picture.width() as usize, self.picture.height() as usize);
        let pixels = bytemuck::cast_slice(self.picture.pixels());
        // A failure to show one picture is no reason to end the game: the next may succeed.
        _ = self.window.update_with_buffer(pixels, width, height);
        self.shown_at = Instant::now();
    }
}

fn no_display(cause: impl std::fmt::Display) -> Error {
    let cause = format!(
        "there is no display to open a window on ({cause}).\n\
         `framelab run` plays a scene without one, and its --png saves a picture."
    );
    Error::input("play", cause)
}

/// Exits the process unless the returned sender is dropped within [`OPEN_TIMEOUT`].
fn start_watchdog() -> mpsc::Sender<()> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        if receiver.recv_timeout(OPEN_TIMEOUT) == Err(mpsc::RecvTimeoutError::Timeout) {
            let error = no_display("it does not answer");
            tell(format_args!("error: {error}"));
            std::process::exit(error.exit_code().into());
        }
    });
    sender
}

impl Window for DesktopWindow {
    fn show(&mut self, picture: &Image) {
        self.picture.clone_from(picture);
        self.show_again();
    }

    fn take_events(&mut self) -> Vec<Event> {
        if self.shown_at.elapsed() >= POLL_PERIOD {
            self.show_again();
        }
        let mut events = self.events.take();
        // minifb 0.29 gives the opposite on macOS.
        let has_focus = self.window.is_active() != cfg!(target_os = "macos");
        let had_focus = std::mem::replace(&mut self.has_focus, has_focus);
        if had_focus && !self.has_focus {
            events.push(Event::LostFocus);
        }
        if !self.window.is_open() || (self.is_interrupted)() {
            events.push(Event::Closed);
        }
        events
    }

    fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    fn sleep(&mut self, time: Duration) {
        std::thread::sleep(time);
    }
}
