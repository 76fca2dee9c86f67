//! Comparing builds: what each one costs, and whether it still does the same.

mod behaviour;
pub(crate) mod machine;
mod variant;
mod verdict;

use std::path::Path;

use framelab_scenarios::Scenario;
use framelab_sim::Clock;
use serde::Serialize;

pub(crate) use behaviour::Difference;
pub(crate) use variant::{Variant, default_variants, tried};
pub(crate) use verdict::{Change, Verdict};

use crate::error::Error;
use crate::figures::Figures;
use crate::run::{FORMAT_VERSION, Progress, Summary};
use crate::statistics::ratio;
use crate::workers::{self, Job};
use behaviour::Trace;

/// How to compare.
pub(crate) struct Method<'a> {
    /// Runs of each build.
    pub(crate) repeats: usize,
    /// A change of the mean frame smaller than this is no change.
    pub(crate) threshold_percent: f64,
    /// Where to save each build's first run, and pictures that differ.
    pub(crate) out: Option<&'a Path>,
}

/// This is `compare --json`.
#[derive(Serialize)]
pub(crate) struct Comparison {
    format_version: u32,
    pub(crate) repeats: usize,
    pub(crate) threshold_percent: f64,
    /// Its first run.
    pub(crate) baseline: Summary,
    pub(crate) baseline_means: Figures,
    pub(crate) baseline_max_ms: f64,
    pub(crate) variants: Vec<Outcome>,
    pub(crate) warnings: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct Outcome {
    pub(crate) name: String,
    /// Its first run.
    pub(crate) summary: Summary,
    pub(crate) same_behaviour: bool,
    pub(crate) verdict: Verdict,
    pub(crate) change_percent: Change,
    pub(crate) means: Figures,
    pub(crate) is_what_if: bool,
    /// If so, `same_behaviour` says nothing of what those hooks do in the real game.
    pub(crate) changes_declared_hooks: bool,
    /// The mean of each run's longest frame.
    pub(crate) max_ms: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) difference: Option<Difference>,
}

pub(crate) fn compare(
    baseline: &Scenario,
    variants: &[Variant],
    method: &Method,
) -> Result<Comparison, Error> {
    let is_measured = baseline.clock == Clock::Wall;
    let mut warnings = Vec::from_iter(machine::load_warning().filter(|_| is_measured));
    let differences = find_differences(baseline, variants, method.out)?;

    let builds = [("baseline", baseline)]
        .into_iter()
        .chain(variants.iter().map(|it| (it.name.as_str(), &it.scenario)));
    let runs = run_interleaved(
        &builds.collect::<Vec<_>>(),
        method,
        if is_measured { 1 } else { workers::cores() },
    )?;
    let times = |runs: &[Summary]| runs.iter().map(|run| run.work_ms.mean).collect::<Vec<_>>();
    warnings.extend(machine::spread_warning(&times(&runs[0])).filter(|_| is_measured));
    warnings.extend(variants.iter().flat_map(|variant| variant.doubts(baseline, &runs[0][0])));
    for warning in runs.iter().flat_map(|runs| &runs[0].warnings) {
        if !warnings.contains(warning) {
            warnings.push(warning.clone());
        }
    }

    let outcomes = variants.iter().zip(&runs[1..]).zip(differences).map(
        |((variant, own), (difference, is_what_if))| {
            let change = Change::between(&times(&runs[0]), &times(own));
            Outcome {
                name: variant.name.clone(),
                summary: own[0].clone(),
                same_behaviour: difference.is_none(),
                verdict: change.verdict(method.threshold_percent),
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
        repeats: method.repeats,
        threshold_percent: method.threshold_percent,
        baseline: runs[0][0].clone(),
        baseline_means: Figures::of(&runs[0]),
        baseline_max_ms: mean_max(&runs[0]),
        variants: outcomes.collect(),
        warnings,
    })
}

fn mean_max(runs: &[Summary]) -> f64 {
    ratio(runs.iter().map(|run| run.work_ms.max).sum(), runs.len() as f64)
}

/// For each variant, how it differs, and whether it supposes something that would excuse that.
fn find_differences(
    baseline: &Scenario,
    variants: &[Variant],
    out: Option<&Path>,
) -> Result<Vec<(Option<Difference>, bool)>, Error> {
    let progress = Progress::of_runs("behaviour", variants.len() + 1);
    let expected = Trace::of(baseline, baseline)?;
    let check = |(index, variant): (usize, &Variant)| {
        progress.count_run();
        let folder = out.map(|out| out.join(folder_name(index, &variant.name)));
        let differ =
            |build| expected.difference_from(&Trace::of(build, baseline)?, folder.as_deref());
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

/// Gives each build's runs. They are made in rounds, each in another order, so that a machine
/// which drifts does so for all builds alike. A round's runs share their jitter.
fn run_interleaved(
    builds: &[(&str, &Scenario)],
    method: &Method,
    at_once: usize,
) -> Result<Vec<Vec<Summary>>, Error> {
    let rounds = 0..method.repeats;
    let order = rounds
        .flat_map(|round| (0..builds.len()).map(move |it| (round, (it + round) % builds.len())));
    let job = |(round, build): (usize, usize)| {
        let (name, mut scenario) = (builds[build].0.to_owned(), builds[build].1.clone());
        scenario.jitter_seed = scenario.jitter_seed.wrapping_add(round as u64);
        let out = method.out.filter(|_| round == 0).map(|out| out.join(folder_name(build, &name)));
        Job { name, scenario, out }
    };
    let summaries = workers::run_all("cost", &order.clone().map(job).collect::<Vec<_>>(), at_once)?;
    let mut runs = vec![Vec::new(); builds.len()];
    order.zip(summaries).for_each(|((_, build), summary)| runs[build].push(summary));
    Ok(runs)
}

pub(crate) fn folder_name(build: usize, name: &str) -> String {
    let plain =
        name.chars().take(60).map(|c| if c.is_alphanumeric() || c == '.' { c } else { '-' });
    format!("{build}-{}", plain.collect::<String>())
}
