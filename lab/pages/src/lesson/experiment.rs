//! Running a lesson's scenarios.

use framelab_render_soft::Image;
use framelab_scenarios::{Change, Scenario};
use framelab_study::{Error, Frame, Run, Summary};

use super::{Case, Drawing};

/// The fields and files of a scenario, kept as text so that a reader can see and change them.
#[derive(Clone)]
pub(super) struct Setup {
    fields: Vec<String>,
    /// Each file's name and text. The first file is the mod.
    files: Vec<(&'static str, String)>,
}

impl Setup {
    pub(super) fn of(fields: &[&str]) -> Self {
        Self { fields: fields.iter().map(|&field| field.to_owned()).collect(), files: Vec::new() }
    }

    pub(super) fn and(&self, field: impl Into<String>) -> Self {
        Self { fields: [self.fields.clone(), vec![field.into()]].concat(), ..self.clone() }
    }

    pub(super) fn with_lua(&self, code: &str) -> Self {
        self.with_file("lesson.lua", code)
    }

    pub(super) fn with_file(&self, name: &'static str, code: &str) -> Self {
        let file = (name, textwrap::dedent(code).trim().to_owned());
        Self { files: [self.files.clone(), vec![file]].concat(), ..self.clone() }
    }

    pub(super) fn to_ron(&self) -> String {
        let files: Vec<_> =
            self.files.iter().map(|(name, code)| format!("{name:?}: r#\"\n{code}\n\"#")).collect();
        let lua = self.files.first().into_iter().flat_map(|(first, _)| {
            [format!("mod: {first:?}"), format!("files: {{ {} }}", files.join(", "))]
        });
        let lines: String =
            self.fields.iter().cloned().chain(lua).map(|field| format!("    {field},\n")).collect();
        format!("(\n    version: 1,\n    console: native,\n{lines})\n")
    }

    pub(super) fn play(&self) -> Result<Trial, Error> {
        self.watch(|_, _| {})
    }

    /// Calls `after_frame` after each frame.
    pub(super) fn watch(
        &self,
        mut after_frame: impl FnMut(&mut Run, &Frame),
    ) -> Result<Trial, Error> {
        let mut run = Run::start(Scenario::parse("lesson", &self.to_ron())?)?;
        let (mut frames, mut worst) = (Vec::<Frame>::new(), None::<(Frame, Image)>);
        while !run.is_over() {
            let frame = run.next_frame();
            after_frame(&mut run, &frame);
            if worst.as_ref().is_none_or(|(worst, _)| frame.record.work >= worst.record.work) {
                worst = Some((frame, run.picture().clone()));
            }
            frames.push(frame);
        }
        run.outcome()?;
        let picture = worst.map(|(_, picture)| picture).unwrap_or_default();
        Ok(Trial { setup: self.clone(), summary: run.summary(), run, frames, picture })
    }
}

/// A finished run of a [`Setup`].
pub(super) struct Trial {
    setup: Setup,
    pub(super) run: Run,
    pub(super) summary: Summary,
    pub(super) frames: Vec<Frame>,
    /// The picture of the longest frame.
    pub(super) picture: Image,
}

impl Trial {
    /// Evaluates `code` in the Lua mod, and returns the result as text.
    pub(super) fn evaluate(&mut self, code: &str) -> Result<String, Error> {
        let question = Change::Evaluate { name: None, code: code.to_owned() };
        question.make(self.run.world_mut()).map_err(Error::RunFailed)
    }

    pub(super) fn calls(&self, hook: &str) -> f64 {
        self.summary.hooks.get(hook).map_or(0.0, |hook| hook.calls_per_frame)
    }

    pub(super) fn bars(&self, unit: &'static str, of: impl Fn(&Frame) -> f64) -> Drawing {
        Drawing::Bars(unit, self.frames.iter().map(|frame| of(frame) as f32).collect())
    }

    pub(super) fn work(&self) -> Drawing {
        self.bars("work, modelled ms", |frame| frame.record.work.millis())
    }

    /// A meter's mean count in a frame.
    pub(super) fn count(&self, meter: &str) -> f64 {
        self.summary.meters.get(meter).map_or(0.0, |line| line.count_per_frame)
    }

    pub(super) fn case(&self, label: &str, drawing: Drawing, figures: Vec<Figure>) -> Case {
        let (setup, picture) = (self.setup.clone(), self.picture.clone());
        Case { label: label.to_owned(), setup, figures, drawing, picture }
    }
}

/// A name, and a value as it is shown.
pub(super) type Figure = (&'static str, String);

pub(super) fn figure(name: &'static str, value: f64, decimals: usize) -> Figure {
    (name, format!("{value:.decimals$}"))
}
