//! What a sweep found: each build's spread, its change from the baseline, and its worst seeds.

use std::collections::BTreeMap;
use std::ops::Range;

use indexmap::IndexMap;
use serde::Serialize;

use super::{Build, Shard, Sweep};
use crate::figures::Figures;
use crate::run::{FORMAT_VERSION, Summary};
use crate::{PercentChange, Verdict};

const WORST_SEEDS: usize = 3;
/// A single seed fails the gate if it is slower by this many thresholds. Games that drift apart
/// differ by a few per cent.
const OUTLIER_THRESHOLDS: f64 = 10.0;

/// This is `sweep --json`.
#[derive(Serialize)]
pub struct SweepReport<'a> {
    format_version: u32,
    pub scene: &'a str,
    pub seeds: Range<u64>,
    pub shard: Shard,
    pub threshold_percent: f64,
    /// The baseline first.
    pub variants: Vec<BuildResult<'a>>,
}

/// One build, over the seeds.
#[derive(Serialize)]
pub struct BuildResult<'a> {
    pub name: &'a str,
    pub verdict: Verdict,
    /// The change of the mean frame. It needs two seeds that both builds have run.
    pub change_percent: Option<PercentChange>,
    pub change_percent_by_seed: Option<Spread>,
    /// How many seeds changed by more than the threshold.
    pub seeds_faster: usize,
    pub seeds_slower: usize,
    pub means: Figures,
    pub spread: IndexMap<&'static str, Spread>,
    /// For the baseline, the slowest. For the others, those with the worst change.
    pub worst_seeds: Vec<WorstSeed>,
    pub failures: Vec<FailedRun<'a>>,
    pub runs: Vec<SeedRun<'a>>,
    #[serde(skip)]
    build: &'a Build,
    #[serde(skip)]
    program_name: &'a str,
}

#[derive(Serialize)]
pub struct SeedRun<'a> {
    pub seed: u64,
    pub summary: &'a Summary,
}

#[derive(Serialize)]
pub struct WorstSeed {
    pub seed: u64,
    pub mean_ms: f64,
    pub change_percent: f64,
    pub command: String,
}

#[derive(Serialize)]
pub struct FailedRun<'a> {
    pub seed: u64,
    pub error: &'a str,
    pub command: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Spread {
    pub min: f64,
    pub p5: f64,
    pub p50: f64,
    pub p95: f64,
    pub max: f64,
}

impl Spread {
    fn of(mut values: Vec<f64>) -> Option<Self> {
        values.sort_by(f64::total_cmp);
        let max = *values.last()?;
        let [min, p5, p50, p95] = [0, 5, 50, 95].map(|it| values[values.len() * it / 100]);
        Some(Self { min, p5, p50, p95, max })
    }
}

impl<'a> SweepReport<'a> {
    /// Each build against the first of `earlier`, or else against this sweep's own first.
    pub fn of(sweep: &'a Sweep, earlier: Option<&'a Sweep>, threshold_percent: f64) -> Self {
        let own = sweep.plan.builds.iter().enumerate().map(|(index, build)| match index {
            0 if earlier.is_some() => ("current", sweep, index),
            _ => (build.name.as_str(), sweep, index),
        });
        let builds = earlier.map(|it| ("baseline", it, 0)).into_iter().chain(own);
        Self::of_builds(sweep, builds, threshold_percent)
    }

    /// The build of each name that both sweeps have: the later one's against the earlier one's.
    pub fn of_changes(
        earlier: &'a Sweep,
        later: &'a Sweep,
        threshold_percent: f64,
    ) -> IndexMap<&'a str, Self> {
        let report = |(index, build): (usize, &'a Build)| {
            let twin = earlier.plan.builds.iter().position(|it| it.name == build.name)?;
            let builds = [("A", earlier, twin), ("B", later, index)];
            Some((build.name.as_str(), Self::of_builds(later, builds, threshold_percent)))
        };
        later.plan.builds.iter().enumerate().filter_map(report).collect()
    }

    /// Each warning of its runs once, with the first seed that gave it.
    pub fn warnings(&self) -> Vec<String> {
        let mut firsts = IndexMap::new();
        for run in self.variants.iter().flat_map(|build| &build.runs) {
            run.summary.warnings.iter().for_each(|it| _ = firsts.entry(it).or_insert(run.seed));
        }
        firsts
            .into_iter()
            .map(|(warning, seed)| format!("{warning} (first on seed {seed})"))
            .collect()
    }

    fn of_builds(
        sweep: &'a Sweep,
        builds: impl IntoIterator<Item = (&'a str, &'a Sweep, usize)>,
        threshold_percent: f64,
    ) -> Self {
        let mut variants: Vec<BuildResult> = Vec::new();
        for (name, holder, build) in builds {
            let mut judged = BuildResult::alone(name, holder, build, sweep);
            match variants.first() {
                Some(baseline) => judged.set_against(baseline, threshold_percent),
                None => judged.find_worst_seeds(
                    judged.runs.iter().map(|it| (it.time(), 0.0, it.seed)).collect(),
                    |it| it.mean_ms,
                ),
            }
            variants.push(judged);
        }
        let (scene, seeds, shard) = (&sweep.plan.scene, sweep.plan.seeds.clone(), sweep.plan.shard);
        Self { format_version: FORMAT_VERSION, scene, seeds, shard, threshold_percent, variants }
    }
}

impl SeedRun<'_> {
    fn time(&self) -> f64 {
        self.summary.work_ms.mean
    }
}

impl<'a> BuildResult<'a> {
    /// A build of `holder`, on the seeds that `sweep` has run.
    fn alone(name: &'a str, holder: &'a Sweep, index: usize, sweep: &Sweep) -> Self {
        let (build, mut runs, mut failures) = (&holder.plan.builds[index], Vec::new(), Vec::new());
        let was_run = |seed| sweep.runs.contains_key(&super::RunId { build: 0, seed });
        for (seed, ending) in holder.runs_of(index).filter(|&(seed, _)| was_run(seed)) {
            match ending {
                Ok(summary) => runs.push(SeedRun { seed, summary }),
                Err(error) => failures.push(FailedRun {
                    seed,
                    error,
                    command: build.command(&holder.program_name, seed),
                }),
            }
        }
        let figures: Vec<_> = runs.iter().map(|run| Figures::of([run.summary]).values()).collect();
        let spread = Figures::NAMES.into_iter().enumerate().filter_map(|(column, (key, _))| {
            Some((key, Spread::of(figures.iter().map(|it| it[column]).collect())?))
        });
        Self {
            name,
            verdict: Verdict::Same,
            change_percent: None,
            change_percent_by_seed: None,
            seeds_faster: 0,
            seeds_slower: 0,
            means: Figures::of(runs.iter().map(|run| run.summary)),
            spread: spread.collect(),
            worst_seeds: Vec::new(),
            failures,
            runs,
            build,
            program_name: &holder.program_name,
        }
    }

    fn set_against(&mut self, baseline: &Self, threshold_percent: f64) {
        let before: BTreeMap<u64, f64> =
            baseline.runs.iter().map(|it| (it.seed, it.time())).collect();
        let paired = self.runs.iter().filter_map(|run| Some((*before.get(&run.seed)?, run)));
        let (before, after): (Vec<f64>, Vec<f64>) =
            paired.clone().map(|(a, b)| (a, b.time())).unzip();
        let seeds: Vec<_> =
            paired.map(|(a, b)| (b.time(), PercentChange::of_one(a, b.time()), b.seed)).collect();
        let changes: Vec<f64> = seeds.iter().map(|&(_, change, _)| change).collect();

        self.change_percent = (changes.len() >= 2).then(|| PercentChange::between(&before, &after));
        self.verdict =
            self.change_percent.map_or(Verdict::Inconclusive, |it| it.verdict(threshold_percent));
        self.seeds_faster = changes.iter().filter(|&&it| it < -threshold_percent).count();
        self.seeds_slower = changes.iter().filter(|&&it| it > threshold_percent).count();
        self.change_percent_by_seed = Spread::of(changes);
        self.find_worst_seeds(seeds, |it| it.change_percent);
    }

    /// `seeds` has each seed's mean frame, its change and its number.
    fn find_worst_seeds(&mut self, seeds: Vec<(f64, f64, u64)>, badness: fn(&WorstSeed) -> f64) {
        let described = |(mean_ms, change_percent, seed)| WorstSeed {
            seed,
            mean_ms,
            change_percent,
            command: self.command(seed),
        };
        let mut seeds: Vec<WorstSeed> = seeds.into_iter().map(described).collect();
        seeds.sort_by(|a, b| badness(b).total_cmp(&badness(a)));
        seeds.truncate(WORST_SEEDS);
        self.worst_seeds = seeds;
    }

    /// How much slower the build is, if that is enough to fail `--fail-on-slower`.
    pub fn why_slower(&self, threshold_percent: f64) -> Option<String> {
        let WorstSeed { seed, change_percent: most, command, .. } = self.worst_seeds.first()?;
        let mean = self.change_percent?.mean;
        // One far outlier only widens the interval. On the model clock it cannot be noise.
        let has_outlier = *most > OUTLIER_THRESHOLDS * threshold_percent.max(1.0)
            && !self.runs.iter().any(|run| run.summary.is_measured());
        (self.verdict == Verdict::Slower || has_outlier)
            .then(|| format!("{mean:+.1}% in all, and {most:+.1}% on seed {seed}: `{command}`"))
    }

    /// The build's scenario on `seed`, unless this program cannot read it.
    pub fn scenario(&self, seed: u64) -> Option<framelab_scenarios::Scenario> {
        self.build.scenario(seed)
    }

    pub fn command(&self, seed: u64) -> String {
        self.build.command(self.program_name, seed)
    }
}
