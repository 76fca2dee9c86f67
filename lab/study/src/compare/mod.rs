//! Comparing builds: what each one costs, and whether it still does the same.

mod behaviour;
mod variant;

use behaviour::Behaviour;
pub use behaviour::Difference;
use framelab_scenarios::Scenario;
use framelab_sim::Clock;
use serde::Serialize;
pub use variant::{Variant, default_variants};

use crate::error::Error;
use crate::figures::Figures;
use crate::run::{FORMAT_VERSION, FrameHistory, Summary};
use crate::statistics::ratio;
use crate::{Job, PercentChange, Runner, Verdict};

/// Measured runs of one build that differ by more than this share were disturbed.
const WIDEST_QUIET_SPREAD: f64 = 0.1;

pub struct CompareOptions {
    /// How many times each build runs.
    pub repeats: usize,
    /// A change of the mean frame smaller than this is no change.
    pub threshold_percent: f64,
    /// Whether a report will show the frames of each build's first run.
    pub keeps_history: bool,
}

/// This is `compare --json`.
#[derive(Serialize)]
pub struct Comparison {
    format_version: u32,
    pub repeats: usize,
    pub threshold_percent: f64,
    /// The build's first run.
    pub baseline: Summary,
    #[serde(skip)]
    pub baseline_history: FrameHistory,
    pub baseline_means: Figures,
    pub baseline_max_ms: f64,
    pub variants: Vec<VariantResult>,
    pub warnings: Vec<String>,
}

#[derive(Serialize)]
pub struct VariantResult {
    pub name: String,
    /// The build's first run.
    pub summary: Summary,
    #[serde(skip)]
    pub history: FrameHistory,
    pub same_behaviour: bool,
    pub verdict: Verdict,
    pub change_percent: PercentChange,
    pub means: Figures,
    pub is_what_if: bool,
    /// If so, `same_behaviour` says nothing of what those hooks do in the real game.
    pub changes_declared_hooks: bool,
    /// The mean of each run's longest frame.
    pub max_ms: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difference: Option<Difference>,
}

pub fn compare(
    baseline: &Scenario,
    variants: &[Variant],
    options: &CompareOptions,
    runner: &impl Runner,
) -> Result<Comparison, Error> {
    let differences = find_differences(baseline, variants, runner)?;
    let builds = [("baseline", baseline)]
        .into_iter()
        .chain(variants.iter().map(|it| (it.name.as_str(), &it.scenario)));
    let (runs, mut histories) = run_interleaved(&builds.collect::<Vec<_>>(), options, runner)?;
    let baseline_history = histories.remove(0);
    let times = |runs: &[Summary]| runs.iter().map(|run| run.work_ms.mean).collect::<Vec<_>>();
    let noise = spread_warning(&times(&runs[0])).filter(|_| baseline.clock == Clock::Wall);
    let mut warnings = Vec::from_iter(noise);
    warnings.extend(variants.iter().flat_map(|variant| variant.warnings(baseline, &runs[0][0])));
    for warning in runs.iter().flat_map(|runs| &runs[0].warnings) {
        if !warnings.contains(warning) {
            warnings.push(warning.clone());
        }
    }

    let outcomes = variants.iter().zip(&runs[1..]).zip(histories).zip(differences).map(
        |(((variant, own), history), (difference, is_what_if))| {
            let change = PercentChange::between(&times(&runs[0]), &times(own));
            VariantResult {
                name: variant.name.clone(),
                summary: own[0].clone(),
                history,
                same_behaviour: difference.is_none(),
                verdict: change.verdict(options.threshold_percent),
                change_percent: change,
                means: Figures::of(own),
                is_what_if,
                changes_declared_hooks: variant.changes_declared_hooks(baseline),
                max_ms: mean_max(own),
                difference,
            }
        },
    );
    Ok(Comparison {
        format_version: FORMAT_VERSION,
        repeats: options.repeats,
        threshold_percent: options.threshold_percent,
        baseline: runs[0][0].clone(),
        baseline_history,
        baseline_means: Figures::of(&runs[0]),
        baseline_max_ms: mean_max(&runs[0]),
        variants: outcomes.collect(),
        warnings,
    })
}

fn mean_max(runs: &[Summary]) -> f64 {
    ratio(runs.iter().map(|run| run.work_ms.max).sum(), runs.len() as f64)
}

fn spread_warning(mean_times: &[f64]) -> Option<String> {
    let least = mean_times.iter().copied().reduce(f64::min)?;
    let spread = mean_times.iter().copied().reduce(f64::max)? / least - 1.0;
    (spread > WIDEST_QUIET_SPREAD).then(|| {
        format!("the baseline's runs differ by {:.0}%, so the machine was busy", 100.0 * spread)
    })
}

/// For each variant: how its game differs, and whether a what-if excuses that.
fn find_differences(
    baseline: &Scenario,
    variants: &[Variant],
    runner: &impl Runner,
) -> Result<Vec<(Option<Difference>, bool)>, Error> {
    let show_progress = |done| runner.show_progress("behaviour", done, variants.len() + 1);
    show_progress(0);
    let expected = Behaviour::of(baseline, baseline)?;
    let check = |(done, variant): (usize, &Variant)| {
        show_progress(done);
        let differ = |build| expected.difference_from(&Behaviour::of(build, baseline)?);
        let mut real_changes = variant.scenario.clone();
        real_changes.what_ifs.truncate(baseline.what_ifs.len());
        let is_what_if = !variant.what_ifs(baseline).is_empty();
        let is_mixed = is_what_if && real_changes.to_one_file() != baseline.to_one_file();
        match is_mixed.then(|| differ(&real_changes)).transpose()?.flatten() {
            Some(difference) => Ok((Some(difference), false)),
            None => Ok((differ(&variant.scenario)?, is_what_if)),
        }
    };
    (1..).zip(variants).map(check).collect()
}

/// Gives each build's runs, and the history of its first. They are played in rounds, each in another
/// order, so that a machine which drifts does so for all builds alike. A round's runs share their jitter.
fn run_interleaved(
    builds: &[(&str, &Scenario)],
    options: &CompareOptions,
    runner: &impl Runner,
) -> Result<(Vec<Vec<Summary>>, Vec<FrameHistory>), Error> {
    let order = (0..options.repeats)
        .flat_map(|round| (0..builds.len()).map(move |it| (round, (it + round) % builds.len())));
    let job = |(round, build): (usize, usize)| {
        let (name, mut scenario) = (builds[build].0, builds[build].1.clone());
        scenario.jitter_seed = scenario.jitter_seed.wrapping_add(round as u64);
        Job {
            keeps_history: round == 0 && options.keeps_history,
            save_as: (round == 0).then(|| folder_name(build, name)),
            ..Job::new(name, scenario)
        }
    };
    let results = runner.run_all("cost", &order.clone().map(job).collect::<Vec<_>>())?;
    let (mut runs, mut histories) = (vec![Vec::new(); builds.len()], Vec::new());
    for ((round, build), finished) in order.zip(results) {
        runs[build].push(finished.summary);
        histories.extend((round == 0).then_some(finished.history));
    }
    Ok((runs, histories))
}

/// The folder of a build's first run. The baseline is build 0.
pub fn folder_name(build: usize, name: &str) -> String {
    let plain =
        name.chars().take(60).map(|c| if c.is_alphanumeric() || c == '.' { c } else { '-' });
    format!("{build}-{}", plain.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::InProcess;

    #[test]
    fn only_runs_that_are_far_apart_get_a_warning() {
        assert!(spread_warning(&[1.0, 1.05]).is_none() && spread_warning(&[1.0, 1.2]).is_some());
    }

    #[test]
    fn a_comparison_needs_no_process() {
        let scene = |more| {
            let text = format!("(based_on: \"walk\", seconds: 1, console: native, {more})");
            Scenario::parse("walk", &text).unwrap()
        };
        let variant = Variant { name: "four".to_owned(), scenario: scene("fix: four") };
        let options = CompareOptions { repeats: 3, threshold_percent: 1.0, keeps_history: true };
        let comparison = compare(&scene(""), &[variant], &options, &InProcess).unwrap();
        let four = &comparison.variants[0];
        assert!(four.same_behaviour && four.means.crossings < comparison.baseline_means.crossings);
        assert_eq!(four.history.bars().len() as u64, four.summary.frames);
    }
}
