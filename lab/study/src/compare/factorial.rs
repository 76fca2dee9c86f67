//! `--factorial`: what each change gives, when every combination of them has been tried.
//!
//! A combination is a set of bits, one for each factor, and the baseline is 0. Every figure is worked
//! out for each round of runs by itself, so the rounds give its interval.

use indexmap::IndexMap;
use serde::Serialize;

use crate::statistics::{ratio, rounded};
use crate::verdict::interval_of_mean;
use crate::words::{counted, figure};
use crate::{Error, Interval, Metric, Sample};

/// That is 255 combinations.
const MOST_FACTORS: usize = 8;
/// The share of the gain that the smallest set must give.
const ENOUGH_OF_THE_GAIN: f64 = 0.9;
/// Two factors interact if that moves the figure by this share of the whole gain.
const LEAST_INTERACTION: f64 = 0.05;

/// The changes to combine, each as `--try` takes it.
#[derive(Clone, Debug)]
pub struct Factors(Vec<String>);

impl Factors {
    pub fn new(names: Vec<String>) -> Result<Self, Error> {
        let twin = names.iter().enumerate().find(|(at, name)| names[..*at].contains(name));
        if let Some((_, name)) = twin {
            return Err(Error::input("--factorial", format!("`{name}` is there twice")));
        } else if !(2..=MOST_FACTORS).contains(&names.len()) {
            let cause =
                format!("it takes from 2 to {MOST_FACTORS} variants, and this is {}", names.len());
            return Err(Error::input("--factorial", cause));
        }
        Ok(Self(names))
    }

    /// The name of each combination but the baseline, in the order of their bits.
    pub fn combinations(&self) -> Vec<String> {
        (1..1 << self.0.len()).map(|set| self.members(set).join(",")).collect()
    }

    fn members(&self, set: usize) -> Vec<String> {
        let members = self.0.iter().enumerate().filter(|(bit, _)| set >> bit & 1 == 1);
        members.map(|(_, name)| name.clone()).collect()
    }
}

/// Times are in milliseconds, and missed refreshes are for a minute. A negative change is a gain.
#[derive(Debug, Serialize)]
pub struct Factorial {
    /// The figure that the gain is of.
    pub by: Metric,
    /// What the best combination saves.
    pub gain: Interval,
    /// The greatest gain first.
    pub effects: Vec<Effect>,
    /// The strongest first.
    pub interactions: Vec<Interaction>,
    /// The best set of one factor, of two, and so on, among those that are proven faster.
    pub best_sets: Vec<BestSet>,
    /// The first of those that gives 90% of the gain. `None` if no gain is proven.
    pub smallest_set: Option<Vec<String>>,
}

#[derive(Debug, Serialize)]
pub struct Effect {
    pub name: String,
    /// The change in each figure from adding it, as a mean over every combination of the others.
    pub change: IndexMap<Metric, Interval>,
    /// The change in the gain's figure from adding it to the baseline.
    pub alone: Interval,
}

#[derive(Debug, Serialize)]
pub struct Interaction {
    pub pair: Vec<String>,
    /// Their change together, less the sum of their own. It is positive if they save the same work.
    pub change: Interval,
}

#[derive(Debug, Serialize)]
pub struct BestSet {
    pub names: Vec<String>,
    pub gain: Interval,
    pub share_of_gain: f64,
    /// In how many rounds it gives 90% of that round's gain.
    pub rounds_that_reach: usize,
}

/// One figure of every combination, by round and then by combination.
struct Rounds(Vec<Vec<f64>>);

impl Rounds {
    fn of(runs: &[Vec<Sample>], metric: Metric) -> Option<Self> {
        let round = |round: usize| runs.iter().map(|it| it[round].figure(metric)).collect();
        (0..runs[0].len()).map(round).collect::<Option<_>>().map(Self)
    }

    fn interval(&self, of: impl Fn(&[f64]) -> f64) -> Interval {
        interval_of_mean(&Vec::from_iter(self.0.iter().map(|round| of(round))))
    }

    /// For one factor, its mean effect. For two, how much one changes the other's effect.
    fn contrast(&self, factors: usize) -> Interval {
        self.interval(|figures| {
            let sign = |set: usize| {
                if (factors & !set).count_ones().is_multiple_of(2) { 1.0 } else { -1.0 }
            };
            let sum: f64 = figures.iter().enumerate().map(|(set, figure)| sign(set) * figure).sum();
            sum / (figures.len() >> factors.count_ones()) as f64
        })
    }

    fn gain(&self, set: usize) -> Interval {
        self.interval(|figures| figures[0] - figures[set])
    }

    fn best_of(&self, sets: impl Iterator<Item = usize>) -> Option<usize> {
        sets.max_by(|&a, &b| self.gain(a).mean.total_cmp(&self.gain(b).mean))
    }
}

impl Factorial {
    /// `runs` has each combination's runs, in the order of their bits. The gain is of the first of
    /// the `judged` figures that applies. Only a combination that `is_fix` can be a best set.
    pub(super) fn of(
        factors: &Factors,
        runs: &[Vec<Sample>],
        judged: &[Metric],
        is_fix: impl Fn(usize) -> bool,
    ) -> Option<Self> {
        let all: IndexMap<Metric, Rounds> =
            Metric::ALL.into_iter().filter_map(|it| Some((it, Rounds::of(runs, it)?))).collect();
        let (&by, rounds) = judged.iter().find_map(|it| all.get_key_value(it))?;
        let of_size = |size: u32| (1..runs.len()).filter(move |set| set.count_ones() == size);
        let best = rounds.best_of((1..runs.len()).filter(|&set| is_fix(set))).unwrap_or_default();
        let gain = rounds.gain(best);

        let effect = |set: usize| Effect {
            name: factors.members(set).concat(),
            change: all.iter().map(|(&metric, it)| (metric, it.contrast(set))).collect(),
            alone: rounds.interval(|figures| figures[set] - figures[0]),
        };
        let mut effects: Vec<Effect> = of_size(1).map(effect).collect();
        effects.sort_by(|a, b| a.change[&by].mean.total_cmp(&b.change[&by].mean));

        let largest = effects.iter().map(|it| it.change[&by].mean.abs()).fold(gain.mean, f64::max);
        let pairs = of_size(2)
            .map(|set| Interaction { pair: factors.members(set), change: rounds.contrast(set) });
        let is_real = |Interaction { change, .. }: &Interaction| {
            (change.low > 0.0 || change.high < 0.0)
                && change.mean.abs() >= LEAST_INTERACTION * largest
        };
        let mut interactions: Vec<Interaction> = pairs.filter(is_real).collect();
        interactions.sort_by(|a, b| b.change.mean.abs().total_cmp(&a.change.mean.abs()));

        let best_set = |set: usize| {
            let reaches =
                |it: &&Vec<f64>| it[0] - it[set] >= ENOUGH_OF_THE_GAIN * (it[0] - it[best]);
            BestSet {
                names: factors.members(set),
                gain: rounds.gain(set),
                share_of_gain: rounded(ratio(rounds.gain(set).mean, gain.mean.max(0.0))),
                rounds_that_reach: rounds.0.iter().filter(reaches).count(),
            }
        };
        let best_sets: Vec<BestSet> = (1..=factors.0.len() as u32)
            .filter_map(|size| rounds.best_of(of_size(size).filter(|&set| is_fix(set))))
            .map(best_set)
            .collect();
        let smallest =
            best_sets.iter().find(|it| it.share_of_gain >= ENOUGH_OF_THE_GAIN && gain.low > 0.0);
        Some(Self {
            by,
            gain,
            smallest_set: smallest.map(|it| it.names.clone()),
            effects,
            interactions,
            best_sets,
        })
    }

    /// Which of the changes are worth making, if any is.
    pub(super) fn sentence(&self) -> Option<String> {
        let names = self.smallest_set.as_ref()?;
        let set = self.best_sets.iter().find(|it| it.names == *names)?;
        let unit = if self.by == Metric::Missed { "a minute" } else { "ms" };
        let rest = match self.effects.len() - names.len() {
            0 => "so none of them can be left out".to_owned(),
            rest => format!(
                "so the other {} can wait",
                counted(rest as u64, "change").trim_start_matches("1 ")
            ),
        };
        Some(format!(
            "`{}` gives {:.0}% of the best gain in {} ({} of {} {unit}), {rest}.",
            names.join(","),
            100.0 * set.share_of_gain,
            self.by.phrase(),
            figure(set.gain.mean),
            figure(self.gain.mean),
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::statistics::Distribution;

    fn analysed(mean_ms: impl Fn([f64; 4]) -> f64) -> Factorial {
        let factors = Factors::new(["a", "b", "c", "d"].map(str::to_owned).into()).unwrap();
        let runs_of = |set: usize| {
            let mean = mean_ms([0, 1, 2, 3].map(|bit| (set >> bit & 1) as f64));
            let run = |drift: f64| Sample {
                worst_is_the_games: false,
                times: Distribution { mean: mean + drift, ..Distribution::default() },
                misses: None,
            };
            vec![run(0.0), run(0.5), run(0.25)]
        };
        Factorial::of(&factors, &Vec::from_iter((0..16).map(runs_of)), &Metric::ALL, |_| true)
            .unwrap()
    }

    #[test]
    fn effects_interactions_and_the_smallest_set_are_those_of_the_formula() {
        // `a` and `b` save the same 2 ms, `c` saves 4 ms, and `d` almost nothing.
        let found =
            analysed(|[a, b, c, d]| 20.0 - 3.0 * a - 2.0 * b + 2.0 * a * b - 4.0 * c - 0.125 * d);
        let effects = found
            .effects
            .iter()
            .map(|it| (&*it.name, it.change[&Metric::Mean].mean, it.alone.mean));
        assert_eq!(
            Vec::from_iter(effects),
            [("c", -4.0, -4.0), ("a", -2.0, -3.0), ("b", -1.0, -2.0), ("d", -0.125, -0.125)]
        );
        let [only] = &found.interactions[..] else { panic!("{:?}", found.interactions) };
        assert_eq!((only.pair.concat(), only.change.mean), ("ab".to_owned(), 2.0));
        assert_eq!(
            (found.gain.mean, found.smallest_set.unwrap().concat()),
            (7.125, "ac".to_owned())
        );
    }

    #[test]
    fn changes_that_only_cost_have_no_smallest_set() {
        assert_eq!(analysed(|[a, b, c, d]| 5.0 + a + b + c + d).smallest_set, None);
    }
}
