//! `framelab sweep`.

use std::ops::Range;
use std::path::PathBuf;

use clap::value_parser;
use framelab_scenarios::Scenario;
use framelab_sim::Pace;
use framelab_study::{Axis, Condition, Error, Grid, SearchRange, Shard, Sweep, SweepPlan};

use crate::flags::{GateFlags, SceneFlags, seeds};
use crate::output::{tell, warn};
use crate::save::SweepFolder;
use crate::sweep_builds::BuildMaker;
use crate::sweep_reporter::SweepReporter;
use crate::workers::Workers;
use crate::{machine, program};

/// The seeds of a study of settings: enough to show the spread.
const FEW_SEEDS: Range<u64> = 0..5;

/// Run a scene on many seeds or settings, and gate on the result
#[derive(clap::Args)]
#[command(mut_arg("seed", |seed| seed.hide(true)))]
#[command(after_help = "\
The console is native unless --console, --rom or the scenario asks for another.

Examples:
  framelab sweep crowd --seeds 0..200 --try four
  framelab sweep crowd --vary heaps.young_budget_bytes=1MiB..64MiB:x2 --out budget
  framelab sweep crowd --pace vsync:60 --find spawn.count=0..200 --until 'missed_per_min>60'
  framelab sweep walk --seeds 0..100 --out main
  framelab sweep walk --seeds 0..100 --baseline main --fail-on-slower --markdown pr.md")]
pub(crate) struct Args {
    /// A built-in scene (see `framelab list`) or a .ron file
    #[arg(default_value = "walk")]
    scene: String,

    /// From seed A up to B, which is excluded [default: 0..5 with --vary or --find]
    #[arg(long, value_name = "A..B", value_parser = seeds, allow_hyphen_values = true)]
    #[arg(conflicts_with = "seed", required_unless_present_any = ["vary", "find"])]
    seeds: Option<Range<u64>>,

    /// Run each of these values of a setting: PATH=A,B,C or PATH=A..B:+STEP or PATH=A..B:xFACTOR, ends
    /// included. May repeat, for a grid. `framelab list settings` has the paths
    #[arg(long, value_name = "PATH=VALUES", conflicts_with = "seed")]
    vary: Vec<Axis>,

    /// Search for the least value of a setting at which --until holds
    #[arg(long, value_name = "PATH=A..B", requires = "until")]
    #[arg(conflicts_with_all = ["seed", "vary", "variants", "shard", "baseline"])]
    find: Option<SearchRange>,

    /// A condition on the mean over the seeds of a figure of the summary, with >, >=, < or <=. Quote it for
    /// the shell
    #[arg(long, value_name = "KEY>VALUE", requires = "find")]
    until: Option<Condition>,

    /// A variant, as in `compare`, to run on each seed too. May repeat
    #[arg(long = "try", value_name = "X")]
    variants: Vec<String>,

    /// Runs at a time [default: one for each core; on the wall clock, 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u16).range(1..=1_024))]
    jobs: Option<u16>,

    /// Run only the Kth of every N seeds, for `merge` to join
    #[arg(long, value_name = "K/N", requires = "out", allow_hyphen_values = true)]
    shard: Option<Shard>,

    /// Save the sweep in this folder, with runs.csv. The same command resumes it
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Start again in a folder that is not empty
    #[arg(long, requires = "out")]
    force: bool,

    #[command(flatten)]
    gate: GateFlags,

    #[command(flatten)]
    flags: SceneFlags,
}

pub(crate) fn execute(args: Args) -> Result<(), Error> {
    // Whatever can be refused is refused before the first run.
    let seeds = args.seeds.unwrap_or(FEW_SEEDS);
    let grid = Grid(args.find.map_or(args.vary, |range| vec![range.first_axis()]));
    let place = if grid.is_empty() { "--seeds" } else { "--vary" };
    let count = grid.points().saturating_mul(1 + args.variants.len());
    SweepPlan::check_size(&seeds, count).and(grid.check()).map_err(|it| Error::input(place, it))?;
    let maker = BuildMaker::new(&args.scene, &args.flags, &args.variants)?;
    maker.check(&grid, &args.gate, args.until.as_ref())?;
    let (builds, scenarios) = maker.builds(&grid)?;
    args.gate
        .verdict
        .rules()
        .check(scenarios.iter().all(|it| matches!(it.pace, Pace::Vsync(_))))?;
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let mut plan = SweepPlan::new(&scenarios[0], seeds, shard, builds, program::hash())?;
    (plan.vary, plan.until) = (grid, args.until);
    let mut sweep = Sweep::new(plan, program::name());
    let reporter = SweepReporter::set_up(&args.gate, &sweep.plan, args.out.as_deref())?;
    let workers = Workers::new(runs_at_once(args.jobs, &scenarios[0]), None);

    let all = sweep.still_to_run().len();
    let mut folder = args
        .out
        .as_ref()
        .map(|out| SweepFolder::resume(out, &mut sweep, &scenarios, args.force))
        .transpose()?;
    if let Some(range) = args.find {
        // Its builds are known only at the end, so the folder is locked now and filled then.
        sweep.search(range, |grid| maker.builds(grid), &workers)?;
        drop(folder);
        let save = |out: PathBuf| SweepFolder::start(&out, &sweep.plan, true)?.finish(&sweep);
        let saving = args.out.map(save).transpose();
        let budgets = vec![scenarios[0].budgets.clone(); sweep.plan.builds.len()];
        let outcome = reporter.report(&sweep, &budgets);
        return saving.and(outcome);
    } else if let done @ 1.. = all - sweep.still_to_run().len() {
        tell(format_args!("Resuming: {done} of {all} runs are done."));
    }

    let save = |id, result: &_| folder.iter_mut().try_for_each(|folder| folder.add(id, result));
    match sweep.run(&scenarios, &workers, save) {
        Err(Error::Interrupted(_)) if folder.is_some() => {
            let done = all - sweep.still_to_run().len();
            let saved = format!(
                "The sweep is partial: {done} of {all} runs are saved. The same command resumes it."
            );
            return Err(Error::Interrupted(saved));
        }
        outcome => outcome?,
    }
    let saving = folder.map(|folder| folder.finish(&sweep)).transpose();
    let budgets: Vec<_> = scenarios.iter().map(|scenario| scenario.budgets.clone()).collect();
    let outcome = reporter.report(&sweep, &budgets);
    saving.and(outcome)
}

fn runs_at_once(asked: Option<u16>, scenario: &Scenario) -> usize {
    if !scenario.measures_time() {
        return asked.map_or_else(machine::cores, usize::from);
    }
    let crowding = "runs that share a machine disturb each other's measured times".to_owned();
    let warnings = machine::load_warning().into_iter().chain((asked > Some(1)).then_some(crowding));
    warn(warnings);
    asked.map_or(1, usize::from)
}
