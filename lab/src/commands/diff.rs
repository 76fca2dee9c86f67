//! `framelab diff`.

use std::path::{Path, PathBuf};

use framelab_captures::{CaptureComparison, holds_captures, is_capframex_json};
use framelab_pages::text::{self, Style};
use framelab_study::{Error, Judgement, RunDiff, SweepReport, Verdict};

use crate::earlier_model::{frames_under_todays_model, play_sweep_again};
use crate::files::{SUMMARY, has_extension};
use crate::flags::{CaptureFlags, VerdictFlags};
use crate::output::{print, to_json, warn};
use crate::save::{compare_steps, holds_sweep, read_frames, read_summary, read_sweep};

/// Compare two saved runs, two sweeps, or captures from before and after a change
#[derive(clap::Args)]
#[command(
    override_usage = "framelab diff [OPTIONS] <A> <B>\n       framelab diff [OPTIONS] <A>... --vs <B>..."
)]
#[command(after_help = "\
Examples:
  framelab run crowd --out before && framelab run crowd --fix four --out after
  framelab diff before after
  framelab diff old-*.csv --vs new-*.csv --process deadcells.exe")]
pub(crate) struct Args {
    /// A and then B. Each is a folder that `run --out` or `sweep --out` wrote, a summary's JSON, a
    /// capture, or a folder of captures
    #[arg(value_name = "A B", required = true)]
    paths: Vec<PathBuf>,
    /// B's captures, if a side has several. The paths before --vs are then all A's
    #[arg(long, value_name = "B", num_args = 1..)]
    vs: Vec<PathBuf>,
    #[command(flatten)]
    verdict: VerdictFlags,
    /// Print the result as JSON, and nothing else
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: CaptureFlags,
}

pub(crate) fn execute(args: &Args) -> Result<(), Error> {
    let sides = match (&args.paths[..], &args.vs[..]) {
        ([_, _], []) => [&args.paths[..1], &args.paths[1..]],
        (_, []) => {
            return Err(Error::input(
                "diff",
                "it takes A and B; with several captures a side, put --vs between the sides",
            ));
        }
        (a, b) => [a, b],
    };
    let slower = match sides {
        [[a], [b]] if holds_sweep(a) || holds_sweep(b) => diff_sweeps([a, b], args)?,
        [[a], [b]]
            if (is_summary(a) || is_summary(b))
                && !args.flags.are_given()
                && !has_capture(sides) =>
        {
            diff_runs([a, b], args)?
        }
        _ => diff_captures(sides, args)?,
    };
    Error::unless_none(if args.verdict.fail_on_slower { &slower } else { &[] })
}

fn is_summary(path: &Path) -> bool {
    has_extension(path, &["json"]) && !is_capframex_json(path)
        || path.join(SUMMARY).exists()
        || path.join("0-baseline").exists()
}

fn has_capture(sides: [&[PathBuf]; 2]) -> bool {
    sides.concat().iter().any(|path| !is_summary(path) && (path.is_file() || holds_captures(path)))
}

fn diff_runs(paths: [&Path; 2], args: &Args) -> Result<Vec<String>, Error> {
    let (runs, rules) = ([read_summary(paths[0])?, read_summary(paths[1])?], args.verdict.rules());
    rules.check(runs.iter().all(|run| run.vsync.is_some()))?;
    let failure = paths.iter().zip(&runs).find_map(|(path, run)| {
        Some(format!("{} is not judged, since in that run {}", path.display(), run.error()?))
    });
    refuse_or_warn(failure.as_deref(), args)?;
    let can_judge =
        failure.is_none() && runs[0].clock == runs[1].clock && runs[0].runtime == runs[1].runtime;
    let has_other_prices = runs[0].model_version != runs[1].model_version && !runs[0].is_measured();
    warn(has_other_prices.then_some(
        "two versions of the model priced these runs, so only the verdict can be trusted, and not the figures' differences",
    ));
    let side = |it: usize| match can_judge {
        true if has_other_prices => frames_under_todays_model(paths[it], &runs[it]),
        true => read_frames(paths[it], &runs[it]),
        false => Ok(None),
    };
    let judgement = side(0)?
        .zip(side(1)?)
        .map_or_else(Judgement::none, |(a, b)| Judgement::unpaired(&a, &b, &rules));
    if args.verdict.fail_on_slower && !judgement.is_judged() {
        let cause = "these two runs give no verdict: that takes their folders, one clock and runtime, and 4 s or more of each";
        return Err(Error::input("--fail-on-slower", cause));
    }
    let partial = paths.iter().zip(&runs).filter(|(_, run)| run.partial);
    warn(
        partial.map(|(path, _)| format!("{} is partial: it ended before its time", path.display())),
    );
    let (equal_steps, difference) = compare_steps(paths, &runs)?;
    let diff = RunDiff::of(&runs, judgement, equal_steps, difference);
    print(&if args.json { to_json(&diff) } else { text::run_diff(&diff, paths) })?;
    Ok(why_slower(&diff.judgement))
}

/// A saved failure is bad input for a gate, which must never pass without a verdict.
fn refuse_or_warn(failure: Option<&str>, args: &Args) -> Result<(), Error> {
    if let Some(failure) = failure.filter(|_| args.verdict.fail_on_slower) {
        return Err(Error::input("--fail-on-slower", failure));
    }
    warn(failure);
    Ok(())
}

fn why_slower(judgement: &Judgement) -> Vec<String> {
    let is_slower = judgement.verdict == Verdict::Slower;
    Vec::from_iter(
        is_slower
            .then(|| format!("B is slower: {}", judgement.describe(Verdict::Slower, usize::MAX))),
    )
}

/// Prints the difference, and gives a line for each build that is slower.
fn diff_sweeps([a_path, b_path]: [&Path; 2], args: &Args) -> Result<Vec<String>, Error> {
    let (mut a, mut b, rules) = (read_sweep(a_path)?, read_sweep(b_path)?, args.verdict.rules());
    a.check_pairs_with(&b.plan).map_err(|cause| Error::input(a_path.display(), cause))?;
    if a.plan.has_other_prices_than(&b.plan) {
        play_sweep_again(&mut a, &a_path.display().to_string(), |_| true)?;
        play_sweep_again(&mut b, &b_path.display().to_string(), |_| true)?;
    }
    let reports = SweepReport::of_changes(&a, &b, &rules);
    let builds = || reports.values().flat_map(|report| &report.variants);
    rules.check(reports.values().all(SweepReport::all_have_refreshes))?;
    let failure = builds().find_map(|it| {
        Some(format!(
            "in {}, a run of seed {} failed, so that build is not judged",
            it.name,
            it.failures.first()?.seed
        ))
    });
    refuse_or_warn(failure.as_deref(), args)?;
    let is_judged = reports.values().all(|report| report.variants[1].judgement.is_judged());
    if args.verdict.fail_on_slower && !is_judged {
        return Err(Error::input(
            "--fail-on-slower",
            "it could never fail without at least two seeds",
        ));
    }
    let sections = reports.iter().map(|(name, report)| {
        let (a, b) = (a_path.display(), b_path.display());
        format!("{name}: A is {a}, and B is {b}.\n{}", text::sweep(report, Style::Terminal))
    });
    let json = || to_json(&serde_json::json!({ "builds": reports }));
    print(&if args.json { json() } else { sections.collect::<Vec<_>>().join("\n") })?;
    let slower = reports.iter().filter_map(|(name, report)| {
        Some(format!("{name} is slower in B: {}", report.variants[1].why_slower()?))
    });
    Ok(slower.collect())
}

fn diff_captures(sides: [&[PathBuf]; 2], args: &Args) -> Result<Vec<String>, Error> {
    let comparison = CaptureComparison::of(sides, &args.flags.selection()?, &args.verdict.rules())?;
    warn(&comparison.warnings);
    if args.verdict.fail_on_slower && !comparison.judgement.is_judged() {
        let cause =
            "these captures give no verdict: that takes 4 s or more of each, or several a side";
        return Err(Error::input("--fail-on-slower", cause));
    }
    print(&if args.json { to_json(&comparison) } else { text::capture_diff(&comparison) })?;
    Ok(why_slower(&comparison.judgement))
}
