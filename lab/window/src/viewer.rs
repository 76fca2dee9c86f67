//! The window's side of play: it shows the world, listens to keys, and makes the game wait.

use std::collections::VecDeque;
use std::time::Duration;

use bevy_ecs::prelude::World;
use framelab_render_soft::{Image, Painter, Screen};
use framelab_scenarios::{Fixes, HeroChoice, Scenario};
use framelab_sim::{Key, Phase};
use framelab_study::Frame;
use glam::IVec2;

use super::canvas::Canvas;
use super::controls::{Command, Controls, Playback};
use super::frame_limiter::FrameLimiter;
use super::history::History;
use super::keys::KeyQueue;
use super::overlays::{self, OverlayContext};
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

pub(super) struct Viewer {
    window: Box<dyn Window>,
    options: Options,
    is_replay: bool,
    has_guest: bool,
    controls: Controls,
    /// Events wait here while a step is under way, so that two quick steps are two steps.
    events: VecDeque<Event>,
    held: Vec<WindowKey>,
    keys: KeyQueue,
    history: History,
    limiter: FrameLimiter,
    painter: Painter,
    /// The last picture that the game drew, and its corner in the level.
    picture: (Image, IVec2),
    canvas: Canvas,
    /// A message for the player, and the time at which it expires.
    message: Option<(String, Duration)>,
    /// When the window was last drawn, or `None` if it needs drawing again.
    drawn_at: Option<Duration>,
}

impl Viewer {
    pub(super) fn new(window: Box<dyn Window>, options: Options, scenario: &Scenario) -> Self {
        let mut controls = Controls::default();
        controls.shows_help = options.starts_with_help;
        Self {
            window,
            options,
            is_replay: scenario.is_recording(),
            has_guest: scenario.hero == HeroChoice::Kirby,
            controls,
            events: VecDeque::new(),
            held: Vec::new(),
            keys: KeyQueue::default(),
            history: History::default(),
            limiter: FrameLimiter::default(),
            painter: Painter::default(),
            picture: Default::default(),
            canvas: Canvas::new(options.scale),
            message: None,
            drawn_at: None,
        }
    }

    pub(super) fn has_quit(&self) -> bool {
        self.controls.has_quit
    }

    pub(super) fn take_fixes_to_switch(&mut self) -> Fixes {
        std::mem::take(&mut self.controls.fixes_to_switch)
    }

    /// Returns the keys that go down or up as the frame starts.
    pub(super) fn begin_frame(&mut self, world: &World) -> Vec<(Key, bool)> {
        // The draw list is about to be replaced, and a pause before Draw shows the last picture.
        if self.controls.playback == Playback::ToEndOfPhase {
            self.paint(world);
        }
        self.history.begin_frame(world.resource());
        self.keys.take_for_frame()
    }

    pub(super) fn note_phase(&mut self, world: &World, ended: Phase) {
        self.history.end_phase(world.resource(), ended);
        self.drawn_at = None;
    }

    pub(super) fn end_frame(&mut self, world: &World, frame: Frame) {
        self.history.end_frame(world.resource(), frame);
        let (interval, work) = (frame.record.interval, frame.record.work);
        let time = if self.options.feel { interval.max(work) } else { interval };
        let time = Duration::from_nanos(time.0) * self.controls.slowdown();
        self.limiter.hold(self.window.now(), time);
    }

    /// Holds the frame between two phases, if a step ends here.
    pub(super) fn wait_inside_frame(&mut self, world: &World) {
        if self.controls.playback == Playback::ToEndOfPhase {
            self.controls.playback = Playback::Paused;
            while !self.wait_briefly(world) {}
        }
    }

    /// Shows the finished frame, if there is time to.
    pub(super) fn show_frame(&mut self, world: &World) {
        if self.controls.is_stepping() {
            self.controls.playback = Playback::Paused;
        } else if self.limiter.has_time_to_show(self.window.now()) {
            self.limiter.count_shown(self.window.now());
            self.draw(world);
        }
    }

    /// Waits for a few milliseconds at most. Returns whether the game should continue.
    pub(super) fn wait_briefly(&mut self, world: &World) -> bool {
        self.read_events();
        let now = self.window.now();
        if self.controls.playback != Playback::Running {
            self.limiter.restart(now);
        }
        let time_left = match self.controls.playback {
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
        while let Some(event) = self.events.pop_front_if(|_| !self.controls.is_stepping()) {
            match event {
                Event::Down(key) => self.press(key),
                Event::Up(key) => self.release(key),
                Event::LostFocus => self.held.clone().into_iter().for_each(|key| self.release(key)),
                Event::Closed => self.controls.execute(Command::Quit),
            }
        }
    }

    fn press(&mut self, key: WindowKey) {
        let is_repeat = self.held.contains(&key);
        if !is_repeat {
            self.held.push(key);
        }
        match Command::of(key) {
            // Repeats that come faster than steps are made must not pile up.
            Some(command) if !is_repeat || (command.repeats() && self.events.is_empty()) => {
                self.controls.execute(command);
            }
            None if !is_repeat && !self.is_replay && self.keys.push(key, true) => {
                self.controls.shows_help = false;
            }
            _ => return,
        }
        self.drawn_at = None;
    }

    fn release(&mut self, key: WindowKey) {
        let was_held = self.held.extract_if(.., |held| *held == key).count() > 0;
        if was_held && Command::of(key).is_none() && !self.is_replay {
            self.keys.push(key, false);
        }
    }

    fn paint(&mut self, world: &World) {
        let screen = world.resource::<Screen>();
        self.painter.paint(&screen.list, &screen.atlas, &mut self.picture.0);
        self.picture.1 = screen.scroll;
    }

    fn draw(&mut self, world: &World) {
        let last_phase = self.history.phases.last().map(|work| work.phase);
        if matches!(last_phase, Some(Phase::Draw | Phase::Present)) {
            self.paint(world);
        }
        self.canvas.begin(&self.picture.0);
        let message = self.message.as_ref().filter(|(_, until)| self.now() < *until);
        let context = OverlayContext {
            world,
            history: &self.history,
            controls: &self.controls,
            options: self.options,
            is_replay: self.is_replay,
            has_guest: self.has_guest,
            scroll: self.picture.1.as_vec2(),
            waiting_keys: self.keys.waiting(),
            message: message.map(|(text, _)| text.as_str()),
            shown_fps: self.limiter.shown_fps(),
        };
        overlays::draw(&mut self.canvas, &context);
        self.window.show(self.canvas.image());
        self.drawn_at = Some(self.window.now());
    }
}
