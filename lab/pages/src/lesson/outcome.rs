//! What a lesson shows at one position of its controls.

use framelab_study::Error;
use indexmap::IndexMap;
use serde::Serialize;

use super::chart::Chart;
use super::measure::Measure;
use super::{Lesson, Trials, Values};

/// A lesson's figures, charts and sentences at one position of its controls.
#[derive(Serialize)]
pub struct Outcome {
    pub(super) sides: Vec<Side>,
    /// One for each claim, and then the exercise's.
    pub(super) readings: Vec<String>,
    /// Why this does not solve the exercise, or `None` if it does.
    pub(super) hint: Option<String>,
    /// What each `{name}` stands for.
    #[serde(skip)]
    pub(super) words: Values,
}

#[derive(Serialize)]
pub(super) struct Side {
    pub(super) label: String,
    /// In the order of the lesson's.
    pub(super) figures: Vec<String>,
    pub(super) chart: Chart,
    pub(super) failure: Option<String>,
    pub(super) scenario: String,
}

/// `template`, with each `{name}` of `words` filled in.
pub(super) fn filled(template: &str, words: &Values) -> String {
    words
        .iter()
        .fold(template.to_owned(), |text, (name, word)| text.replace(&format!("{{{name}}}"), word))
}

impl Lesson {
    /// Plays each side, unless `trials` has it already.
    pub fn outcome(&self, values: &Values, trials: &mut Trials) -> Result<Outcome, Error> {
        let watched = self.figures.values().filter_map(|(_, it, _)| {
            if let Measure::Lua(name) = it { Some(name.as_str()) } else { None }
        });
        let (variables, scenarios) = (Vec::from_iter(watched), self.scenarios(values));
        let played =
            scenarios.iter().map(|it| trials.of(it, &variables)).collect::<Result<Vec<_>, _>>()?;
        let (mut words, mut sides) = (self.completed(values), Vec::new());
        for (((letter, (label, _)), trial), scenario) in
            ('a'..).zip(&self.sides).zip(&played).zip(scenarios)
        {
            let figure = |(_, measure, decimals): &(_, Measure, usize)| {
                format!("{:.decimals$}", measure.of(trial, &played[0], &variables))
            };
            let figures = Vec::from_iter(self.figures.values().map(figure));
            words.extend(
                self.figures.keys().map(|name| format!("{letter}.{name}")).zip(figures.clone()),
            );
            let (chart, failure) = (self.chart.of(trial, &variables), trial.failure.clone());
            sides.push(Side { label: filled(label, &words), figures, chart, failure, scenario });
        }
        let readings = self.claims.iter().map(|it| &it.reading).chain([&self.exercise.reading]);
        let is_met = |name: &String, range: std::ops::RangeInclusive<f64>| {
            words.get(name).and_then(|it| it.parse().ok()).is_some_and(|it| range.contains(&it))
        };
        let unmet =
            self.exercise.goal.iter().find(|(name, least, most, _)| !is_met(name, *least..=*most));
        let evasion = self
            .exercise
            .evasion
            .as_ref()
            .filter(|(name, option, _)| words.get(name) == Some(option));
        let hint = unmet.map(|it| &it.3).or(evasion.map(|it| &it.2));
        Ok(Outcome {
            sides,
            readings: readings.map(|it| filled(it, &words)).collect(),
            hint: hint.map(|it| filled(it, &words)),
            words,
        })
    }

    /// The outcome of each case of its prediction, and the answer that they give.
    pub(super) fn answer(&self, trials: &mut Trials) -> Result<(Vec<Outcome>, String), Error> {
        let cases = self.prediction.cases.iter().map(|(_, values)| self.outcome(values, trials));
        let cases = cases.collect::<Result<Vec<_>, _>>()?;
        let words = cases.iter().enumerate().flat_map(|(case, it)| {
            it.words.iter().map(move |(name, word)| (format!("{case}.{name}"), word.clone()))
        });
        let answer = filled(&self.prediction.answer, &words.collect());
        Ok((cases, answer))
    }

    /// The outcome of its exercise's solution, and the explanation with those figures.
    pub(super) fn solved(&self, trials: &mut Trials) -> Result<(Outcome, String), Error> {
        let mut values = self.exercise.start.clone();
        values.extend(self.exercise.solution.clone());
        let outcome = self.outcome(&values, trials)?;
        let explanation = filled(&self.exercise.explanation, &outcome.words);
        Ok((outcome, explanation))
    }

    /// The outcome at every position, by the options of its controls with `|` between.
    pub(super) fn every_outcome(
        &self,
        trials: &mut Trials,
    ) -> Result<IndexMap<String, Outcome>, Error> {
        let positions =
            self.controls.iter().fold(vec![Values::new()], |positions, (name, control)| {
                let with = |option: &String| Values::from([(name.clone(), option.clone())]);
                let each = positions.iter().flat_map(|it| {
                    control
                        .options
                        .iter()
                        .map(|option| it.clone().into_iter().chain(with(option)).collect())
                });
                each.collect()
            });
        let key = |values: &Values| Vec::from_iter(values.values().map(String::as_str)).join("|");
        positions.iter().map(|it| Ok((key(it), self.outcome(it, trials)?))).collect()
    }
}
