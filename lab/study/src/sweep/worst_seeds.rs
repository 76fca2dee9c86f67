//! The seeds to look at first.

use serde::Serialize;

use super::BuildResult;
use super::report::change_of_mean;
use crate::{Metric, Rules, Summary};

const MOST_LISTED: usize = 3;

#[derive(Serialize)]
pub struct WorstSeed {
    pub seed: u64,
    pub mean_ms: f64,
    /// The change of the mean frame from the baseline's run of this seed.
    pub change_percent: f64,
    /// The figure that the seeds are ranked by, here and in the baseline's run.
    pub value: f64,
    pub baseline_value: Option<f64>,
    /// The run's slowest frame: its number, its work and what set it off.
    pub frame: u64,
    pub frame_ms: f64,
    pub cause: String,
    pub command: String,
}

/// The judged figure that says the most about stutter in these runs.
pub(super) fn ranking(builds: &[BuildResult], rules: &Rules) -> Metric {
    let runs = || builds.iter().flat_map(|build| &build.runs).map(|run| run.summary);
    let tells = |metric: &Metric| match metric {
        Metric::Missed => runs().any(|run| value(run, *metric) > 0.0),
        _ => runs().all(|run| value(run, *metric) > 0.0),
    };
    let mut judged = Metric::ALL.into_iter().rev().filter(|it| rules.judged.contains(it));
    judged.find(tells).unwrap_or(Metric::Mean)
}

fn value(run: &Summary, metric: Metric) -> f64 {
    match metric {
        Metric::Mean => run.work_ms.mean,
        Metric::P99 => run.work_ms.p99,
        Metric::Worst => run.worst_work_ms(),
        Metric::Missed => run.vsync.as_ref().map_or(0.0, |it| it.missed_refreshes as f64),
    }
}

/// The seeds of `build` that are worst by `metric`, or with a `baseline`, that got the most worse.
pub(super) fn find(
    build: &BuildResult,
    baseline: Option<&BuildResult>,
    metric: Metric,
) -> Vec<WorstSeed> {
    let mut runs: Vec<_> = match baseline {
        Some(baseline) => {
            build.paired_with(baseline).into_iter().map(|(a, b)| (Some(a), b)).collect()
        }
        None => build.runs.iter().map(|run| (None, run)).collect(),
    };
    let badness = |before: Option<&Summary>, run: &Summary, metric| match before {
        Some(before) if metric == Metric::Mean => change_of_mean(before, run),
        _ => value(run, metric) - before.map_or(0.0, |before| value(before, metric)),
    };
    // Many seeds miss equally many refreshes.
    let tie_break = if metric == Metric::Missed { Metric::Worst } else { metric };
    runs.sort_by(|a, b| {
        let order = |metric| {
            badness(b.0, b.1.summary, metric).total_cmp(&badness(a.0, a.1.summary, metric))
        };
        order(metric).then_with(|| order(tie_break))
    });
    let listed = runs.into_iter().take(MOST_LISTED).map(|(before, run)| {
        let slowest = run.summary.slowest_frames.first().cloned().unwrap_or_default();
        WorstSeed {
            seed: run.seed,
            mean_ms: run.summary.work_ms.mean,
            change_percent: before.map_or(0.0, |before| change_of_mean(before, run.summary)),
            value: value(run.summary, metric),
            baseline_value: before.map(|before| value(before, metric)),
            frame: slowest.frame,
            frame_ms: slowest.work_ms,
            cause: slowest.cause,
            command: build.command(run.seed),
        }
    });
    listed.collect()
}
