//! The value of the weightiest guess at which the game starts to miss refreshes.
//!
//! Misses come from collections, and do not follow from a mean cost. So each value is played.

use framelab_scenarios::{Column, ConsoleChoice, Scenario, Seconds};
use framelab_sim::{Nanos, Pace};
use serde::{Deserialize, Serialize};

use super::Guess;
use crate::words::two_digits;
use crate::{Error, Job, Runner, Summary};

const TITLE: &str = "the break-even";
/// Whether one collection misses a refresh is a matter of chance.
const JITTER_SEEDS: u64 = 4;
/// Collections are seconds apart, so the scene's own length may hold none.
const LENGTH_OF_A_RUN: Nanos = Nanos::from_millis(60_000);
/// The search moves by this factor until it has passed the break-even, and then narrows down to the next.
const STRIDE: f64 = 4.0;
const MOST_STRIDES: usize = 5;
const PRECISION: f64 = 1.25;
/// A value counts if it adds one late frame a minute, and this share of those that it has anyway.
const LEAST_RISE: f64 = 0.1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BreakEven {
    /// As a run under vsync has it.
    #[serde(flatten)]
    pub guess: Guess,
    pub hz: f64,
    /// The least value tried that adds late frames, or `None` if none does.
    pub value: Option<f64>,
    /// The greatest value below that which adds none.
    pub harmless: f64,
    /// The late frames of a minute in which the figure is 0.
    pub late_frames_anyway: f64,
}

/// `None` if `summary`, a run of `scenario`, has no guess, or if measured times would drown one's effect.
pub fn break_even(
    scenario: &Scenario,
    summary: &Summary,
    runner: &impl Runner,
) -> Result<Option<BreakEven>, Error> {
    if summary.guesses.is_empty()
        || summary.partial
        || summary.error().is_some()
        || scenario.measures_time()
        || scenario.is_recording()
    {
        return Ok(None);
    }
    let mut scene = scenario.clone();
    // A free pace has no refresh, and stands for 60 Hz.
    scene.pace = Pace::Vsync(scenario.pace.nominal_rate());
    scene.seconds = Seconds::at_most_a_day(LENGTH_OF_A_RUN);
    if scene.plays_alike_on_native() {
        scene.console = Some(ConsoleChoice::Native);
    }
    let played = runner.run_all(TITLE, &[Job::new(TITLE, scene.clone())])?.remove(0).summary;
    let late_frames = |guess: &Guess, value: f64| {
        let build = scene.with_declared(&guess.hook, &guess.owner, guess.column, value)?;
        let jobs = (0..JITTER_SEEDS).map(|seed| {
            let mut build = build.clone();
            build.jitter_seed = scene.jitter_seed.wrapping_add(seed);
            Job::new(TITLE, build)
        });
        let runs = runner.run_all(TITLE, &Vec::from_iter(jobs))?;
        Ok(runs.iter().map(|it| it.summary.stutters().0 as f64).sum::<f64>() / JITTER_SEEDS as f64)
    };
    let Some(guess) =
        most_harmful(played.guesses, |it| late_frames(it, it.range[1].min(most_of(it.column))))?
    else {
        return Ok(None);
    };
    let late_frames_anyway = late_frames(&guess, 0.0)?;
    let enough = late_frames_anyway + (LEAST_RISE * late_frames_anyway).max(1.0);
    let (harmless, value) = search(guess.range[1], most_of(guess.column), |it| {
        late_frames(&guess, it).map(|late: f64| late >= enough)
    })?;
    Ok(Some(BreakEven {
        guess,
        hz: scene.pace.nominal_rate().hertz(),
        value,
        harmless,
        late_frames_anyway,
    }))
}

/// Time and garbage make frames late in different ways. So the first guess of each column is played at its
/// high end, and the one with the most late frames is taken.
fn most_harmful(
    guesses: Vec<Guess>,
    late_frames: impl Fn(&Guess) -> Result<f64, Error>,
) -> Result<Option<Guess>, Error> {
    let mut firsts = Vec::<Guess>::new();
    for guess in guesses {
        if firsts.iter().all(|it| it.column != guess.column) {
            firsts.push(guess);
        }
    }
    if firsts.len() < 2 {
        return Ok(firsts.pop());
    }
    let counts = firsts.iter().map(late_frames).collect::<Result<Vec<_>, _>>()?;
    // Of two that are alike, the last wins, and that must be the one which costs more time.
    Ok(firsts.into_iter().zip(counts).rev().max_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0))
}

/// Any of these misses every refresh, if it is in each frame at all.
fn most_of(column: Column) -> f64 {
    match column {
        Column::Calls | Column::GameCalls => 10_000.0,
        Column::Us | Column::Bytes => 1e6,
    }
}

/// The greatest value tried that is harmless, and the least that `hurts`. Each has two digits.
fn search(
    start: f64,
    most: f64,
    hurts: impl Fn(f64) -> Result<bool, Error>,
) -> Result<(f64, Option<f64>), Error> {
    let (mut harmless, mut harmful) = (0.0, None);
    let (mut next, mut strides) = (start.clamp(0.01, most), 0);
    loop {
        let value = two_digits(next);
        if hurts(value)? {
            harmful = Some(value)
        } else {
            harmless = value
        }
        next = match harmful {
            Some(high) if high <= harmless * PRECISION => break,
            Some(high) if harmless > 0.0 => libm::sqrt(harmless * high),
            _ if strides == MOST_STRIDES || harmless >= most => break,
            Some(high) => high / STRIDE,
            None => (harmless * STRIDE).min(most),
        };
        strides += usize::from(harmful.is_none() || harmless == 0.0);
    }
    Ok((harmless, harmful))
}

impl BreakEven {
    pub fn sentence(&self) -> String {
        let Self { guess, hz, harmless, .. } = self;
        let (opening, unit, [low, high]) = (guess.opening(), guess.unit(), guess.range);
        let more = if self.late_frames_anyway >= 1.0 { "more " } else { "" };
        let Some(value) = self.value else {
            return format!(
                "{opening}, but even at {harmless} you miss no {more}refreshes at {hz} Hz."
            );
        };
        let verdict = match () {
            () if value <= low => "which is below all of that range",
            () if *harmless >= high => "so any value in that range is safe",
            () => "so measure it",
        };
        format!(
            "{opening}: over a minute, you miss {more}refreshes at {hz} Hz above about {value} {unit}, {verdict}."
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_closes_in_from_either_side_and_gives_up_far_away() {
        for limit in [0.7, 33.0, 150.0, 9_000.0] {
            let (harmless, harmful) = search(150.0, 1e4, |it| Ok(it >= limit)).unwrap();
            assert!(
                harmless < limit && (limit..=harmless * PRECISION).contains(&harmful.unwrap()),
                "{limit}"
            );
        }
        assert_eq!(search(150.0, 1e4, |_| Ok(false)).unwrap(), (1e4, None));
        assert_eq!(search(150.0, 1e4, |_| Ok(true)).unwrap(), (0.0, Some(0.15)));
    }
}
