//! The charts that a lesson can draw of a run.

use framelab_sim::Nanos;
use framelab_study::statistics::rounded;
use serde::{Deserialize, Serialize};

use super::measure::Quantity;
use super::trial::{Sample, Trial};

/// Beyond this, a bar is the longest of several frames.
const MOST_BARS: usize = 600;
/// A close look at single frames starts once the hero is under way.
const CLOSE_LOOK_FROM: f64 = 1.0;

/// The numbers are the seconds to show, where that is not the whole run.
#[derive(Clone, Serialize, Deserialize)]
pub(super) enum ChartKind {
    Bars(Quantity),
    Accumulator(f64),
    /// With a height to mark.
    Jump(f64),
    Path(f64),
    Display(f64),
    /// The frames with a step, and those in which each Lua variable rises.
    Events(f64),
    Flame,
}

/// Times are in seconds from the run's start, except in `Rows`.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub(super) enum Chart {
    /// Each bar is its start, its end, its height, and the height of its marked part.
    Bars { unit: &'static str, marked: &'static str, bars: Vec<[f64; 4]>, limit: Option<f64> },
    /// Each point is a time and a value.
    Line { unit: &'static str, points: Vec<[f64; 2]>, limit: Option<f64> },
    /// Labelled rows of boxes over so many milliseconds, with a vertical line at each tick.
    Rows { length: f64, rows: Vec<(String, Vec<Stretch>)>, ticks: Vec<f64> },
}

/// A box's start and end in milliseconds, its text, and whether it is marked.
#[derive(Serialize)]
pub(super) struct Stretch(pub(super) f64, pub(super) f64, pub(super) String, pub(super) bool);

impl ChartKind {
    pub(super) fn of(&self, trial: &Trial, variables: &[&str]) -> Chart {
        let close_look = |seconds: f64| trial.between(CLOSE_LOOK_FROM, CLOSE_LOOK_FROM + seconds);
        let period_ms =
            Some(trial.figure("vsync/hz")).filter(|&it| it > 0.0).map(|hertz| 1e3 / hertz);
        let line = |unit, samples: &[Sample], value: &dyn Fn(&Sample) -> f32, limit| {
            let points =
                samples.iter().map(|it| [start(it), value(it).into()].map(rounded)).collect();
            Chart::Line { unit, points, limit }
        };
        match *self {
            Self::Bars(ref quantity) => bars(quantity, trial, period_ms),
            Self::Accumulator(seconds) => {
                let bar = |it: &Sample| {
                    let steps = Quantity::Steps.of(it);
                    [start(it), end(it), steps + f64::from(it.remainder), steps].map(rounded)
                };
                let bars = close_look(seconds).iter().map(bar).collect();
                Chart::Bars {
                    unit: "the accumulator, in steps",
                    marked: "taken as steps",
                    bars,
                    limit: Some(1.0),
                }
            }
            Self::Jump(mark) => {
                let ground = trial.samples.last().map_or(0.0, |it| it.body[1]);
                line("height, px", trial.between(0.2, 1.1), &|it| ground - it.body[1], Some(mark))
            }
            Self::Path(seconds) => {
                let first = close_look(seconds).first().map_or(0.0, |it| it.sprite[0]);
                line(
                    "his sprite's place, px",
                    close_look(seconds),
                    &|it| (it.sprite[0] - first).abs(),
                    None,
                )
            }
            Self::Display(seconds) => display(close_look(seconds), seconds, period_ms),
            Self::Events(seconds) => events(close_look(seconds), seconds, variables),
            Self::Flame => flame(trial),
        }
    }
}

fn start(sample: &Sample) -> f64 {
    sample.frame.record.start.seconds()
}

fn end(sample: &Sample) -> f64 {
    start(sample) + sample.frame.record.interval.seconds()
}

fn bars(quantity: &Quantity, trial: &Trial, period_ms: Option<f64>) -> Chart {
    let is_work = matches!(quantity, Quantity::Work);
    let groups = trial.samples.chunks(trial.samples.len().div_ceil(MOST_BARS).max(1));
    let bars = groups.filter_map(|group| {
        let longest = group.iter().max_by(|a, b| quantity.of(a).total_cmp(&quantity.of(b)))?;
        let pause = if is_work { Quantity::Pause.of(longest) } else { 0.0 };
        Some([start(&group[0]), end(group.last()?), quantity.of(longest), pause].map(rounded))
    });
    let unit = match quantity {
        Quantity::Steps => "fixed steps in the frame",
        Quantity::Crossings => "crossings in the frame",
        Quantity::Calls => "calls of the game's functions",
        Quantity::LuaCollecting => "collecting, modelled ms",
        _ => "work, modelled ms",
    };
    Chart::Bars {
        unit,
        marked: "a collection's pause",
        bars: bars.collect(),
        limit: period_ms.filter(|_| is_work),
    }
}

fn stretch(from: f64, to: f64, text: impl ToString, is_marked: bool) -> Stretch {
    Stretch(rounded(from), rounded(to), text.to_string(), is_marked)
}

/// When each frame is worked on, and when its picture is on the display. Every second frame is marked.
fn display(samples: &[Sample], seconds: f64, period_ms: Option<f64>) -> Chart {
    let since =
        |sample: &Sample, time: Nanos| 1e3 * (start(sample) - CLOSE_LOOK_FROM) + time.millis();
    let (length, numbered) = (1e3 * seconds, || (1..).zip(samples));
    let work = numbered().map(|(number, it)| {
        stretch(since(it, Nanos::ZERO), since(it, it.frame.record.work), number, number % 2 == 0)
    });
    let shown = Vec::from_iter(
        samples.iter().map(|it| since(it, it.frame.record.shown_after)).chain([length]),
    );
    let on_screen = (1..)
        .zip(shown.windows(2))
        .filter(|(_, it)| it[0] < length)
        .map(|(number, it)| stretch(it[0], it[1], number, number % 2 == 0));
    let ticks = period_ms.into_iter().flat_map(|period| {
        (0..=(length / period) as u32).map(move |it| rounded(f64::from(it) * period))
    });
    Chart::Rows {
        length,
        rows: vec![
            ("work".to_owned(), work.collect()),
            ("on screen".to_owned(), on_screen.collect()),
        ],
        ticks: ticks.collect(),
    }
}

fn events(samples: &[Sample], seconds: f64, variables: &[&str]) -> Chart {
    let row = |label: &str, is_marked, count: &dyn Fn(&Sample, &Sample) -> f64| {
        let frames =
            samples.windows(2).map(|it| (&it[1], count(&it[0], &it[1]))).filter(|it| it.1 > 0.0);
        let since = |time: f64| 1e3 * (time - CLOSE_LOOK_FROM);
        let text = |count: f64| if count > 1.0 { count.to_string() } else { String::new() };
        (
            label.to_owned(),
            frames
                .map(|(it, count)| {
                    stretch(since(start(it)), since(end(it)), text(count), is_marked)
                })
                .collect(),
        )
    };
    let rises = variables.iter().enumerate().map(|(index, name)| {
        row(name, true, &|before, it| it.variables[index] - before.variables[index])
    });
    let rows =
        [row("steps", false, &|_, it| Quantity::Steps.of(it))].into_iter().chain(rises).collect();
    Chart::Rows { length: 1e3 * seconds, rows, ticks: Vec::new() }
}

/// The phases of one frame, each in a row of its own.
fn flame(trial: &Trial) -> Chart {
    let phases = trial.usual_frame.iter().filter(|it| it.depth == 0);
    let rows =
        phases.clone().map(|it| (it.name.clone(), vec![stretch(it.start, it.end, "", false)]));
    Chart::Rows {
        length: phases.map(|it| rounded(it.end)).fold(0.0, f64::max),
        rows: rows.collect(),
        ticks: Vec::new(),
    }
}
