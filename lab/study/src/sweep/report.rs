//! What a sweep found: each build's spread, its change from the baseline, and its worst seeds.

use std::collections::BTreeMap;
use std::ops::Range;

use indexmap::IndexMap;
use serde::Serialize;

use super::{Build, Grid, Shard, Sweep, Threshold, WorstSeed, worst_seeds};
use crate::answer::{self, Candidate, verdict_sentence};
use crate::figures::Figures;
use crate::run::{FORMAT_VERSION, Summary, json_value};
use crate::statistics::ratio;
use crate::{Answer, Judgement, Metric, Rules, Sample, Verdict};

/// A single seed fails the gate if it is slower by this many thresholds. Games that drift apart
/// differ by a few per cent.
const OUTLIER_THRESHOLDS: f64 = 10.0;

/// This is `sweep --json`.
#[derive(Serialize)]
pub struct SweepReport<'a> {
    format_version: u32,
    pub answer: Answer,
    pub scene: &'a str,
    pub seeds: Range<u64>,
    pub shard: Shard,
    pub threshold_percent: f64,
    /// The earlier model that saved a sweep in it, whose stored scenarios were therefore played again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played_again_from_model: Option<u32>,
    /// The figure by which each build's `worst_seeds` are ranked.
    pub worst_seeds_by: Metric,
    #[serde(skip_serializing_if = "Grid::is_empty")]
    pub vary: Grid,
    /// What `--find` found.
    #[serde(flatten)]
    pub search: Option<Threshold>,
    /// The baseline first.
    pub variants: Vec<BuildResult<'a>>,
    /// Each warning of its runs once, with the first seed that gave it.
    pub warnings: Vec<String>,
}

/// One build, over the seeds.
#[derive(Serialize)]
pub struct BuildResult<'a> {
    pub name: &'a str,
    /// In a grid: its name without its point, and the value of each path there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant: Option<&'a str>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub set: IndexMap<&'a str, serde_json::Value>,
    /// Its point of the grid, unless it is an earlier sweep's build that has none.
    #[serde(skip)]
    pub point: Option<usize>,
    /// The place in the report of the build that it is judged against.
    #[serde(skip)]
    pub against: Option<usize>,
    /// Its place in its sweep, if budgets hold for it.
    #[serde(skip)]
    pub(super) held_as: Option<usize>,
    /// It needs two seeds that both builds have run, and no failure in either.
    #[serde(flatten)]
    pub judgement: Judgement,
    /// The changes of the mean frame.
    pub change_percent_by_seed: Option<Spread>,
    /// How many seeds changed by more than the threshold.
    pub seeds_faster: usize,
    pub seeds_slower: usize,
    pub means: Figures,
    pub spread: IndexMap<&'static str, Spread>,
    /// For the baseline, those that stutter most. For the others, those with the worst change.
    pub worst_seeds: Vec<WorstSeed>,
    pub failures: Vec<FailedRun<'a>>,
    pub runs: Vec<SeedRun<'a>>,
    /// A seed that fails `--fail-on-slower` by itself, and the change of its mean frame.
    #[serde(skip)]
    outlier: Option<(u64, f64)>,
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

/// A build that a report shows.
struct Entry<'a> {
    name: &'a str,
    holder: &'a Sweep,
    index: usize,
    against: Option<usize>,
}

impl<'a> SweepReport<'a> {
    /// Each build against the baseline at its point of the grid: that of `earlier`, or else this
    /// sweep's own. A grid with nothing else to compare is set against its first point.
    pub fn of(sweep: &'a Sweep, earlier: Option<&'a Sweep>, rules: &Rules) -> Self {
        let (plan, each) = (&sweep.plan, sweep.plan.builds_at_each_point());
        let mut entries = Vec::new();
        if let Some(holder) = earlier {
            let points = if holder.plan.vary == plan.vary { plan.vary.points() } else { 1 };
            let indices = (0..points).map(|point| point * holder.plan.builds_at_each_point());
            entries.extend(indices.map(|index| Entry {
                name: "baseline",
                holder,
                index,
                against: None,
            }));
        }
        let first_own = entries.len();
        entries.extend(plan.builds.iter().enumerate().map(|(index, build)| {
            let against = match earlier {
                Some(_) => Some(plan.point_of(index).min(first_own - 1)),
                None if each == 1 => Some(0).filter(|_| index > 0),
                None => Some(index - index % each).filter(|&it| it != index),
            };
            let is_renamed = earlier.is_some() && build.name == "baseline";
            Entry {
                name: if is_renamed { "current" } else { &build.name },
                holder: sweep,
                index,
                against,
            }
        }));
        let mut report = Self::of_builds(sweep, entries, rules);
        for (index, build) in report.variants[first_own..].iter_mut().enumerate() {
            // As in `compare`, a baseline is not held to the budgets of what is set against it.
            build.held_as = (build.against.is_some() || each == 1).then_some(index);
            build.variant = build
                .variant
                .map(|it| if earlier.is_some() && it == "baseline" { "current" } else { it });
        }
        if !plan.vary.is_empty() {
            (report.vary, report.search) = (plan.vary.clone(), sweep.threshold());
            report.answer = answer::of_grid(&report, first_own).unwrap_or(report.answer);
        }
        report
    }

    /// Whether missed refreshes can be judged.
    pub fn all_have_refreshes(&self) -> bool {
        self.variants.iter().flat_map(|it| &it.runs).all(|run| run.summary.vsync.is_some())
    }

    /// The build whose worst seed is worth showing frame by frame.
    pub fn build_to_show(&self) -> Option<&BuildResult<'a>> {
        let badness = |build: &&BuildResult| build.worst_seeds.first().map_or(0.0, |it| it.value);
        let found = self
            .search
            .as_ref()
            .and_then(|it| it.tried.iter().position(|point| Some(point.value) == it.found));
        match found {
            _ if self.vary.is_empty() => self.variants.last(),
            Some(point) => self.variants.iter().rfind(|it| it.point == Some(point)),
            None => self.variants.iter().max_by(|a, b| badness(a).total_cmp(&badness(b))),
        }
    }

    /// The build of each name that both sweeps have: the later one's against the earlier one's.
    pub fn of_changes(
        earlier: &'a Sweep,
        later: &'a Sweep,
        rules: &Rules,
    ) -> IndexMap<&'a str, Self> {
        let report = |(index, build): (usize, &'a Build)| {
            let twin = earlier.plan.builds.iter().position(|it| it.name == build.name)?;
            let builds = vec![
                Entry { name: "A", holder: earlier, index: twin, against: None },
                Entry { name: "B", holder: later, index, against: Some(0) },
            ];
            Some((build.name.as_str(), Self::of_builds(later, builds, rules)))
        };
        later.plan.builds.iter().enumerate().filter_map(report).collect()
    }

    fn of_builds(sweep: &'a Sweep, entries: Vec<Entry<'a>>, rules: &Rules) -> Self {
        // Beside an earlier sweep, the answer is about what is there now.
        let is_current = |it: &Entry| std::ptr::eq(it.holder, sweep);
        let subject = entries.iter().position(is_current).unwrap_or_default();
        let played_again_from_model = entries.iter().find_map(|it| it.holder.saved_by_model);
        let alone = |entry| BuildResult::alone(entry, sweep);
        let mut variants: Vec<BuildResult> = entries.into_iter().map(alone).collect();
        let worst_seeds_by = worst_seeds::ranking(&variants, rules);
        for place in 0..variants.len() {
            let (earlier, later) = variants.split_at_mut(place);
            let (baseline, build) = (later[0].against.map(|it| &earlier[it]), &mut later[0]);
            match baseline {
                Some(baseline) => build.set_against(baseline, rules),
                None => build.judgement.verdict = Verdict::Same,
            }
            build.worst_seeds = worst_seeds::find(build, baseline, worst_seeds_by);
        }
        Self {
            format_version: FORMAT_VERSION,
            answer: answer(&variants, subject),
            scene: &sweep.plan.scene,
            seeds: sweep.plan.seeds.clone(),
            shard: sweep.plan.shard,
            threshold_percent: rules.threshold_percent,
            played_again_from_model,
            worst_seeds_by,
            vary: Grid::default(),
            search: None,
            warnings: warnings(&variants),
            variants,
        }
    }
}

fn warnings(builds: &[BuildResult]) -> Vec<String> {
    let mut firsts = IndexMap::new();
    for run in builds.iter().flat_map(|build| &build.runs) {
        run.summary.warnings.iter().for_each(|it| _ = firsts.entry(it).or_insert(run.seed));
    }
    firsts.into_iter().map(|(warning, seed)| format!("{warning} (first on seed {seed})")).collect()
}

/// Its cost and its stutter are those of the build at `subject`.
fn answer(builds: &[BuildResult], subject: usize) -> Answer {
    let own = Answer::of_runs(&Vec::from_iter(builds[subject].runs.iter().map(|run| run.summary)));
    let failed: Vec<&str> =
        builds.iter().filter(|it| !it.failures.is_empty()).map(|it| it.name).collect();
    let candidates = builds[1..].iter().map(|it| Candidate {
        name: it.name,
        judgement: &it.judgement,
        likely: None,
        is_what_if: it
            .runs
            .first()
            .zip(builds[0].runs.first())
            .is_some_and(|(a, b)| a.summary.what_if.len() > b.summary.what_if.len()),
        changes_game: false,
        puts_off_pause: it.means.puts_off_pause(builds[0].means),
    });
    if builds.len() == 1 && failed.is_empty() {
        return own;
    }
    Answer { fix: verdict_sentence(candidates.collect(), &failed, "more --seeds"), ..own }
}

impl<'a> BuildResult<'a> {
    /// The entry's build, on the seeds that `sweep` has run.
    fn alone(Entry { name, holder, index, against }: Entry<'a>, sweep: &Sweep) -> Self {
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
        let means = Figures::of(runs.iter().map(|run| run.summary));
        let figures: Vec<_> = runs.iter().map(|run| Figures::of([run.summary])).collect();
        let spread = means.all().filter_map(|(key, ..)| {
            Some((key, Spread::of(figures.iter().filter_map(|it| it.get(key)).collect())?))
        });
        let (grid, point) = (&holder.plan.vary, holder.plan.point_of(index));
        let value = |(axis, place): (&'a super::Axis, usize)| {
            let word = || axis.values[place].clone().into();
            (
                axis.path.as_str(),
                axis.assignment(place).map_or_else(|_| word(), |it| json_value(&it)),
            )
        };
        Self {
            name,
            variant: (!grid.is_empty()).then(|| holder.plan.variant_of(index)),
            set: grid.0.iter().zip(grid.places(point)).map(value).collect(),
            point: (!grid.is_empty() && *grid == sweep.plan.vary).then_some(point),
            against,
            held_as: None,
            judgement: Judgement::none(),
            change_percent_by_seed: None,
            seeds_faster: 0,
            seeds_slower: 0,
            means,
            spread: spread.collect(),
            worst_seeds: Vec::new(),
            failures,
            runs,
            outlier: None,
            build,
            program_name: &holder.program_name,
        }
    }

    /// Its runs, each with the run of that seed in `baseline`.
    pub(super) fn paired_with<'b>(
        &'b self,
        baseline: &Self,
    ) -> Vec<(&'a Summary, &'b SeedRun<'a>)> {
        let before: BTreeMap<u64, &Summary> =
            baseline.runs.iter().map(|it| (it.seed, it.summary)).collect();
        self.runs.iter().filter_map(|run| Some((*before.get(&run.seed)?, run))).collect()
    }

    fn set_against(&mut self, baseline: &Self, rules: &Rules) {
        // The seeds on which a build survived may be just its easy ones.
        if !(self.failures.is_empty() && baseline.failures.is_empty()) {
            return;
        }
        let (pairs, threshold) = (self.paired_with(baseline), rules.threshold_percent);
        let (before, after): (Vec<_>, Vec<_>) =
            pairs.iter().map(|(a, b)| (Sample::of(a), Sample::of(b.summary))).unzip();
        let changes: Vec<(u64, f64)> =
            pairs.iter().map(|(a, b)| (b.seed, change_of_mean(a, b.summary))).collect();
        // One far outlier only widens the interval. On the model clock it cannot be noise.
        let counts =
            rules.judged.contains(&Metric::Mean) && !pairs.iter().any(|(a, _)| a.measures_time());
        let outliers =
            changes.iter().filter(|it| counts && it.1 > OUTLIER_THRESHOLDS * threshold.max(1.0));

        self.outlier =
            outliers.copied().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|_| changes.len() >= 2);
        self.judgement = Judgement::paired(&before, &after, rules);
        self.seeds_faster = changes.iter().filter(|it| it.1 < -threshold).count();
        self.seeds_slower = changes.iter().filter(|it| it.1 > threshold).count();
        self.change_percent_by_seed = Spread::of(changes.iter().map(|it| it.1).collect());
    }

    /// How the build is slower, if that is enough to fail `--fail-on-slower`.
    pub fn why_slower(&self) -> Option<String> {
        if self.judgement.verdict == Verdict::Slower {
            let WorstSeed { seed, command, .. } = self.worst_seeds.first()?;
            let how = self.judgement.describe(Verdict::Slower, Metric::ALL.len());
            return Some(format!("{how}. It is worst on seed {seed}: `{command}`"));
        }
        let (seed, change) = self.outlier?;
        Some(format!(
            "its mean frame changes by {change:+.1}% on seed {seed}: `{}`",
            self.command(seed)
        ))
    }

    /// The build's scenario on `seed`, unless this program cannot read it.
    pub fn scenario(&self, seed: u64) -> Option<framelab_scenarios::Scenario> {
        self.build.scenario(seed).ok()
    }

    pub fn command(&self, seed: u64) -> String {
        self.build.command(self.program_name, seed)
    }
}

/// In per cent.
pub(super) fn change_of_mean(before: &Summary, after: &Summary) -> f64 {
    ratio(100.0 * (after.work_ms.mean - before.work_ms.mean), before.work_ms.mean)
}
