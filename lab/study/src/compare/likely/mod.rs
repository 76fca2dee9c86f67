//! The likely range of each saving, over the prices and the declared figures that we do not know.
//!
//! Each build's first run is priced again for every draw of those unknowns. docs/verdicts.md has the method.

mod priced;
#[cfg(test)]
mod tests;

use framelab_sim::{JitterSample, Seed};
use indexmap::IndexMap;
pub use priced::PricedRun;
use priced::Unknown;
use serde::Serialize;

use crate::Interval;
use crate::statistics::{ratio, rounded};

const DRAWS: usize = 2_000;
/// One twentieth of the draws is left out at each end.
const TAIL: usize = DRAWS / 20;
/// The standard deviations to the ends of a 90% range, and of a 95% interval.
const DEVIATIONS_90: f64 = 1.645;
const DEVIATIONS_95: f64 = 1.96;

/// The range that holds a change of the mean frame nine times in ten, in per cent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct LikelyChange {
    pub low: f64,
    pub high: f64,
}

/// The unknown that moves a change most.
#[derive(Clone, Debug, Serialize)]
pub struct Hinge {
    pub unknown: String,
    /// The change with that unknown at its low end and at its high end, and all others as they were played.
    pub change_percent: [f64; 2],
}

/// A variant that saves more than another does, but not in every draw.
#[derive(Clone, Debug, Serialize)]
pub struct Swap {
    pub ahead: String,
    pub behind: String,
    /// The share of the draws in which they change places.
    pub share: f64,
}

/// Whether the order of the variants' mean frames holds over the unknowns.
#[derive(Clone, Debug, Serialize)]
pub struct Ranking {
    /// Whether each pair keeps its order in 95% of the draws.
    pub holds: bool,
    /// The pairs that do not, the best variant's first.
    pub swaps: Vec<Swap>,
}

/// One variant's change of the mean frame, over the unknowns and the noise between runs.
pub(super) struct Draws {
    /// As it was played, and in each draw.
    played: f64,
    changes: Vec<f64>,
    pub(super) hinge: Option<Hinge>,
}

/// The draws of each unknown, in standard deviations. An unknown has the same in every build.
#[derive(Default)]
pub(super) struct Deviations(IndexMap<String, Vec<f64>>);

impl Deviations {
    fn of(&mut self, name: &str) -> &[f64] {
        self.0.entry(name.to_owned()).or_insert_with(|| draw_deviations(name).collect())
    }
}

fn draw_deviations(name: &str) -> impl Iterator<Item = f64> + use<> {
    let mut stream = Seed(0).stream(name);
    (0..DRAWS).map(move |_| JitterSample::draw(&mut stream).normal())
}

impl Unknown {
    /// Its value at so many standard deviations, in times what was played. Each side has a width of its own.
    fn factor(&self, deviations: f64) -> f64 {
        let (end, reach) =
            (self.factors[usize::from(deviations > 0.0)], deviations.abs() / DEVIATIONS_90);
        if self.is_guess && self.factors[0] > 0.0 {
            libm::pow(end, reach)
        } else {
            (1.0 + (end - 1.0) * reach).max(0.0)
        }
    }
}

/// A build's mean frame in each draw, in times that of its run.
pub(super) struct Repriced<'a> {
    run: &'a PricedRun,
    growth: Vec<f64>,
}

impl<'a> Repriced<'a> {
    /// `None` if no price is in the run's frames.
    pub(super) fn of(run: &'a PricedRun, deviations: &mut Deviations) -> Option<Self> {
        let columns: Vec<Vec<f64>> = run
            .unknowns
            .iter()
            .map(|unknown| {
                deviations.of(&unknown.name).iter().map(|&it| unknown.factor(it)).collect()
            })
            .collect();
        let growth = |draw| {
            run.frame_ms_with(&Vec::from_iter(columns.iter().map(|it: &Vec<f64>| it[draw])))
                / run.frame_ms
        };
        (run.frame_ms > 0.0).then(|| Self { run, growth: (0..DRAWS).map(growth).collect() })
    }

    /// The growth with one unknown at its low or its high `end`.
    fn growth_at(&self, name: &str, end: usize) -> f64 {
        let factors =
            self.run.unknowns.iter().map(|it| if it.name == name { it.factors[end] } else { 1.0 });
        self.run.frame_ms_with(&Vec::from_iter(factors)) / self.run.frame_ms
    }

    /// The change from `baseline` to this build, the variant `name`, which the runs have put at `played`.
    pub(super) fn against(&self, baseline: &Self, name: &str, played: Interval) -> Draws {
        let change = |after: f64, before: f64| (100.0 + played.mean) * after / before - 100.0;
        let hinges = [self, baseline].into_iter().flat_map(|it| &it.run.unknowns).map(
            |Unknown { name, .. }| {
                let at =
                    |end| rounded(change(self.growth_at(name, end), baseline.growth_at(name, end)));
                Hinge { unknown: name.clone(), change_percent: [0, 1].map(at) }
            },
        );
        let swing = |hinge: &Hinge| (hinge.change_percent[1] - hinge.change_percent[0]).abs();
        let hinge =
            hinges.filter(|it| swing(it) > 0.0).max_by(|a, b| swing(a).total_cmp(&swing(b)));
        // The noise is in logarithms, as the interval is, so that no saving passes 100%.
        let noise =
            libm::log1p(ratio(played.high - played.mean, 100.0 + played.mean)) / DEVIATIONS_95;
        let draws = self
            .growth
            .iter()
            .zip(&baseline.growth)
            .zip(draw_deviations(&format!("noise of {name}")));
        let changes =
            draws.map(|((after, &before), it)| change(after * libm::exp(noise * it), before));
        Draws { played: played.mean, changes: changes.collect(), hinge }
    }
}

impl Draws {
    pub(super) fn likely(&self) -> LikelyChange {
        let mut changes = self.changes.clone();
        changes.sort_by(f64::total_cmp);
        LikelyChange { low: rounded(changes[TAIL]), high: rounded(changes[DRAWS - 1 - TAIL]) }
    }
}

impl Ranking {
    /// `None` for fewer than two variants. A change of places counts only if the variant behind then
    /// saves `threshold_percent` or more, since the order of those that save nothing is of no use.
    pub(super) fn of(mut variants: Vec<(&str, &Draws)>, threshold_percent: f64) -> Option<Self> {
        variants.sort_by(|a, b| a.1.played.total_cmp(&b.1.played));
        let mut swaps = Vec::new();
        for (place, &(ahead, first)) in variants.iter().enumerate() {
            for &(behind, second) in &variants[place + 1..] {
                let draws = first.changes.iter().zip(&second.changes);
                let count = draws
                    .filter(|&(&first, &second)| second < first.min(-threshold_percent))
                    .count();
                let (ahead, behind) = (ahead.to_owned(), behind.to_owned());
                swaps.extend((count > TAIL).then(|| Swap {
                    ahead,
                    behind,
                    share: count as f64 / DRAWS as f64,
                }));
            }
        }
        (variants.len() > 1).then_some(Self { holds: swaps.is_empty(), swaps })
    }
}
