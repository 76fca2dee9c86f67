//! `framelab sweep`.

use std::ops::Range;
use std::path::PathBuf;

use clap::value_parser;
use framelab_scenarios::{ConsoleChoice, Scenario};
use framelab_script::OnError;
use framelab_sim::{Clock, Pace};
use framelab_study::{Build, Error, Run, Shard, Sweep, SweepPlan, Variant, budgets};

use crate::flags::{GateFlags, SceneFlags, seeds, variant};
use crate::output::{tell, warn};
use crate::save::SweepFolder;
use crate::sweep_reporter::SweepReporter;
use crate::workers::Workers;
use crate::{machine, program};

/// Run a scene on many seeds, and gate on the result
#[derive(clap::Args)]
#[command(mut_arg("seed", |seed| seed.hide(true)))]
#[command(after_help = "\
The console is native unless --console, --rom or the scenario asks for another.

Examples:
  framelab sweep crowd --seeds 0..200 --try four
  framelab sweep walk --seeds 0..100 --out main
  framelab sweep walk --seeds 0..100 --baseline main --fail-on-slower --markdown pr.md")]
pub(crate) struct Args {
    /// A built-in scene (see `framelab list`) or a .ron file
    #[arg(default_value = "walk")]
    scene: String,

    /// From seed A up to B, which is excluded
    #[arg(long, value_name = "A..B", value_parser = seeds, allow_hyphen_values = true)]
    #[arg(conflicts_with = "seed")]
    seeds: Range<u64>,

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
    let mut words = [vec![args.scene.clone()], args.flags.as_typed(&["budget"])].concat();
    let mut baseline = args.flags.resolve(&args.scene)?;
    // A mod that is off costs nothing, and would pass any gate.
    baseline.on_lua_error = OnError::Stop;
    if baseline.console.is_none() && baseline.rom_name().is_none() {
        baseline.console = Some(ConsoleChoice::Native);
        words.extend(["--console", "native"].map(str::to_owned));
    }
    // Whatever can be refused is refused before the first run. Starting a scenario also has its mods
    // read their files, which the plan must hold.
    check_start(&baseline, &args.gate, args.gate.baseline.is_some() || args.variants.is_empty())?;
    let mut builds = vec![Build::new("baseline", words.clone(), &baseline)];
    let mut scenarios = vec![baseline.clone()];
    for name in &args.variants {
        if builds.iter().any(|build| build.name == *name) {
            return Err(Error::input(
                format!("--try {name}"),
                "the sweep has a build of that name already",
            ));
        }
        let Variant { mut scenario, .. } = variant(&baseline, name)?;
        scenario.on_lua_error = OnError::Stop;
        check_start(&scenario, &args.gate, true)?;
        let words = [words.clone(), vec!["--try".to_owned(), name.clone()]].concat();
        builds.push(Build::new(name, words, &scenario));
        scenarios.push(scenario);
    }

    args.gate.verdict.rules().check(matches!(baseline.pace, Pace::Vsync(_)))?;
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let mut sweep = Sweep::new(
        SweepPlan::new(&baseline, args.seeds, shard, builds, program::hash())?,
        program::name(),
    );
    let reporter = SweepReporter::set_up(&args.gate, &sweep.plan, args.out.as_deref())?;
    let all = sweep.still_to_run().len();
    let mut folder = args
        .out
        .map(|out| SweepFolder::resume(&out, &mut sweep, &scenarios, args.force))
        .transpose()?;
    if let done @ 1.. = all - sweep.still_to_run().len() {
        tell(format_args!("Resuming: {done} of {all} runs are done."));
    }

    let workers = Workers::new(runs_at_once(args.jobs, baseline.clock), None);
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

fn check_start(scenario: &Scenario, gate: &GateFlags, has_budgets: bool) -> Result<(), Error> {
    if scenario.is_recording() {
        let cause = "it is a recording, which replays only on the seed that it was played on";
        return Err(Error::input(&scenario.name, cause));
    }
    let mut run = Run::start(scenario.clone())?;
    run.outcome()?;
    let summary = run.summary();
    let budgets = [&scenario.budgets[..], &gate.mean_budget].concat();
    if has_budgets { budgets::check_keys(&budgets, &summary) } else { Ok(()) }
}

fn runs_at_once(asked: Option<u16>, clock: Clock) -> usize {
    if clock == Clock::Model {
        return asked.map_or_else(machine::cores, usize::from);
    }
    let crowding = "runs that share a machine disturb each other's measured times".to_owned();
    let warnings = machine::load_warning().into_iter().chain((asked > Some(1)).then_some(crowding));
    warn(warnings);
    asked.map_or(1, usize::from)
}
