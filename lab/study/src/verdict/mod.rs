//! Whether a build is faster or slower than its baseline, on average and in its stutter.
//!
//! `compare`, `sweep` and `diff` all judge here. docs/verdicts.md gives the method and its error rates.

mod counts;
mod interval;
mod sample;
#[cfg(test)]
mod tests;

use framelab_sim::UnknownName;
use indexmap::IndexMap;
use serde::Serialize;

pub use counts::Misses;
pub use interval::Interval;
pub(crate) use interval::of_mean as interval_of_mean;
pub use sample::{Sample, Side};

use crate::statistics::{ratio, rounded};
use crate::words::{figure, listed, rate};

/// Nobody feels a change of the slowest frames below both of these.
const TIME_FLOOR_MS: f64 = 1.0;
const FLOOR_PERCENT: f64 = 5.0;
/// Nor one of missed refreshes below this, or below [`FLOOR_PERCENT`].
const MISSED_FLOOR_PER_MIN: f64 = 1.0;
/// A change under the floor is `same` only if its interval rules out this many floors.
const FLOORS_RULED_OUT: f64 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Faster,
    Same,
    Inconclusive,
    Slower,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["faster", "same", "inconclusive", "slower"][self as usize]
    }
}

/// A figure that builds are judged by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Metric {
    Mean,
    P99,
    /// The mean of the slowest 0.1% of frames.
    Worst,
    /// Missed refreshes, under vsync or a cap.
    Missed,
}

impl Metric {
    pub const ALL: [Self; 4] = [Self::Mean, Self::P99, Self::Worst, Self::Missed];
    const TIMES: [Self; 3] = [Self::Mean, Self::P99, Self::Worst];

    /// As `--judge` takes it.
    pub fn name(self) -> &'static str {
        ["mean", "p99", "worst", "missed"][self as usize]
    }

    pub fn named(name: &str) -> Result<Self, UnknownName> {
        UnknownName::choose("figure", name.trim(), Self::ALL.map(|it| (it.name(), it)))
    }

    /// As a sentence names it.
    pub fn phrase(self) -> &'static str {
        ["the mean frame", "p99", "the worst frames", "missed refreshes"][self as usize]
    }
}

/// What to judge, and how strictly.
#[derive(Clone, Debug)]
pub struct Rules {
    /// A smaller change of the mean frame is no change. It raises the other figures' floors too.
    pub threshold_percent: f64,
    pub judged: Vec<Metric>,
}

impl Rules {
    /// Refuses rules under which nothing would be judged, and so no gate could fail.
    pub fn check(&self, has_refreshes: bool) -> Result<(), crate::Error> {
        let cause = "`missed` applies only if both sides are under vsync or a cap, so nothing would be judged";
        let judges_any = has_refreshes || self.judged.iter().any(|&it| it != Metric::Missed);
        if judges_any { Ok(()) } else { Err(crate::Error::input("--judge", cause)) }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self { threshold_percent: 1.0, judged: Metric::ALL.into() }
    }
}

/// How one figure changed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct FigureChange {
    /// In milliseconds, or missed refreshes a minute.
    pub before: f64,
    pub after: f64,
    /// Of a time, in per cent. Of missed refreshes, in refreshes a minute.
    pub change: Interval,
    /// The least change that counts, in the unit of `change`.
    pub floor: f64,
    pub verdict: Verdict,
}

impl FigureChange {
    fn new(metric: Metric, [before, after]: [f64; 2], change: Interval, rules: &Rules) -> Self {
        let percent = FLOOR_PERCENT.max(rules.threshold_percent);
        let floor = rounded(match metric {
            Metric::Mean => rules.threshold_percent,
            Metric::P99 | Metric::Worst => percent.max(ratio(100.0 * TIME_FLOOR_MS, before)),
            Metric::Missed => MISSED_FLOOR_PER_MIN.max(before * percent / 100.0),
        });
        let Interval { mean, low, high } = change;
        // The mean is known well, so its whole interval must clear the floor. Rare frames are not:
        // there the estimate must clear the floor, and a far wider interval must exclude zero.
        let (is_faster, is_slower, is_same) = match metric {
            Metric::Mean => (high < -floor, low > floor, low >= -floor && high <= floor),
            _ => (
                mean < -floor && high < 0.0,
                mean > floor && low > 0.0,
                mean.abs() <= floor && high.max(-low) <= FLOORS_RULED_OUT * floor,
            ),
        };
        let found =
            [(is_faster, Verdict::Faster), (is_slower, Verdict::Slower), (is_same, Verdict::Same)];
        let verdict = found.into_iter().find(|it| it.0).map_or(Verdict::Inconclusive, |it| it.1);
        Self { before: rounded(before), after: rounded(after), change, floor, verdict }
    }

    /// "from 9.01 to 8.75 ms".
    pub fn span(&self, metric: Metric) -> String {
        match metric {
            Metric::Missed => {
                format!("from {} to {} a minute", rate(self.before), rate(self.after))
            }
            _ => format!("from {} to {} ms", figure(self.before), figure(self.after)),
        }
    }
}

/// One build against its baseline.
#[derive(Clone, Debug, Serialize)]
pub struct Judgement {
    /// `Slower` if any judged figure is, else `Faster` if any is.
    pub verdict: Verdict,
    /// `None` for a figure that does not apply or was not asked for.
    pub verdicts: IndexMap<Metric, Option<Verdict>>,
    /// The change of the mean frame, judged or not.
    pub change_percent: Option<Interval>,
    /// Every figure that applies, judged or not.
    pub changes: IndexMap<Metric, FigureChange>,
    /// If so on both sides, an unproven change of the worst frames is only their jitter.
    #[serde(skip)]
    worst_is_the_games: bool,
}

impl Judgement {
    /// Of a build that cannot be judged: it failed, or has too few runs.
    pub fn none() -> Self {
        Self::of(IndexMap::new(), &Rules::default())
    }

    /// From runs in pairs, each with one seed and one jitter. It takes two pairs or more.
    pub fn paired(before: &[Sample], after: &[Sample], rules: &Rules) -> Self {
        if before.len() < 2 {
            return Self::none();
        }
        let time = |metric| {
            let [a, b] = [before, after].map(|side| Sample::times(side, metric));
            let (a, b) = (a?, b?);
            let means = [&a, &b].map(|side| side.iter().sum::<f64>() / side.len() as f64);
            Some((
                metric,
                FigureChange::new(metric, means, interval::paired(metric, &a, &b), rules),
            ))
        };
        let missed = Sample::misses(before).zip(Sample::misses(after)).map(|(a, b)| {
            let rates = [&a, &b].map(|side| counts::rate(side));
            (
                Metric::Missed,
                FigureChange::new(Metric::Missed, rates, counts::paired(&a, &b), rules),
            )
        });
        let changes = Metric::TIMES.into_iter().filter_map(time).chain(missed).collect();
        let worst_is_the_games = before.iter().chain(after).all(|run| run.worst_is_the_games);
        Self { worst_is_the_games, ..Self::of(changes, rules) }
    }

    /// From runs that have nothing in common but their build, as captures have.
    pub fn unpaired(before: &Side, after: &Side, rules: &Rules) -> Self {
        let time = |metric| {
            let (a, b) = (before.estimate(metric)?, after.estimate(metric)?);
            let change = interval::unpaired(metric, [a, b]);
            Some((metric, FigureChange::new(metric, [a.log, b.log].map(libm::exp), change, rules)))
        };
        let missed = before.misses().zip(after.misses()).map(|(a, b)| {
            let rates = [a, b].map(counts::rate);
            (
                Metric::Missed,
                FigureChange::new(Metric::Missed, rates, counts::unpaired(a, b), rules),
            )
        });
        Self::of(Metric::TIMES.into_iter().filter_map(time).chain(missed).collect(), rules)
    }

    fn of(changes: IndexMap<Metric, FigureChange>, rules: &Rules) -> Self {
        let verdict_on =
            |metric| Some(changes.get(&metric)?.verdict).filter(|_| rules.judged.contains(&metric));
        let verdicts: IndexMap<_, _> = Metric::ALL.map(|it| (it, verdict_on(it))).into();
        let has = |verdict| verdicts.values().any(|&it| it == Some(verdict));
        // Short runs seldom pin down their slowest frames. That alone casts no doubt on an unchanged mean.
        let casts_doubt = |(&metric, it): (&Metric, &FigureChange)| {
            let has_moved = metric == Metric::Mean || it.change.mean.abs() > it.floor;
            verdicts[&metric] == Some(Verdict::Inconclusive) && has_moved
        };
        let verdict =
            match [Verdict::Slower, Verdict::Faster, Verdict::Same].into_iter().find(|&it| has(it))
            {
                Some(Verdict::Same) if changes.iter().any(casts_doubt) => Verdict::Inconclusive,
                found => found.unwrap_or(Verdict::Inconclusive),
            };
        Self {
            verdict,
            verdicts,
            change_percent: changes.get(&Metric::Mean).map(|it| it.change),
            changes,
            worst_is_the_games: false,
        }
    }

    /// The judged figures that have `verdict`, the most felt first.
    pub fn figures_that_are(
        &self,
        verdict: Verdict,
    ) -> impl Iterator<Item = (Metric, &FigureChange)> {
        let changes = self.changes.iter().rev().map(|(&metric, change)| (metric, change));
        changes.filter(move |(metric, _)| self.verdicts[metric] == Some(verdict))
    }

    /// How up to `most` of the figures with `verdict` changed, as part of a sentence.
    pub fn describe(&self, verdict: Verdict, most: usize) -> String {
        let figures = self.figures_that_are(verdict).take(most);
        format!(
            "it takes {}",
            listed(figures.map(|(metric, it)| format!("{} {}", metric.phrase(), it.span(metric))))
        )
    }

    /// Whether a judged figure of stutter looks worse by more than its floor, though that is not proven.
    pub fn may_stutter_more(&self) -> bool {
        self.figures_that_are(Verdict::Inconclusive)
            .filter(|&(metric, _)| !(metric == Metric::Worst && self.worst_is_the_games))
            .any(|(metric, it)| metric != Metric::Mean && it.change.mean > it.floor)
    }

    /// Whether any figure has a verdict.
    pub fn is_judged(&self) -> bool {
        self.verdicts.values().any(Option::is_some)
    }

    /// For ranking, lowest first: faster before unproven before slower, and then the sum of the changes
    /// in per cent. A figure of stutter counts only if its change is proven, so that noise decides nothing.
    pub fn rank_key(&self) -> (Verdict, i64) {
        let percent = |(&metric, it): (&Metric, &FigureChange)| match metric {
            Metric::Mean => it.change.mean,
            _ if !matches!(self.verdicts[&metric], Some(Verdict::Faster | Verdict::Slower)) => 0.0,
            Metric::Missed => 100.0 * it.change.mean / it.before.max(it.after),
            Metric::P99 | Metric::Worst => it.change.mean,
        };
        let class =
            if self.verdict == Verdict::Inconclusive { Verdict::Same } else { self.verdict };
        (class, (1e6 * self.changes.iter().map(percent).sum::<f64>()) as i64)
    }
}
