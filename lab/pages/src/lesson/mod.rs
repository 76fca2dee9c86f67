//! Lessons on the frame loop. Each asks for a prediction, runs an experiment, and says what happened.
//!
//! Every figure in an answer comes from running that experiment. None is written into the text.

mod experiment;
mod frames;
mod garbage;
mod hooks;
mod levels;
mod show;
mod threads;
mod time;

use experiment::{Figure, Setup};
use framelab_render_soft::Image;
use framelab_study::{Error, Slice};
pub use show::{as_page, as_text, index_as_text, index_page};

/// One lesson: an idea, a question, and the experiment that answers it.
#[derive(Clone, Copy)]
pub struct Lesson {
    /// The name that `framelab lesson` takes.
    pub name: &'static str,
    title: &'static str,
    /// What a reader must know to make a prediction.
    idea: &'static str,
    question: &'static str,
    /// Runs the experiment.
    pub run: fn() -> Result<Findings, Error>,
    /// One thing to change in the scenario of the last case.
    to_try: &'static str,
}

/// Every lesson, in teaching order.
pub const LESSONS: [Lesson; 13] = [
    frames::SHAPE,
    hooks::FIRST_USE,
    time::TWO_CLOCKS,
    time::LOST_INPUT,
    time::SPIRAL,
    levels::CULLING,
    levels::LOADING,
    hooks::TOLL,
    hooks::DETOUR,
    garbage::FINALIZERS,
    frames::AVERAGES,
    garbage::BINDINGS,
    threads::AMDAHL,
];

/// A class of 45 minutes: these lessons with their minutes, plus five minutes to open and close.
const CLASS_PLAN: [(Lesson, u32); 4] =
    [(frames::SHAPE, 8), (time::TWO_CLOCKS, 11), (hooks::TOLL, 10), (frames::AVERAGES, 11)];

/// What an experiment showed.
pub struct Findings {
    cases: Vec<Case>,
    answer: String,
}

/// One of the runs that an experiment compares.
struct Case {
    label: String,
    setup: Setup,
    /// Every case of a lesson has the same names.
    figures: Vec<Figure>,
    drawing: Drawing,
    picture: Image,
}

enum Drawing {
    /// A value for each frame, and its unit.
    Bars(&'static str, Vec<f32>),
    Flame(Vec<Slice>),
}

impl Findings {
    /// The text of a scenario file that plays the last case.
    pub fn scenario(&self) -> String {
        self.cases.last().map(|case| case.setup.to_ron()).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests;
