//! Tests of play, in a fake window with scripted events. Its time passes only when it sleeps.

mod recording;
mod stepping;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use framelab_render_soft::Image;
use framelab_scenarios::{Overrides, Scenario};
use framelab_study::Run;
use serde_json::Value;

use super::window::{Event, Window, WindowKey};
use super::{LiveEditor, Options, Recording, play};

const OVERLAY_KEYS: [WindowKey; 7] = {
    use WindowKey::*;
    [Key1, Key2, Key3, Key4, Key5, Key6, Key7]
};
const OPTIONS: Options =
    Options { scale: 1, feel: false, starts_with_help: false, is_being_recorded: false };

#[derive(Default)]
struct WindowState {
    /// Batches of events. The next is delivered each time that the game sleeps.
    script: VecDeque<Vec<Event>>,
    due: Vec<Event>,
    picture: Image,
    /// The picture as it was when each batch was delivered.
    pictures: Vec<Image>,
    now: Duration,
}

#[derive(Clone, Default)]
struct ScriptedWindow(Rc<RefCell<WindowState>>);

impl Window for ScriptedWindow {
    fn show(&mut self, picture: &Image) {
        self.0.borrow_mut().picture.clone_from(picture);
    }

    fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.0.borrow_mut().due)
    }

    fn now(&self) -> Duration {
        self.0.borrow().now
    }

    fn sleep(&mut self, time: Duration) {
        let state = &mut *self.0.borrow_mut();
        state.now += time;
        if let Some(batch) = state.script.pop_front() {
            state.due = batch;
            state.pictures.push(state.picture.clone());
        }
    }
}

fn taps(keys: &[WindowKey]) -> Vec<Event> {
    keys.iter().flat_map(|&key| [Event::Down(key), Event::Up(key)]).collect()
}

fn scene(name: &str, pace: &str, seconds: &str) -> Scenario {
    let mut scenario = Scenario::load(name).unwrap();
    let (pace, seconds) = (pace.parse().ok(), seconds.parse().ok());
    scenario.apply(Overrides { pace, seconds, ..Overrides::default() }).unwrap();
    scenario
}

fn play_scripted(
    run: &mut Run,
    options: Options,
    recording: Option<&Recording>,
    script: impl IntoIterator<Item = Vec<Event>>,
) -> WindowState {
    let window = ScriptedWindow::default();
    window.0.borrow_mut().script = script.into_iter().collect();
    play(run, window.clone(), options, LiveEditor::new(recording, false));
    window.0.take()
}

fn summary(run: &mut Run) -> Value {
    serde_json::to_value(run.summary()).unwrap()
}

/// The summary that `framelab run` would give.
fn without_a_window(scenario: Scenario) -> Value {
    let mut run = Run::start(scenario).unwrap();
    while !run.is_over() {
        run.next_frame();
    }
    summary(&mut run)
}
