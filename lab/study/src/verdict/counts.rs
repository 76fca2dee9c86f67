//! Confidence intervals for a change of missed refreshes, in refreshes a minute.
//!
//! They are rare events, so they get Poisson limits. One long frame misses several refreshes, and bad
//! moments come in bursts, so counts are first divided by how many misses make one independent event.

use super::interval::margin;
use super::{Interval, Metric};
use crate::statistics::{mean_and_variance, rounded};

/// The normal quantile of a two-sided 99.9% interval.
const Z: f64 = 3.291;

/// The missed refreshes of one run, or of one block of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Misses {
    pub refreshes: f64,
    /// The frames that missed any.
    pub late_frames: f64,
    pub minutes: f64,
}

impl Misses {
    /// From each frame's missed refreshes.
    pub fn of_frames(missed: impl Iterator<Item = u64>, seconds: f64) -> Self {
        missed.fold(Self { minutes: seconds / 60.0, ..Self::default() }, |sum, missed| Self {
            refreshes: sum.refreshes + missed as f64,
            late_frames: sum.late_frames + f64::from(missed > 0),
            ..sum
        })
    }
}

fn total<'a>(runs: impl IntoIterator<Item = &'a Misses>) -> Misses {
    runs.into_iter().fold(Misses::default(), |sum, it| Misses {
        refreshes: sum.refreshes + it.refreshes,
        late_frames: sum.late_frames + it.late_frames,
        minutes: sum.minutes + it.minutes,
    })
}

pub(super) fn rate(runs: &[Misses]) -> f64 {
    let all = total(runs);
    all.refreshes / all.minutes.max(f64::MIN_POSITIVE)
}

/// The refreshes that one late frame misses, on the side where that is more.
fn misses_per_late_frame(sides: [&[Misses]; 2]) -> f64 {
    sides.map(total).iter().map(|it| it.refreshes / it.late_frames.max(1.0)).fold(1.0, f64::max)
}

/// From two or more pairs of runs.
pub(super) fn paired(before: &[Misses], after: &[Misses]) -> Interval {
    let changes: Vec<f64> =
        before.iter().zip(after).map(|(a, b)| b.refreshes - a.refreshes).collect();
    if changes.iter().all(|&change| change == 0.0) {
        return Interval::default();
    }
    // Misses that both runs of a pair have tell nothing, so only the differences are counted.
    let minutes = total(before.iter().chain(after)).minutes / 2.0;
    let [lost, gained] = [-1.0, 1.0].map(|sign: f64| Misses {
        refreshes: changes.iter().map(|change| (sign * change).max(0.0)).sum(),
        minutes,
        ..Misses::default()
    });
    let Interval { mean, low, high } =
        difference(lost, gained, misses_per_late_frame([before, after]));
    // The pairs may disagree with each other by more than chance would have it.
    let variance = mean_and_variance(&changes).1 * changes.len() as f64 / (minutes * minutes);
    let between_pairs = margin(Metric::Missed, variance, changes.len() - 1);
    let (low, high) = (low.min(mean - between_pairs), high.max(mean + between_pairs));
    // As with the slowest frames, pairing may gain nothing, so the narrower limits are taken.
    let apart = unpaired(before, after);
    let [low, high] = [low.max(apart.low).min(mean), high.min(apart.high).max(mean)].map(rounded);
    Interval { mean, low, high }
}

/// From two or more runs or blocks a side.
pub(super) fn unpaired(before: &[Misses], after: &[Misses]) -> Interval {
    let sides = [before, after];
    if sides.map(rate) == [0.0; 2] {
        return Interval::default();
    }
    // Pearson's dispersion: how many times more the counts vary than Poisson counts would.
    let dispersion = |side: &[Misses]| {
        let rate = rate(side);
        let terms = side.iter().map(|it| (it.refreshes - rate * it.minutes, rate * it.minutes));
        let sum: f64 = terms.map(|(miss, expected)| miss * miss / expected.max(1e-9)).sum();
        sum / (side.len() - 1) as f64
    };
    let per_event = sides.map(dispersion).into_iter().fold(misses_per_late_frame(sides), f64::max);
    difference(total(before), total(after), per_event)
}

/// The difference of two Poisson rates, with each rate's own limits combined (Zou's MOVER).
fn difference(before: Misses, after: Misses, misses_per_event: f64) -> Interval {
    let [a, b] = [before, after].map(|Misses { refreshes, minutes, .. }| {
        let events = refreshes / misses_per_event;
        let limits = [events, poisson_limit(events, -Z), poisson_limit(events + 1.0, Z)];
        let [mean, low, high] = limits.map(|it| it * misses_per_event / minutes.max(1e-9));
        Interval { mean, low, high }
    });
    let mean = b.mean - a.mean;
    Interval {
        mean: rounded(mean),
        low: rounded(mean - libm::hypot(b.mean - b.low, a.high - a.mean)),
        high: rounded(mean + libm::hypot(b.high - b.mean, a.mean - a.low)),
    }
}

/// Byar's approximation to the exact limit of a Poisson count, `z` standard deviations from it.
fn poisson_limit(count: f64, z: f64) -> f64 {
    let root = 1.0 - 1.0 / (9.0 * count) + z / (3.0 * count.sqrt());
    count * root.max(0.0).powi(3)
}
