//! The game's picture with its overlays, and the keys that steer both. It knows no window and no clock,
//! so `play` and the browser share it.
//!
//! To add a key, add a line to `controls::BINDINGS`; to add an overlay, one to `overlays::OVERLAYS`.

mod canvas;
mod controls;
mod history;
mod keys;
mod overlays;

use bevy_ecs::prelude::World;
pub use controls::{Command, Controls, Playback};
use framelab_render_soft::{Image, Painter, Screen};
use framelab_scenarios::{HeroChoice, Scenario};
use framelab_sim::{Key, Phase};
use framelab_study::Frame;
use glam::IVec2;

use canvas::Canvas;
use history::History;
use keys::KeyQueue;
use overlays::OverlayContext;

/// What the bar along the top of a window tells.
#[derive(Clone, Copy, Debug)]
pub struct Status<'a> {
    /// Whether a frame is held for its whole cost.
    pub feel: bool,
    /// Whether it shows "REC".
    pub is_being_recorded: bool,
    /// A message for the player, such as a mod's error.
    pub message: Option<&'a str>,
    /// Pictures shown in the last second of real time.
    pub shown_fps: usize,
}

/// A view of one run. It is told of each frame and each phase, and can then be drawn at any of them.
pub struct Viewer {
    /// What is shown, and whether the game is paused.
    pub controls: Controls,
    is_replay: bool,
    has_guest: bool,
    keys: KeyQueue,
    history: History,
    painter: Painter,
    /// The last picture that the game drew, and its corner in the level.
    picture: (Image, IVec2),
    canvas: Canvas,
}

impl Viewer {
    /// A game pixel is `scale` pixels wide.
    pub fn new(scenario: &Scenario, scale: i32) -> Self {
        Self {
            controls: Controls::default(),
            is_replay: scenario.is_recording(),
            has_guest: scenario.hero == HeroChoice::Kirby,
            keys: KeyQueue::default(),
            history: History::default(),
            painter: Painter::default(),
            picture: Default::default(),
            canvas: Canvas::new(scale),
        }
    }

    /// Keeps a press or a release for the next frame, and says whether the game takes the key of that `name`.
    pub fn push_key(&mut self, name: &str, is_down: bool) -> bool {
        !self.is_replay && self.keys.push(name, is_down)
    }

    /// Returns the keys that go down or up as the frame starts.
    pub fn begin_frame(&mut self, world: &World) -> Vec<(Key, bool)> {
        // The draw list is about to be replaced, and a pause before Draw shows the last picture.
        if self.controls.playback == Playback::ToEndOfPhase {
            self.paint(world);
        }
        self.history.begin_frame(world.resource());
        self.keys.take_for_frame()
    }

    /// Notes what a phase before the last has done.
    pub fn end_phase(&mut self, world: &World, ended: Phase) {
        self.history.end_phase(world.resource(), ended);
    }

    /// Notes the last phase, and the whole frame.
    pub fn end_frame(&mut self, world: &World, frame: Frame) {
        self.end_phase(world, Phase::Present);
        self.history.end_frame(world.resource(), frame);
    }

    /// The picture of this moment. Only a window has a `status`.
    pub fn draw(&mut self, world: &World, status: Option<Status>) -> &Image {
        let last_phase = self.history.phases.last().map(|work| work.phase);
        if matches!(last_phase, Some(Phase::Draw | Phase::Present)) {
            self.paint(world);
        }
        self.canvas.begin(&self.picture.0);
        let context = OverlayContext {
            world,
            history: &self.history,
            controls: &self.controls,
            is_replay: self.is_replay,
            has_guest: self.has_guest,
            scroll: self.picture.1.as_vec2(),
            waiting_keys: self.keys.waiting(),
        };
        overlays::draw(&mut self.canvas, &context, status);
        self.canvas.image()
    }

    fn paint(&mut self, world: &World) {
        let screen = world.resource::<Screen>();
        self.painter.paint(&screen.list, &screen.atlas, &mut self.picture.0);
        self.picture.1 = screen.scroll;
    }
}
