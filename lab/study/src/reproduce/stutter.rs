//! The published stutter. One run has too few slow frames to judge, so each figure takes ten.

use super::{ReproducedFigure, Tolerance};
use crate::run::Summary;
use crate::statistics::ratio;

/// The rows that are played with each of the [`JITTER_SEEDS`].
pub(super) const ROWS: [&str; 4] = ["walk", "walk-four", "crowd", "crowd-four"];
pub(super) const JITTER_SEEDS: u64 = 10;

const SLOW_FRAMES: &str = include_str!("../../reference/slow_frames.csv");
const REPEATS: &str = include_str!("../../reference/repeats.csv");

/// The sums over the runs of one build.
#[derive(Clone, Copy, Default, serde::Deserialize)]
#[serde(default)]
struct Sums {
    seconds: f64,
    mean_ms: f64,
    over_20ms: f64,
    with_a_collection: f64,
    over_33ms: f64,
    /// The original lab's own slow frames, which are among `over_20ms`.
    lab_report: f64,
}

impl Sums {
    /// A published table's lines for the build `id`. A mean is weighted by the seconds.
    fn published(table: &str, id: &str) -> Self {
        let mut reader = csv::Reader::from_reader(table.as_bytes());
        let header = reader.headers().cloned().ok();
        let lines = reader.records().flatten().filter(|line| &line[0] == id);
        Self::of(lines.filter_map(|line| line.deserialize(header.as_ref()).ok()))
    }

    fn of_runs(runs: &[&Summary]) -> Self {
        Self::of(runs.iter().map(|run| Self {
            seconds: run.seconds,
            mean_ms: run.work_ms.mean,
            over_20ms: run.over_20ms as f64,
            with_a_collection: run.over_20ms_with_a_collection as f64,
            over_33ms: run.over_33ms as f64,
            lab_report: 0.0,
        }))
    }

    fn of(lines: impl Iterator<Item = Self>) -> Self {
        lines.fold(Self::default(), |a, b| Self {
            seconds: a.seconds + b.seconds,
            mean_ms: ratio(a.mean_ms * a.seconds + b.mean_ms * b.seconds, a.seconds + b.seconds),
            over_20ms: a.over_20ms + b.over_20ms,
            with_a_collection: a.with_a_collection + b.with_a_collection,
            over_33ms: a.over_33ms + b.over_33ms,
            lab_report: a.lab_report + b.lab_report,
        })
    }

    fn percent_with_a_collection(self) -> f64 {
        100.0 * self.with_a_collection / (self.over_20ms - self.lab_report)
    }

    fn percent_removed_from(self, plain: Self) -> f64 {
        100.0 * (1.0 - (self.over_20ms / self.seconds) / (plain.over_20ms / plain.seconds))
    }

    /// In a run of 50 s.
    fn very_slow_frames(self) -> f64 {
        50.0 * self.over_33ms / self.seconds
    }
}

/// `runs_of` gives the runs of each of the [`ROWS`].
pub(super) fn judge<'a>(runs_of: impl Fn(&str) -> Vec<&'a Summary>) -> Vec<ReproducedFigure> {
    let sides = |id| [Sums::published(REPEATS, id), Sums::of_runs(&runs_of(id))];
    let [walk, walk_four, crowd, crowd_four] = ROWS.map(sides);
    let both = |figure: &dyn Fn(usize) -> f64| [0, 1].map(figure);
    // Each published run holds the guest's first frame, which our scenes leave out.
    let very_slow =
        |build: [Sums; 2]| both(&|side| build[side].very_slow_frames() - f64::from(side == 0));
    let with_a_collection =
        [Sums::published(SLOW_FRAMES, "walk"), walk[1]].map(Sums::percent_with_a_collection);
    let removed = |fixed: [Sums; 2], plain: [Sums; 2]| {
        both(&|side| fixed[side].percent_removed_from(plain[side]))
    };
    let rows = [
        ("walk", "percent_slow_with_a_collection", with_a_collection, 55.0),
        ("walk-four against walk", "percent_slow_removed", removed(walk_four, walk), 55.0),
        ("crowd-four against crowd", "percent_slow_removed", removed(crowd_four, crowd), 70.0),
        ("crowd", "over_33ms_a_run", very_slow(crowd), 2.0),
        ("crowd-four", "over_33ms_a_run", very_slow(crowd_four), 1.0),
        (
            "crowd less crowd-four",
            "mean_ms_saved",
            both(&|side| crowd[side].mean_ms - crowd_four[side].mean_ms),
            1.2,
        ),
    ];
    let figure = |(id, metric, figures, least)| ReproducedFigure {
        jitter_seeds: JITTER_SEEDS,
        ..ReproducedFigure::new(id, "fit", metric, figures, Tolerance::AtLeast(least))
    };
    rows.map(figure).into()
}
