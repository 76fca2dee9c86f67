//! The end of `sweep` and `merge`: judging the sweep, printing its report and saving its page.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use framelab_pages::html;
use framelab_pages::text::{self, Style};
use framelab_scenarios::Budget;
use framelab_study::words::counted;
use framelab_study::{Error, Gate, Job, RunId, Runner, Sweep, SweepPlan, SweepReport};

use crate::earlier_model::play_sweep_again;
use crate::files::{PendingFile, REPORT, save_page};
use crate::flags::GateFlags;
use crate::output::{print, to_json, warn};
use crate::save::read_sweep;
use crate::workers::Workers;

/// It is set up before the first run, so that whatever can be refused is refused then.
pub(crate) struct SweepReporter<'a> {
    flags: &'a GateFlags,
    /// The sweep of `--baseline`.
    earlier: Option<Sweep>,
    markdown: Option<PendingFile>,
    out: Option<PathBuf>,
}

impl<'a> SweepReporter<'a> {
    pub(crate) fn set_up(
        flags: &'a GateFlags,
        plan: &SweepPlan,
        out: Option<&Path>,
    ) -> Result<Self, Error> {
        let earlier =
            flags.baseline.as_deref().map(|it| read_baseline(it, plan, out)).transpose()?;
        let has_vsync =
            |sweep: &Sweep| sweep.runs_of(0).flat_map(|it| it.1).all(|run| run.vsync.is_some());
        flags.verdict.rules().check(earlier.iter().all(has_vsync))?;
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

    /// Plays `sweep` again if an earlier model than its baseline's has saved it.
    pub(crate) fn match_baselines_model(
        &self,
        sweep: &mut Sweep,
        place: &str,
    ) -> Result<(), Error> {
        let differs =
            self.earlier.as_ref().is_some_and(|it| it.plan.has_other_prices_than(&sweep.plan));
        if differs { play_sweep_again(sweep, place, |_| true) } else { Ok(()) }
    }

    fn gate<'b>(&'b self, budgets: &'b [Vec<Budget>]) -> Gate<'b> {
        let GateFlags { verdict, mean_budget, .. } = self.flags;
        Gate { fail_on_slower: verdict.fail_on_slower, budgets, mean_budgets: mean_budget }
    }

    /// Refuses a budget that names no figure.
    pub(crate) fn check_keys(&self, sweep: &Sweep, budgets: &[Vec<Budget>]) -> Result<(), Error> {
        let report = SweepReport::of(sweep, self.earlier.as_ref(), &self.flags.verdict.rules());
        self.flags.verdict.rules().check(report.all_have_refreshes())?;
        self.gate(budgets).failed_checks(&report).map(drop)
    }

    /// Prints and saves the report, and fails if a run or a check did. `budgets` has the limits on
    /// every seed, for each of the sweep's builds.
    pub(crate) fn report(self, sweep: &Sweep, budgets: &[Vec<Budget>]) -> Result<(), Error> {
        let report = SweepReport::of(sweep, self.earlier.as_ref(), &self.flags.verdict.rules());
        let failed_checks = self.gate(budgets).failed_checks(&report)?;
        let failed_runs = report.variants.iter().flat_map(|build| {
            build.failures.iter().map(|it| format!("{} on seed {}", build.name, it.seed))
        });
        let failed_runs: Vec<String> = failed_runs.collect();

        warn(&report.warnings);
        let markdown = || text::sweep(&report, Style::Markdown(&failed_checks));
        print(&match (self.flags.json, &self.flags.markdown) {
            (true, _) => to_json(&report),
            (_, Some(None)) => markdown(),
            _ => text::sweep(&report, Style::Terminal),
        })?;
        self.markdown.map_or(Ok(()), |file| file.finish_with(markdown().as_bytes()))?;
        self.out.iter().try_for_each(|out| save_sweep_page(&report, &failed_checks, out))?;

        let Some(first) = failed_runs.first() else { return Error::unless_none(&failed_checks) };
        let runs =
            format!("{} failed; the first is {first}", counted(failed_runs.len() as u64, "run"));
        Err(Error::RunFailed([vec![runs], failed_checks].concat().join("\n       ")))
    }
}

/// A sweep keeps no frames, so the last build's worst seed is played again for the page's chart.
fn save_sweep_page(
    report: &SweepReport,
    failed_checks: &[String],
    out: &Path,
) -> Result<(), Error> {
    let worst = report.build_to_show().and_then(|build| {
        let seed = build.worst_seeds.first()?.seed;
        let job = Job { keeps_history: true, ..Job::new("", build.scenario(seed)?) };
        let which = if report.variants.len() > 1 { "where it fares worst" } else { "its worst" };
        let title = format!("`{}` again on seed {seed}, {which}", build.name);
        Some(
            Workers::new(1, None).run_all("worst seed", &[job]).map(|mut it| (title, it.remove(0))),
        )
    });
    let is_interrupted = matches!(worst, Some(Err(Error::Interrupted(_))));
    save_page(&html::sweep(report, failed_checks, worst.and_then(Result::ok)), &out.join(REPORT))?;
    let saved = "The sweep is saved, but its report shows no frames.";
    if is_interrupted { Err(Error::Interrupted(saved.to_owned())) } else { Ok(()) }
}

/// The file may replace an earlier summary, but never a page of the user's own.
fn create_markdown(path: &Path) -> Result<PendingFile, Error> {
    PendingFile::replacing_only(path, b"### framelab", "a summary of a sweep")
}

fn read_baseline(folder: &Path, plan: &SweepPlan, out: Option<&Path>) -> Result<Sweep, Error> {
    let place = format!("--baseline {}", folder.display());
    let refuse = |cause: &str| Error::input(&place, cause);
    let mut earlier = read_sweep(folder)?;
    if out.is_some_and(|out| out.canonicalize().ok() == folder.canonicalize().ok()) {
        return Err(refuse(
            "--out names this folder too, so the sweep would be set against itself",
        ));
    }
    earlier.check_pairs_with(plan).map_err(|cause| refuse(&cause))?;
    if !(earlier.plan.vary.is_empty() || earlier.plan.vary == plan.vary) {
        return Err(refuse("it varies other settings or values than this sweep does"));
    }
    let is_baseline = |build| earlier.plan.variant_of(build) == "baseline";
    if let Some((RunId { seed, .. }, _)) =
        earlier.runs.iter().find(|(id, run)| run.is_err() && is_baseline(id.build))
    {
        return Err(refuse(&format!(
            "its run of seed {seed} failed; give its command again to retry that"
        )));
    }
    if earlier.plan.has_other_prices_than(plan) {
        let builds = Vec::from_iter((0..earlier.plan.builds.len()).map(is_baseline));
        let seeds = BTreeSet::from_iter(plan.shard.pick(plan.seeds.clone()));
        play_sweep_again(&mut earlier, &place, |id| builds[id.build] && seeds.contains(&id.seed))?;
    }
    Ok(earlier)
}
