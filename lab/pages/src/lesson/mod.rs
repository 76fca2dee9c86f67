//! Lessons on the frame loop. Each asks for a prediction, and lets the reader steer an experiment.
//!
//! A lesson is a file in lessons/: its text, its controls, and a scenario with `$name` for each control. The
//! scenario is played, natively or in a browser, and each `{name}` in the text is filled with a figure of
//! that run. No figure is written into the text.

mod chart;
mod course;
mod measure;
mod outcome;
mod pages;
mod source;
mod terminal;
#[cfg(test)]
mod tests;
mod trial;

pub use course::lessons;
use indexmap::IndexMap;
pub use outcome::Outcome;
pub use pages::site;
use serde::{Deserialize, Serialize};
pub use terminal::{as_text, index_as_text};
pub use trial::Trials;

use chart::ChartKind;
use measure::Measure;

/// The chosen option of some controls, by their names. The others stay at their defaults.
pub type Values = IndexMap<String, String>;

/// One lesson. In its text, `*stars*` mark a term where it is defined.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// The name that `framelab lesson` takes.
    pub name: String,
    title: String,
    /// What a reader must know to make a prediction, in paragraphs.
    idea: Vec<String>,
    prediction: Prediction,
    controls: IndexMap<String, Control>,
    /// `$input` stands for the steps that press the hero's keys, which a reader's own keys replace.
    scenario: String,
    #[serde(default)]
    input: String,
    /// The runs that are shown side by side. Each has a label, and values of its own.
    sides: Vec<(String, Values)>,
    /// Each with its label and its decimals.
    figures: IndexMap<String, (String, Measure, usize)>,
    chart: ChartKind,
    claims: Vec<Claim>,
    exercise: Exercise,
    /// The functions of the loop to show.
    #[serde(default)]
    code: Vec<String>,
    /// The overlays of `play` to show, by their keys.
    #[serde(default)]
    overlays: Vec<usize>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Prediction {
    question: String,
    choices: Vec<String>,
    right: usize,
    /// The positions of the controls that settle it, each with a label.
    cases: Vec<(String, Values)>,
    /// The case that the question is about, which the page shows once the reader has chosen.
    #[serde(default)]
    shown: usize,
    /// `{2.b.height}` is the figure `height` of the second side in the third case.
    answer: String,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Control {
    label: String,
    options: Vec<String>,
    /// What each option puts into the scenario, if that is not its own name.
    #[serde(default)]
    texts: Vec<String>,
    default: String,
}

/// A paragraph, the controls that test it, and a sentence with the figures as they then are.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Claim {
    heading: String,
    text: String,
    controls: Vec<String>,
    reading: String,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Exercise {
    task: String,
    /// Where the controls start. The reader may move only `controls`.
    start: Values,
    controls: Vec<String>,
    /// The least and the most for some figures and controls, and the hint for when one is outside them.
    goal: Vec<(String, f64, f64, String)>,
    /// An option that meets the goal by leaving out the task, with its control and its hint.
    #[serde(default)]
    evasion: Option<(String, String, String)>,
    reading: String,
    solution: Values,
    explanation: String,
}

impl Lesson {
    /// Whether its scenario has a mod in Lua, which a browser cannot run.
    fn needs_lua(&self) -> bool {
        self.scenario.contains(".lua")
    }

    /// `values`, with each other control at its default.
    fn completed(&self, values: &Values) -> Values {
        let mut all: Values =
            self.controls.iter().map(|(name, it)| (name.clone(), it.default.clone())).collect();
        all.insert("input".to_owned(), self.input.clone());
        all.extend(values.clone());
        all
    }

    /// The text of each side's scenario file.
    pub fn scenarios(&self, values: &Values) -> Vec<String> {
        let scenario = |(_, own): &(String, Values)| {
            // A side's own value may name a control, so those are filled in first.
            let fields = own.iter().chain(&self.completed(values)).fold(
                textwrap::dedent(&self.scenario),
                |text, (name, value)| {
                    let control = self.controls.get(name);
                    let own_text = control
                        .and_then(|it| it.texts.get(it.options.iter().position(|it| it == value)?));
                    text.replace(&format!("${name}"), own_text.unwrap_or(value))
                },
            );
            format!(
                "(\n    version: 1,\n    console: native,\n{}\n)\n",
                textwrap::indent(fields.trim(), "    ")
            )
        };
        self.sides.iter().map(scenario).collect()
    }

    /// The text of a scenario file that plays its last case.
    pub fn last_scenario(&self) -> String {
        self.prediction
            .cases
            .last()
            .and_then(|(_, values)| self.scenarios(values).pop())
            .unwrap_or_default()
    }
}
