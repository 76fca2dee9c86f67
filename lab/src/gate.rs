//! Judging a sweep, and saying so.

use std::path::{Path, PathBuf};

use framelab_scenarios::Budget;

use crate::budgets;
use crate::error::Error;
use crate::files::{PendingFile, REPORT};
use crate::flags::GateFlags;
use crate::output::{print, to_json, warn};
use crate::page;
use crate::statistics::ratio;
use crate::sweep::{Judged, Plan, Report, Sweep, read};
use crate::text::{self, Style};
use crate::words::counted;
use crate::workers::{self, Job};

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
        let file = flags.markdown.iter().flatten().next().map(|it| create_markdown(it));
        Ok(Self { flags, earlier, markdown: file.transpose()?, out: out.map(Path::to_owned) })
    }

    /// Refuses a budget that names no figure.
    pub(crate) fn check_keys(&self, sweep: &Sweep, budgets: &[Vec<Budget>]) -> Result<(), Error> {
        let report = Report::of(sweep, None, self.flags.verdict.threshold.percent);
        let held = usize::from(self.earlier.is_none() && report.variants.len() > 1);
        let mut builds = report.variants.iter().zip(budgets).skip(held);
        builds.try_for_each(|(build, budgets)| self.check(build, budgets).map(drop))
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
        let (name, verdict) = (build.name, &self.flags.verdict);
        let slower = build.why_slower(verdict.threshold.percent).filter(|_| verdict.fail_on_slower);
        let mut failed = Vec::from_iter(slower.map(|how| format!("{name} is slower: {how}")));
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
    let scratch = PendingFile::scratch_folder(out)?;
    let worst = report.variants.last().and_then(|build| {
        let seed = build.worst_seeds.first()?.seed;
        let (scenario, out) = (build.scenario(seed)?, Some(scratch.path().into()));
        let which = if report.variants.len() > 1 { "where it gains least" } else { "its slowest" };
        let title = format!("`{}` again on seed {seed}, {which}", build.name);
        let job = Job { name: String::new(), scenario, out };
        Some(workers::run_all("worst seed", &[job], 1).map(|_| (title, scratch.path())))
    });
    let is_interrupted = matches!(worst, Some(Err(Error::Interrupted(_))));
    page::sweep(report, failed_checks, worst.and_then(Result::ok)).save(&out.join(REPORT))?;
    let saved = "The sweep is saved, but its report shows no frames.";
    if is_interrupted { Err(Error::Interrupted(saved.to_owned())) } else { Ok(()) }
}

/// It may replace an earlier summary, and no page of the user's own.
fn create_markdown(path: &Path) -> Result<PendingFile, Error> {
    PendingFile::replacing_only(path, b"### framelab", "a summary of a sweep")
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
