//! Judging a sweep, and saying so.

use std::path::{Path, PathBuf};

use framelab_scenarios::Budget;

use super::{Judged, Plan, Report, Shard, Sweep, read};
use crate::budgets;
use crate::cli::GateFlags;
use crate::compare::Verdict;
use crate::error::Error;
use crate::output::{print, to_json, warn};
use crate::page::{self, REPORT};
use crate::save::PendingFile;
use crate::statistics::ratio;
use crate::text::{self, Style};
use crate::words::counted;
use crate::workers::{self, Job};

/// One seed fails the gate alone if it is slower by this many thresholds. Games that drift apart
/// differ by a few per cent.
const OUTLIER_THRESHOLDS: f64 = 10.0;

/// What a sweep must pass, with all that can be refused checked before its first run.
pub(crate) struct Gate<'a> {
    flags: &'a GateFlags,
    earlier: Option<Sweep>,
    markdown: Option<PendingFile>,
    out: Option<PathBuf>,
}

impl<'a> Gate<'a> {
    pub(crate) fn set_up(
        flags: &'a GateFlags,
        plan: &Plan,
        out: Option<&Path>,
    ) -> Result<Self, Error> {
        let earlier =
            flags.baseline.as_deref().map(|it| read_baseline(it, plan, out)).transpose()?;
        let can_compare = earlier.is_some() || plan.builds.len() > 1;
        let has_two_seeds = plan.shard.pick(plan.seeds.clone()).nth(1).is_some();
        if flags.verdict.fail_on_slower && !(can_compare && has_two_seeds) {
            let lack = if can_compare { "at least two seeds" } else { "--baseline or --try" };
            return Err(Error::input(
                "--fail-on-slower",
                format!("it could never fail without {lack}"),
            ));
        } else if flags.json && flags.markdown == Some(None) {
            return Err(Error::input("--markdown", "beside --json, it needs a file to write to"));
        }
        let file = flags.markdown.iter().flatten().next().map(|it| PendingFile::create(it));
        Ok(Self { flags, earlier, markdown: file.transpose()?, out: out.map(Path::to_owned) })
    }

    /// Prints the report. `budgets` has the limits on every seed, for each of the sweep's builds.
    pub(crate) fn pass(self, sweep: &Sweep, budgets: &[Vec<Budget>]) -> Result<(), Error> {
        let report = Report::of(sweep, self.earlier.as_ref(), self.flags.verdict.threshold.percent);
        let mut failed_checks = Vec::new();
        // As in `compare`, what others are set against is not held to a budget itself.
        let held = report.variants.iter().skip(usize::from(report.variants.len() > 1));
        for (build, budgets) in held.rev().zip(budgets.iter().rev()) {
            failed_checks.splice(..0, self.check(build, budgets)?);
        }
        let failed_runs = report.variants.iter().flat_map(|build| {
            build.failures.iter().map(|it| format!("{} on seed {}", build.name, it.seed))
        });
        let failed_runs: Vec<String> = failed_runs.collect();

        warn(warnings(&report));
        let markdown = || text::sweep(&report, Style::Markdown(&failed_checks));
        print(&match (self.flags.json, &self.flags.markdown) {
            (true, _) => to_json(&report),
            (_, Some(None)) => markdown(),
            _ => text::sweep(&report, Style::Terminal),
        })?;
        self.markdown.map_or(Ok(()), |file| file.finish_with(markdown().as_bytes()))?;
        self.out.iter().try_for_each(|out| save_page(&report, &failed_checks, out))?;

        let Some(first) = failed_runs.first() else { return Error::unless_none(&failed_checks) };
        let runs =
            format!("{} failed; the first is {first}", counted(failed_runs.len() as u64, "run"));
        Err(Error::RunFailed([vec![runs], failed_checks].concat().join("\n       ")))
    }

    fn check(&self, build: &Judged, budgets: &[Budget]) -> Result<Vec<String>, Error> {
        let (name, mut failed) = (build.name, Vec::new());
        let is_measured = build.runs.iter().any(|run| run.summary.is_measured());
        // One far outlier only widens the interval. On the model clock it cannot be noise.
        let least_outlier = OUTLIER_THRESHOLDS * self.flags.verdict.threshold.percent.max(1.0);
        let has_outlier = !is_measured
            && build.worst_seeds.first().is_some_and(|it| it.change_percent > least_outlier);
        if self.flags.verdict.fail_on_slower
            && (build.verdict == Verdict::Slower || has_outlier)
            && let Some((change, worst)) = build.change_percent.zip(build.worst_seeds.first())
        {
            let (mean, seed, most) = (change.mean, worst.seed, worst.change_percent);
            failed.push(format!(
                "{name} is slower: {mean:+.1}% in all, and {most:+.1}% on seed {seed}: `{}`",
                worst.command
            ));
        }
        for (Budget { key, max, .. }, figures) in figures_by_budget(budgets, build)? {
            let over = build.runs.iter().zip(figures).filter(|(_, figure)| figure > max);
            if let Some((run, figure)) = over.clone().max_by(|a, b| a.1.total_cmp(&b.1)) {
                failed.push(format!(
                    "{name}: {key} is over its budget of {max} on {} of {}, and is {figure} on seed {}: `{}`",
                    over.count(),
                    counted(build.runs.len() as u64, "seed"),
                    run.seed,
                    build.command(run.seed)
                ));
            }
        }
        for (Budget { key, max, .. }, figures) in figures_by_budget(&self.flags.mean_budget, build)?
        {
            let mean = ratio(figures.iter().sum(), figures.len() as f64);
            if mean > *max && !figures.is_empty() {
                failed
                    .push(format!("{name}: the mean of {key} is {mean}, over its budget of {max}"));
            }
        }
        Ok(failed)
    }
}

/// A sweep keeps no frames, so the last build's worst seed is run again for them.
fn save_page(report: &Report, failed_checks: &[String], out: &Path) -> Result<(), Error> {
    let scratch =
        tempfile::tempdir().map_err(|error| Error::writing(&std::env::temp_dir(), error))?;
    let worst = report.variants.last().and_then(|build| {
        let seed = build.worst_seeds.first()?.seed;
        let job = Job {
            name: String::new(),
            scenario: build.scenario(seed)?,
            out: Some(scratch.path().into()),
        };
        workers::run_all("worst seed", &[job], 1).ok()?;
        let which = if report.variants.len() > 1 { "where it gains least" } else { "its slowest" };
        Some((format!("`{}` again on seed {seed}, {which}", build.name), scratch.path()))
    });
    page::sweep(report, failed_checks, worst).save(&out.join(REPORT))
}

/// Each budget, with its figure in each of the build's runs.
fn figures_by_budget<'a>(
    budgets: &'a [Budget],
    build: &Judged,
) -> Result<Vec<(&'a Budget, Vec<f64>)>, Error> {
    let mut columns: Vec<_> = budgets.iter().map(|budget| (budget, Vec::new())).collect();
    for run in build.runs.iter().filter(|_| !budgets.is_empty()) {
        let figures = budgets::figures_for(budgets, run.summary)?;
        columns.iter_mut().zip(figures).for_each(|((_, column), figure)| column.push(figure));
    }
    Ok(columns)
}

/// Each once, with the first run that gave it.
fn warnings(report: &Report) -> Vec<String> {
    let mut firsts = indexmap::IndexMap::new();
    for run in report.variants.iter().flat_map(|build| &build.runs) {
        run.summary.warnings.iter().for_each(|it| _ = firsts.entry(it).or_insert(run.seed));
    }
    firsts.into_iter().map(|(warning, seed)| format!("{warning} (first on seed {seed})")).collect()
}

fn read_baseline(folder: &Path, plan: &Plan, out: Option<&Path>) -> Result<Sweep, Error> {
    let refuse = |cause: &str| Error::input(format!("--baseline {}", folder.display()), cause);
    let earlier = read(folder)?;
    if out.is_some_and(|out| out.canonicalize().ok() == folder.canonicalize().ok()) {
        return Err(refuse(
            "--out names this folder too, so the sweep would be set against itself",
        ));
    }
    earlier.check_pairs_with(plan).map_err(|cause| refuse(&cause))?;
    if let Some((seed, _)) = earlier.runs_of(0).find(|(_, ending)| ending.is_err()) {
        return Err(refuse(&format!(
            "its run of seed {seed} failed; give its command again to retry that"
        )));
    }
    Ok(earlier)
}

impl Sweep {
    /// Whether it has a run to set against each of those of `plan`.
    pub(crate) fn check_pairs_with(&self, plan: &Plan) -> Result<(), String> {
        let shard = self.plan.shard;
        let is_other_part = shard != Shard::WHOLE && shard != plan.shard;
        let other_part =
            is_other_part.then(|| format!("it is only shard {shard}; `merge` joins shards"));
        plan.why_unpaired(&self.plan).or(other_part).map_or(Ok(()), Err)
    }
}
