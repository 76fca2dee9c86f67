//! The window's side of play: it shows the world, listens to keys, and makes the game wait.

use std::collections::VecDeque;
use std::time::Duration;

use bevy_ecs::prelude::World;
use framelab_scenarios::{Fixes, Scenario};
use framelab_sim::{Key, Phase};
use framelab_study::Frame;
use framelab_viewer::{Command, Playback, Status, Viewer};

use super::frame_limiter::FrameLimiter;
use super::window::{Event, Window, WindowKey};

/// The longest that a waiting window goes without polling its keys.
const MAX_SLEEP: Duration = Duration::from_millis(8);
/// An unchanged picture is shown again this often, in case something has covered it.
const REFRESH_PERIOD: Duration = Duration::from_millis(250);

const MESSAGE_DURATION: Duration = Duration::from_secs(6);

/// How to show a run.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The size of a game pixel, in window pixels.
    pub scale: i32,
    /// Whether a frame is held for its whole cost, even when its `dt` is fixed.
    pub feel: bool,
    /// Whether the help panel is open at first.
    pub starts_with_help: bool,
    /// Whether the status bar shows "REC".
    pub is_being_recorded: bool,
}

pub(super) struct Player {
    window: Box<dyn Window>,
    options: Options,
    viewer: Viewer,
    /// Events wait here while a step is under way, so that two quick steps are two steps.
    events: VecDeque<Event>,
    held: Vec<WindowKey>,
    limiter: FrameLimiter,
    /// A message for the player, and the time at which it expires.
    message: Option<(String, Duration)>,
    /// When the window was last drawn, or `None` if it needs drawing again.
    drawn_at: Option<Duration>,
}

impl Player {
    pub(super) fn new(window: Box<dyn Window>, options: Options, scenario: &Scenario) -> Self {
        let mut viewer = Viewer::new(scenario, options.scale);
        viewer.controls.shows_help = options.starts_with_help;
        Self {
            window,
            options,
            viewer,
            events: VecDeque::new(),
            held: Vec::new(),
            limiter: FrameLimiter::default(),
            message: None,
            drawn_at: None,
        }
    }

    pub(super) fn has_quit(&self) -> bool {
        self.viewer.controls.has_quit
    }

    pub(super) fn take_fixes_to_switch(&mut self) -> Fixes {
        std::mem::take(&mut self.viewer.controls.fixes_to_switch)
    }

    /// Returns the keys that go down or up as the frame starts.
    pub(super) fn begin_frame(&mut self, world: &World) -> Vec<(Key, bool)> {
        self.viewer.begin_frame(world)
    }

    pub(super) fn note_phase(&mut self, world: &World, ended: Phase) {
        self.viewer.end_phase(world, ended);
        self.drawn_at = None;
    }

    pub(super) fn end_frame(&mut self, world: &World, frame: Frame) {
        self.viewer.end_frame(world, frame);
        self.drawn_at = None;
        let (interval, work) = (frame.record.interval, frame.record.work);
        let time = if self.options.feel { interval.max(work) } else { interval };
        let time = Duration::from_nanos(time.0) * self.viewer.controls.slowdown();
        self.limiter.hold(self.window.now(), time);
    }

    /// Holds the frame between two phases, if a step ends here.
    pub(super) fn wait_inside_frame(&mut self, world: &World) {
        if self.viewer.controls.playback == Playback::ToEndOfPhase {
            self.viewer.controls.playback = Playback::Paused;
            while !self.wait_briefly(world) {}
        }
    }

    /// Shows the finished frame, if there is time to.
    pub(super) fn show_frame(&mut self, world: &World) {
        if self.viewer.controls.is_stepping() {
            self.viewer.controls.playback = Playback::Paused;
        } else if self.limiter.has_time_to_show(self.window.now()) {
            self.limiter.count_shown(self.window.now());
            self.draw(world);
        }
    }

    /// Waits for a few milliseconds at most. Returns whether the game should continue.
    pub(super) fn wait_briefly(&mut self, world: &World) -> bool {
        self.read_events();
        let now = self.window.now();
        if self.viewer.controls.playback != Playback::Running {
            self.limiter.restart(now);
        }
        let time_left = match self.viewer.controls.playback {
            Playback::Paused => MAX_SLEEP,
            _ => self.limiter.time_left(now),
        };
        if time_left.is_zero() || self.has_quit() {
            return true;
        } else if self.drawn_at.is_none_or(|then| now - then >= REFRESH_PERIOD) {
            self.draw(world);
        } else {
            self.window.sleep(time_left.min(MAX_SLEEP));
        }
        false
    }

    /// Real time since the window opened.
    pub(super) fn now(&self) -> Duration {
        self.window.now()
    }

    /// Shows `message` for a while.
    pub(super) fn show_message(&mut self, message: String) {
        (self.message, self.drawn_at) = (Some((message, self.now() + MESSAGE_DURATION)), None);
    }

    fn read_events(&mut self) {
        self.events.extend(self.window.take_events());
        while let Some(event) = self.events.pop_front_if(|_| !self.viewer.controls.is_stepping()) {
            match event {
                Event::Down(key) => self.press(key),
                Event::Up(key) => self.release(key),
                Event::LostFocus => self.held.clone().into_iter().for_each(|key| self.release(key)),
                Event::Closed => self.viewer.controls.execute(Command::Quit),
            }
        }
    }

    fn press(&mut self, key: WindowKey) {
        let is_repeat = self.held.contains(&key);
        if !is_repeat {
            self.held.push(key);
        }
        let name = format!("{key:?}");
        match Command::of(&name) {
            // Repeats that come faster than steps are made must not pile up.
            Some(command) if !is_repeat || (command.repeats() && self.events.is_empty()) => {
                self.viewer.controls.execute(command);
            }
            None if !is_repeat && self.viewer.push_key(&name, true) => {
                self.viewer.controls.shows_help = false;
            }
            _ => return,
        }
        self.drawn_at = None;
    }

    fn release(&mut self, key: WindowKey) {
        let was_held = self.held.extract_if(.., |held| *held == key).count() > 0;
        let name = format!("{key:?}");
        if was_held && Command::of(&name).is_none() {
            self.viewer.push_key(&name, false);
        }
    }

    fn draw(&mut self, world: &World) {
        let message = self.message.as_ref().filter(|(_, until)| self.now() < *until);
        let status = Status {
            feel: self.options.feel,
            is_being_recorded: self.options.is_being_recorded,
            message: message.map(|(text, _)| text.as_str()),
            shown_fps: self.limiter.shown_fps(),
        };
        self.window.show(self.viewer.draw(world, Some(status)));
        self.drawn_at = Some(self.window.now());
    }
}
