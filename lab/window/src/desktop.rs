//! The [`Window`] of a real desktop, through minifb.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use framelab_render_soft::Image;
use framelab_study::Error;
use glam::IVec2;
use minifb::{InputCallback, ScaleMode, WindowOptions};

use super::window::{Event, Window, WindowKey};
use crate::terminal::tell;

/// Xlib waits for ever for a display that accepts a connection and then says nothing.
const OPEN_TIMEOUT: Duration = Duration::from_secs(10);

/// A window on the user's display.
pub struct DesktopWindow {
    window: minifb::Window,
    events: EventQueue,
    has_focus: bool,
    opened: Instant,
    /// Whether Ctrl-C was pressed in the terminal.
    is_interrupted: fn() -> bool,
}

/// Queues key events: minifb's key table would lose a tap that begins and ends between two polls.
#[derive(Clone, Default)]
struct EventQueue(Rc<RefCell<Vec<Event>>>);

impl InputCallback for EventQueue {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: WindowKey, down: bool) {
        self.0.borrow_mut().push(if down { Event::Down(key) } else { Event::Up(key) });
    }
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
        Ok(Self { window, events, has_focus: false, opened: Instant::now(), is_interrupted })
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
        let (width, height) = (picture.width() as usize, picture.height() as usize);
        // A failure to show one picture is no reason to end the game: the next may succeed.
        let _ =
            self.window.update_with_buffer(bytemuck::cast_slice(picture.pixels()), width, height);
    }

    fn take_events(&mut self) -> Vec<Event> {
        self.window.update();
        let mut events = self.events.0.take();
        let had_focus = std::mem::replace(&mut self.has_focus, self.window.is_active());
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
