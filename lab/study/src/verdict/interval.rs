//! Confidence intervals for the change of a time. They work on logarithms, which make a halving and
//! a doubling equally large.

use serde::Serialize;

use super::Metric;
use crate::statistics::{mean_and_variance, rounded};

/// Student's t for a two-sided 95% interval, from 1 degree of freedom up.
const T_95: [f64; 20] = [
    12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228, 2.201, 2.179, 2.160,
    2.145, 2.131, 2.120, 2.110, 2.101, 2.093, 2.086,
];
/// The same for 99.9%. The figures of stutter need it: they are several, and noisy beside their floors.
const T_99_9: [f64; 20] = [
    636.619, 31.599, 12.924, 8.610, 6.869, 5.959, 5.408, 5.041, 4.781, 4.587, 4.437, 4.318, 4.221,
    4.140, 4.073, 4.015, 3.965, 3.922, 3.883, 3.850,
];
/// No interval reaches beyond this factor, whose logarithm it is: JSON has no infinity.
const WIDEST_LOG: f64 = 14.0;

/// An estimate of a change, with its confidence interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Interval {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

/// The logarithm of one side's time, and how well it is known.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    pub(super) log: f64,
    pub(super) variance: f64,
    pub(super) freedom: f64,
    /// How many whole runs it comes from.
    pub(super) runs: usize,
}

impl Estimate {
    /// From the times of two or more runs.
    pub(super) fn of_runs(times: &[f64]) -> Self {
        let (log, variance) = mean_and_variance(&Vec::from_iter(times.iter().copied().map(log)));
        let count = times.len() as f64;
        Self { log, variance: variance / count, freedom: count - 1.0, runs: times.len() }
    }
}

pub(super) fn log(millis: f64) -> f64 {
    libm::log(millis.max(1e-6))
}

/// Half the width of `metric`'s interval around an estimate with that variance.
pub(super) fn margin(metric: Metric, variance: f64, freedom: usize) -> f64 {
    let table = if metric == Metric::Mean { T_95 } else { T_99_9 };
    // Beyond the table its last value is used, which errs on the wide side.
    table[freedom.clamp(1, table.len()) - 1] * variance.sqrt()
}

/// The mean of `values`, with its 95% interval. That of one value has no width.
pub(crate) fn of_mean(values: &[f64]) -> Interval {
    let (mean, variance) = match values {
        [] => (0.0, 0.0),
        &[only] => (only, 0.0),
        _ => mean_and_variance(values),
    };
    let margin =
        margin(Metric::Mean, variance / values.len().max(1) as f64, values.len().saturating_sub(1));
    Interval { mean: rounded(mean), low: rounded(mean - margin), high: rounded(mean + margin) }
}

fn in_percent(log: f64, margin: f64) -> Interval {
    let percent = |log: f64| rounded(100.0 * libm::expm1(log.min(WIDEST_LOG)));
    Interval { mean: percent(log), low: percent(log - margin), high: percent(log + margin) }
}

/// From two or more pairs of times.
pub(super) fn paired(metric: Metric, before: &[f64], after: &[f64]) -> Interval {
    let logs: Vec<f64> = before.iter().zip(after).map(|(&a, &b)| log(b) - log(a)).collect();
    let ((mean, variance), pairs) = (mean_and_variance(&logs), logs.len());
    let by_pairs = margin(metric, variance / pairs as f64, pairs - 1);
    if metric == Metric::Mean {
        return in_percent(mean, by_pairs);
    }
    // Pairs share their jitter frame by frame, but once two builds collect in different frames,
    // their slowest frames share nothing. Two separate samples then have twice the degrees of freedom.
    let variance = Estimate::of_runs(before).variance + Estimate::of_runs(after).variance;
    in_percent(mean, by_pairs.min(margin(metric, variance, 2 * pairs - 2)))
}

pub(super) fn unpaired(metric: Metric, mut sides: [Estimate; 2]) -> Interval {
    for (lone, other) in [(0, 1), (1, 0)] {
        // A lone run is taken to vary from run to run as much as the other side's do.
        let of_one_run = sides[other].variance * sides[other].runs as f64;
        if sides[lone].runs == 1 && sides[other].runs > 1 && of_one_run > sides[lone].variance {
            (sides[lone].variance, sides[lone].freedom) = (of_one_run, sides[other].freedom);
        }
    }
    let [a, b] = sides;
    let variance = a.variance + b.variance;
    let welch = variance * variance
        / (a.variance * a.variance / a.freedom + b.variance * b.variance / b.freedom);
    // A side with no stutter hardly varies. Welch would then leave three captures a side with two
    // degrees of freedom, at which no cure could be proven.
    let freedom =
        if metric == Metric::Mean { welch } else { welch.max(2.0 * a.freedom.min(b.freedom)) };
    in_percent(b.log - a.log, margin(metric, variance, freedom as usize))
}
