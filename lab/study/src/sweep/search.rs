//! `--find`: the least value of a setting at which a condition holds.
//!
//! The search tries a few values across the range, and then halves the gap below the first that holds.
//! It does the same for both ends of the figure's confidence interval, which gives the likely range.

use std::fmt;
use std::str::FromStr;

use framelab_scenarios::{Scenario, SettingPath};
use serde::{Deserialize, Serialize};

use super::grid::{ends, split_path, with_digits};
use super::{Axis, Build, Grid, RunId, Sweep};
use crate::verdict::interval_of_mean;
use crate::{Error, Interval, Runner, Summary, budgets};

const FIRST_VALUES: usize = 5;
/// A range that spans this factor is searched on a logarithmic scale.
const WIDE_RANGE: f64 = 64.0;
/// The search ends once a gap is this share of the value. A count is found exactly.
const PRECISION: f64 = 0.01;
/// The same for the ends of the likely range, which need less.
const PRECISION_OF_RANGE: f64 = 0.05;
/// A threshold at 0 would never reach those, so a gap may also be this share of the range.
const SMALLEST_GAP: f64 = 1e-4;

/// `PATH=A..B`.
#[derive(Clone, Copy, Debug)]
pub struct SearchRange {
    pub path: SettingPath,
    ends: [f64; 2],
}

impl FromStr for SearchRange {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (path, range) = split_path(text, "expected PATH=A..B, such as spawn.count=1..500")?;
        Ok(Self { path, ends: ends(path, range)? })
    }
}

impl SearchRange {
    /// The value that lies `share` of the way from `low` to `high`, with few digits.
    fn between(self, [low, high]: [f64; 2], share: f64) -> f64 {
        let is_wide = self.ends[0] > 0.0 && self.ends[1] / self.ends[0] >= WIDE_RANGE;
        let value =
            if is_wide { low * libm::pow(high / low, share) } else { low + share * (high - low) };
        match (self.path.is_whole(), self.path.is_size()) {
            (true, false) => value.round(),
            (true, true) => with_digits(value, 3).round(),
            (false, _) => with_digits(value, 3),
        }
    }

    /// The values to start with.
    pub fn first_axis(self) -> Axis {
        let inner = (1..FIRST_VALUES - 1)
            .map(|at| self.between(self.ends, at as f64 / (FIRST_VALUES - 1) as f64));
        let inner = inner.filter(|&it| self.ends[0] < it && it < self.ends[1]);
        let mut values: Vec<f64> =
            [self.ends[0]].into_iter().chain(inner).chain([self.ends[1]]).collect();
        values.dedup();
        Axis {
            path: self.path.name().to_owned(),
            values: values.iter().map(|&it| self.path.word(it)).collect(),
        }
    }

    /// The next value to try in the gap below the first point that `holds`, unless the gap is small.
    fn next(self, points: &[Point], precision: f64, holds: impl Fn(&Point) -> bool) -> Option<f64> {
        let first = points.iter().position(holds)?;
        let gap @ [low, high] = [points[first.checked_sub(1)?].value, points[first].value];
        let is_exact = self.path.is_whole() && !self.path.is_size() && precision == PRECISION;
        let enough = (precision * high).max(SMALLEST_GAP * (self.ends[1] - self.ends[0]));
        Some(self.between(gap, 0.5))
            .filter(|&it| low < it && it < high && (is_exact || high - low > enough))
    }
}

/// `KEY>VALUE`, or with `>=`, `<` or `<=`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Condition {
    pub key: String,
    is_above: bool,
    or_equal: bool,
    pub limit: f64,
}

impl FromStr for Condition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const FORM: &str =
            "expected KEY>VALUE or KEY<VALUE, in quotes for the shell: 'frame_ms.p99>16.7'";
        let at = text.rfind(['>', '<']).ok_or(FORM)?;
        let limit = &text[at + 1..];
        Ok(Self {
            key: text[..at].trim().to_owned(),
            is_above: text[at..].starts_with('>'),
            or_equal: limit.starts_with('='),
            limit: limit
                .trim_start_matches('=')
                .trim()
                .parse()
                .ok()
                .filter(|it: &f64| it.is_finite())
                .ok_or(FORM)?,
        })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (sign, equals) =
            (if self.is_above { '>' } else { '<' }, if self.or_equal { "=" } else { "" });
        write!(f, "{}{sign}{equals}{}", self.key, self.limit)
    }
}

impl TryFrom<String> for Condition {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Condition> for String {
    fn from(condition: Condition) -> Self {
        condition.to_string()
    }
}

impl Condition {
    /// Its figure in `run`. Any summary of the scenario will show that the key is wrong.
    pub fn figure(&self, run: &Summary) -> Result<f64, Error> {
        budgets::figure(&self.key, &format!("--until {self}"), run)
    }

    fn holds_for(&self, figure: f64) -> bool {
        if figure == self.limit { self.or_equal } else { (figure > self.limit) == self.is_above }
    }

    fn holds(&self, point: &Point) -> bool {
        self.holds_for(point.figure.mean)
    }

    fn may_hold(&self, Point { figure, .. }: &Point) -> bool {
        self.holds_for(figure.low) || self.holds_for(figure.high)
    }

    fn surely_holds(&self, Point { figure, .. }: &Point) -> bool {
        self.holds_for(figure.low) && self.holds_for(figure.high)
    }
}

/// One value that was tried.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Point {
    pub value: f64,
    /// The figure's mean over the seeds, with its 95% interval.
    #[serde(flatten)]
    pub figure: Interval,
    /// On how many seeds the condition holds.
    pub seeds_that_hold: usize,
}

/// What a search found.
#[derive(Debug, Serialize)]
pub struct Threshold {
    pub until: Condition,
    /// The least value tried at which the mean over the seeds meets the condition.
    #[serde(serialize_with = "as_plain_number")]
    pub found: Option<f64>,
    /// The least values at which it may hold and at which it surely does. `None` with one seed.
    pub likely_range: Option<LikelyRange>,
    /// Whether it also holds at every greater value that was tried.
    pub is_steady: bool,
    /// In order of value.
    pub tried: Vec<Point>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct LikelyRange {
    pub low: Option<f64>,
    pub high: Option<f64>,
}

/// A count has no `.0`.
fn as_plain_number<S: serde::Serializer>(number: &Option<f64>, to: S) -> Result<S::Ok, S::Error> {
    match *number {
        Some(number) if number.fract() == 0.0 => to.serialize_u64(number as u64),
        number => number.serialize(to),
    }
}

impl Sweep {
    /// What its search found, if it is a search and no run of it failed.
    pub(super) fn threshold(&self) -> Option<Threshold> {
        let until = self.plan.until.clone()?;
        let point = |(build, value): (usize, f64)| {
            let runs = self.runs_of(build).map(|(_, run)| until.figure(run.as_ref().ok()?).ok());
            let figures: Vec<f64> = runs.collect::<Option<_>>()?;
            let seeds_that_hold = figures.iter().filter(|&&it| until.holds_for(it)).count();
            let mut figure = interval_of_mean(&figures);
            // A count or a time has no mean below 0.
            if figures.iter().all(|&it| it >= 0.0) {
                figure.low = figure.low.max(0.0);
            }
            Some(Point { value, figure, seeds_that_hold })
        };
        let values = self.plan.vary.0.first()?.numbers()?;
        let tried: Vec<Point> = values.into_iter().enumerate().map(point).collect::<Option<_>>()?;
        let least = |test: fn(&Condition, &Point) -> bool| {
            tried.iter().find(|it| test(&until, it)).map(|it| it.value)
        };
        let likely =
            LikelyRange { low: least(Condition::may_hold), high: least(Condition::surely_holds) };
        Some(Threshold {
            found: least(Condition::holds),
            likely_range: self.runs_of(0).nth(1).map(|_| likely),
            is_steady: tried.iter().skip_while(|it| !until.holds(it)).all(|it| until.holds(it)),
            until,
            tried,
        })
    }

    /// Plays the first values, and then each that the search asks for. `builds_of` gives the builds
    /// of a grid, each with its scenario.
    pub fn search(
        &mut self,
        range: SearchRange,
        builds_of: impl Fn(&Grid) -> Result<(Vec<Build>, Vec<Scenario>), Error>,
        runner: &impl Runner,
    ) -> Result<(), Error> {
        loop {
            let scenarios;
            (self.plan.builds, scenarios) = builds_of(&self.plan.vary)?;
            self.plan.check().map_err(|cause| Error::input("--seeds", cause))?;
            self.run(&scenarios, runner, |_, _| Ok(()))?;
            let Some(Threshold { until, tried, .. }) = self.threshold() else { return Ok(()) };
            let next = range
                .next(&tried, PRECISION, |it| until.holds(it))
                .or_else(|| range.next(&tried, PRECISION_OF_RANGE, |it| until.may_hold(it)))
                .or_else(|| range.next(&tried, PRECISION_OF_RANGE, |it| until.surely_holds(it)));
            let Some(value) = next else { return Ok(()) };

            // The builds stay in order of value, so the later ones move up.
            let place = tried.partition_point(|it| it.value < value);
            self.plan.vary.0[0].values.insert(place, range.path.word(value));
            let moved =
                |id: RunId| RunId { build: id.build + usize::from(id.build >= place), ..id };
            self.runs = std::mem::take(&mut self.runs)
                .into_iter()
                .map(|(id, run)| (moved(id), run))
                .collect();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Finished, Job, JobError, Shard, SweepPlan};

    /// Gives each run the garbage that `figure` makes of its setting and its seed.
    struct Formula(fn(f64, f64) -> f64);

    impl Runner for Formula {
        fn run_each(
            &self,
            count: usize,
            job: &(dyn Fn(usize) -> Job + Sync),
            finish: &mut dyn FnMut(usize, Result<Finished, JobError>) -> Result<(), Error>,
        ) -> Result<(), Error> {
            (0..count).try_for_each(|index| {
                let (scenario, mut run) = (job(index).scenario, Finished::default());
                let value = scenario.set.0[0].number().unwrap();
                run.summary.garbage_kb_per_frame = self.0(value, scenario.seed as f64);
                finish(index, Ok(run))
            })
        }
    }

    fn search(range: &str, until: &str, figure: fn(f64, f64) -> f64) -> Threshold {
        let (scene, range) =
            (Scenario::load("crowd").unwrap(), range.parse::<SearchRange>().unwrap());
        let builds_of = |grid: &Grid| {
            let build = |place| {
                let mut scenario = scene.clone();
                scenario.assign(vec![grid.0[0].assignment(place).unwrap()]).unwrap();
                (Build::new("", Vec::new(), &scenario), scenario)
            };
            Ok((0..grid.points()).map(build).unzip())
        };
        let grid = Grid(vec![range.first_axis()]);
        let builds: (Vec<Build>, Vec<Scenario>) = builds_of(&grid).unwrap();
        let mut plan = SweepPlan::new(&scene, 0..5, Shard::WHOLE, builds.0, String::new()).unwrap();
        (plan.vary, plan.until) =
            (grid, Some(format!("garbage_kb_per_frame{until}").parse().unwrap()));
        let mut sweep = Sweep::new(plan, String::new());
        sweep.search(range, builds_of, &Formula(figure)).unwrap();
        sweep.threshold().unwrap()
    }

    #[test]
    fn a_count_is_found_exactly_and_the_spread_over_seeds_gives_its_range() {
        // The seeds add -20 to 20, whose mean has a 95% margin of 19.6.
        let found =
            search("spawn.count=1..1000", ">300", |count, seed| count + 10.0 * (seed - 2.0));
        let LikelyRange { low, high } = found.likely_range.unwrap();
        assert_eq!((found.found, found.is_steady), (Some(301.0), true));
        assert!((281.0..296.0).contains(&low.unwrap()) && (320.0..337.0).contains(&high.unwrap()));
        assert!(found.tried.len() < 25);
    }

    #[test]
    fn a_size_or_a_price_is_found_within_a_per_cent() {
        let size = search("heaps.young_budget_bytes=256KiB..1GiB", "<=2", |bytes, _| 1e7 / bytes);
        assert!((5e6..5.06e6).contains(&size.found.unwrap()), "{size:?}");
        let price = search("prices.host.frame.us=0..100", ">0.7", |price, _| price);
        assert!((0.7..0.72).contains(&price.found.unwrap()), "{price:?}");
    }

    #[test]
    fn a_condition_may_hold_nowhere_everywhere_or_only_in_part() {
        assert_eq!(search("spawn.count=0..9", ">9", |count, _| count).found, None);
        assert_eq!(search("spawn.count=0..9", ">=0", |count, _| count).found, Some(0.0));
        let hump = search("spawn.count=0..100", "<20", |count, _| (count - 50.0).abs());
        assert_eq!((hump.found, hump.is_steady), (Some(31.0), false));
    }
}
