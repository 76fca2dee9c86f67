//! A game that a page plays in real time, or steps through.
//!
//! The page has the only real clock. Each tick moves the game's own clock on, and a picture is shown when
//! the modelled display would show it. So a pause and a queue of buffers can both be felt.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use framelab_mobs::{FIXED_STEP_SPAN, LevelClock};
use framelab_render_soft::Image;
use framelab_scenarios::Scenario;
use framelab_sim::{FrameRecord, Nanos, Notices, Phase};
use framelab_study::{Error, Frame, Run};
use framelab_viewer::{Playback, Viewer};
use serde::{Deserialize, Serialize};

/// A computer that cannot keep up slows the game, and does not fall ever further behind.
const MOST_FRAMES_IN_A_TICK: usize = 64;
/// The page's refreshes and the game's are of one rate, and must not coincide: each tick's noise
/// would then decide whether it has a frame.
const HEAD_START: Nanos = Nanos::from_millis(4);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Tick {
    /// How far the game's clock moves on.
    ms: f64,
    playback: Playing,
    /// Each key's name, and whether it went down.
    keys: Vec<(String, bool)>,
    overlays: Vec<bool>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "camelCase")]
enum Playing {
    Running,
    Paused,
    StepFrame,
    StepPhase,
}

/// What a tick did.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Ticked {
    frames: Vec<Row>,
    has_new_picture: bool,
    /// The phases and spans that the game is in at this moment, or has just been in after a step.
    running: Vec<&'static str>,
    /// Whether the scenario has had its time, and whether a spiral has ended it before that.
    is_over: bool,
    has_spiralled: bool,
}

/// One frame, in milliseconds and megabytes.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Row {
    start: f64,
    dt: f64,
    work: f64,
    interval: f64,
    phases: [f64; Phase::ALL.len()],
    pause: f64,
    steps: u64,
    /// How full the accumulator is, from 0 to 1.
    fraction: f32,
    missed: u64,
    crossings: u64,
    young_mb: f64,
}

type Pixels = Vec<u32>;

struct Watcher {
    viewer: Viewer,
    /// While stepping by phase: the picture after each phase that has yet to be shown. A worker cannot
    /// wait inside a frame, so it runs the whole frame and shows these in turn.
    phases: Option<VecDeque<(Phase, Pixels)>>,
}

pub(crate) struct Game {
    run: Run,
    watcher: Rc<RefCell<Watcher>>,
    clock: Nanos,
    /// Pictures that are drawn and not yet on the display, each with the time at which it will be.
    waiting: VecDeque<(Nanos, Pixels)>,
    shown: Pixels,
    /// While paused: the phase after which the picture was taken.
    stopped_after: Option<Phase>,
}

/// In the order of bytes that a canvas takes.
fn pixels(picture: &Image) -> Pixels {
    picture
        .pixels()
        .iter()
        .map(|it| it.0 & 0xff00_ff00 | (it.0 & 0x00ff_00ff).rotate_left(16))
        .collect()
}

impl Game {
    pub(crate) fn start(scenario: Scenario) -> Result<Self, Error> {
        let watcher =
            Rc::new(RefCell::new(Watcher { viewer: Viewer::new(&scenario, 1), phases: None }));
        let (mut run, observer) = (Run::start(scenario)?, watcher.clone());
        run.observe(move |world, ended| {
            let Watcher { viewer, phases } = &mut *observer.borrow_mut();
            viewer.end_phase(world, ended);
            phases
                .iter_mut()
                .for_each(|it| it.push_back((ended, pixels(viewer.draw(world, None)))));
        });
        Ok(Self {
            run,
            watcher,
            clock: HEAD_START,
            waiting: VecDeque::new(),
            shown: Pixels::new(),
            stopped_after: None,
        })
    }

    pub(crate) fn picture(&self) -> &[u8] {
        bytemuck::cast_slice(&self.shown)
    }

    pub(crate) fn warnings(&self) -> &[String] {
        self.run.world().resource::<Notices>().warnings()
    }

    pub(crate) fn tick(&mut self, tick: &Tick) -> Result<Ticked, Error> {
        let (mut ticked, has_new_overlays) = (Ticked::default(), self.take_input(tick));
        match tick.playback {
            Playing::Running => {
                self.play(Nanos::from_seconds(tick.ms.clamp(0.0, 1e3) / 1e3), &mut ticked)
            }
            Playing::Paused if self.stopped_after.is_some() && !has_new_overlays => {}
            Playing::StepPhase => self.step_phase(&mut ticked),
            playback => {
                // Inside a frame, a step ends that frame. So does a new overlay, which its pictures lack.
                let is_inside = self.watcher.borrow_mut().phases.take().is_some();
                if playback == Playing::StepFrame && !is_inside || self.run.ledger().frames() == 0 {
                    self.next_frame(&mut ticked);
                }
                self.stop_after_frame(&mut ticked);
            }
        }
        self.run.outcome()?;
        // A spiral's last frame is still to be seen.
        let has_spiralled = self.run.has_spiralled() && self.clock >= self.run.now();
        let is_over = self.run.is_over() && (has_spiralled || !self.run.has_spiralled());
        Ok(Ticked { running: self.running(), is_over, has_spiralled, ..ticked })
    }

    /// Says whether the overlays have changed.
    fn take_input(&mut self, tick: &Tick) -> bool {
        let viewer = &mut self.watcher.borrow_mut().viewer;
        tick.keys.iter().for_each(|(name, is_down)| _ = viewer.push_key(name, *is_down));
        viewer.controls.playback =
            if tick.playback == Playing::Running { Playback::Running } else { Playback::Paused };
        let wanted = std::array::from_fn(|index| tick.overlays.get(index) == Some(&true));
        std::mem::replace(&mut viewer.controls.shown, wanted) != wanted
    }

    fn play(&mut self, time: Nanos, ticked: &mut Ticked) {
        (self.watcher.borrow_mut().phases, self.stopped_after) = (None, None);
        self.clock += time;
        let mut last = None;
        while self.run.now() <= self.clock && !self.run.has_spiralled() {
            last = Some(self.next_frame(ticked));
            if ticked.frames.len() == MOST_FRAMES_IN_A_TICK {
                self.clock = self.clock.min(self.run.now());
                break;
            }
        }
        // Only a tick's last frame is painted, since the page can show no more.
        if let Some(FrameRecord { start, shown_after, .. }) = last {
            let due = if self.shown.is_empty() { Nanos::ZERO } else { start + shown_after };
            let picture = self.draw();
            self.waiting.push_back((due, picture));
        }
        while let Some((_, picture)) = self.waiting.pop_front_if(|(due, _)| *due <= self.clock) {
            (self.shown, ticked.has_new_picture) = (picture, true);
        }
    }

    fn step_phase(&mut self, ticked: &mut Ticked) {
        if self.watcher.borrow().phases.is_none() {
            let mut watcher = self.watcher.borrow_mut();
            (watcher.phases, watcher.viewer.controls.playback) =
                (Some(VecDeque::new()), Playback::ToEndOfPhase);
            drop(watcher);
            self.next_frame(ticked);
        }
        let next = self.watcher.borrow_mut().phases.as_mut().and_then(VecDeque::pop_front);
        if let Some((phase, picture)) = next {
            (self.stopped_after, self.shown, ticked.has_new_picture) = (Some(phase), picture, true);
        } else {
            self.watcher.borrow_mut().phases = None;
            self.stop_after_frame(ticked);
        }
    }

    fn stop_after_frame(&mut self, ticked: &mut Ticked) {
        (self.stopped_after, self.shown, ticked.has_new_picture) =
            (Some(Phase::Present), self.draw(), true);
    }

    fn draw(&self) -> Pixels {
        pixels(self.watcher.borrow_mut().viewer.draw(self.run.world(), None))
    }

    fn next_frame(&mut self, ticked: &mut Ticked) -> FrameRecord {
        let mut watcher = self.watcher.borrow_mut();
        let keys = watcher.viewer.begin_frame(self.run.world());
        if watcher.viewer.controls.playback != Playback::Running {
            watcher.viewer.controls.playback = Playback::Paused;
            self.waiting.clear();
            self.clock = self.run.now() + HEAD_START;
        }
        drop(watcher);
        self.run.set_keys(&keys);
        let frame = self.run.next_frame();
        self.watcher.borrow_mut().viewer.end_frame(self.run.world(), frame);
        ticked.frames.push(self.row(&frame));
        frame.record
    }

    fn row(&self, Frame { record, fixed_steps, .. }: &Frame) -> Row {
        Row {
            start: record.start.millis(),
            dt: record.dt.millis(),
            work: record.work.millis(),
            interval: record.interval.millis(),
            phases: record.phases.map(Nanos::millis),
            pause: record.pause.millis(),
            steps: *fixed_steps,
            fraction: self.run.world().resource::<LevelClock>().accumulated_fraction(),
            missed: record.missed_refreshes,
            crossings: record.crossings,
            young_mb: self.run.ledger().young_garbage().kb() / 1e3,
        }
    }

    fn running(&self) -> Vec<&'static str> {
        let (ledger, spans) = (self.run.ledger(), self.run.ledger().spans().iter());
        let now = self.clock.saturating_sub(ledger.last_frame().start);
        match self.stopped_after {
            None => {
                spans.filter(|it| (it.start..it.end).contains(&now)).map(|it| it.name).collect()
            }
            Some(Phase::Update) => {
                let step = spans.map(|it| it.name).find(|&it| it == FIXED_STEP_SPAN);
                step.into_iter().chain([Phase::Update.name()]).collect()
            }
            Some(phase) => vec![phase.name()],
        }
    }
}
