//! The published differences. Wide tolerances alone could pass a fix that saves nothing.

use super::{Published, ReproducedFigure, Tolerance};
use crate::figures::Figures;
use crate::run::Summary;
use crate::statistics::ratio;

pub(super) const ROLE: &str = "claim";

/// Kirby's row, the Beheaded's, and the published difference of their mean frames in ms.
const GUEST_COSTS: [(&str, &str, f64); 2] =
    [("walk", "walk-beheaded", 1.3), ("crowd", "crowd-beheaded", 3.5)];

/// The row with the four fixes, the one without, and the published per cent of the frame saved.
const GPU_SAVINGS: [(&str, &str, f64); 2] =
    [("walk-gpu-four", "walk-gpu", 32.0), ("wade-gpu-four", "wade-gpu", 45.0)];

/// A row with fixes, the one without, and what the fixes must lower.
const LOWERED: [(&str, &str, &[&str]); 9] = [
    ("walk-sprite-hook", "walk", &["garbage_kb"]),
    ("walk-keyboard", "walk", &["garbage_kb"]),
    ("walk-real-keys-keyboard", "walk-real-keys", &["garbage_kb"]),
    ("walk-late-hooks", "walk", &["garbage_kb"]),
    ("crowd-sprite-hook", "crowd", &["garbage_kb"]),
    ("crowd-detour", "crowd", &["garbage_kb"]),
    ("crowd-late-hooks", "crowd", &["garbage_kb"]),
    ("walk-four", "walk", &["mean_ms", "over_20ms_per_min"]),
    ("crowd-four", "crowd", &["mean_ms", "over_20ms_per_min"]),
];

/// Of the crowd's frames over 20 ms, 35 in 57 held a collection.
const SLOW_WITH_A_COLLECTION: (&str, f64) = ("crowd", 35.0 / 57.0);

pub(super) fn judge(runs: &[(&Published, &Summary)]) -> Vec<ReproducedFigure> {
    // A figure that cannot be found is not a number, which is within no tolerance.
    let find = |id: &str| runs.iter().find(|(row, _)| row.id == id);
    let theirs = |id, metric| find(id).and_then(|(row, _)| row.figure(metric)).unwrap_or(f64::NAN);
    let ours = |id, metric: &str| {
        let figures = find(id).map(|(_, run)| Figures::of([*run]).values());
        let column = Figures::NAMES.iter().position(|(key, _)| *key == metric);
        figures.zip(column).map_or(f64::NAN, |(figures, column)| figures[column])
    };
    let mut rows = Vec::new();
    let mut claim = |id: String, metric, figures, tolerance| {
        rows.push(ReproducedFigure::new(&id, ROLE, metric, figures, tolerance));
    };
    for (kirby, beheaded, published) in GUEST_COSTS {
        let figures = [published, ours(kirby, "mean_ms") - ours(beheaded, "mean_ms")];
        claim(format!("{kirby} less {beheaded}"), "mean_ms", figures, Tolerance::Percent(35.0));
    }
    for (fixed, plain, published) in GPU_SAVINGS {
        let figures = [published, 100.0 * (1.0 - ours(fixed, "mean_ms") / ours(plain, "mean_ms"))];
        claim(format!("{fixed} against {plain}"), "percent_saved", figures, Tolerance::Points(8.0));
    }
    for (fixed, plain, metrics) in LOWERED {
        for &metric in metrics {
            let published = theirs(fixed, metric) - theirs(plain, metric);
            let figures = [published, ours(fixed, metric) - ours(plain, metric)];
            claim(format!("{fixed} less {plain}"), metric, figures, Tolerance::Direction);
        }
    }
    let (id, published) = SLOW_WITH_A_COLLECTION;
    let share = find(id)
        .map(|(_, run)| ratio(run.over_20ms_with_a_collection as f64, run.over_20ms as f64));
    let figures = [published, share.unwrap_or(f64::NAN)];
    claim(id.to_owned(), "slow_frames_with_a_collection", figures, Tolerance::OverHalf);
    rows
}
