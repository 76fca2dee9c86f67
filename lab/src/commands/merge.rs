//! `framelab merge`.

use std::path::PathBuf;

use framelab_scenarios::Budget;
use framelab_study::Error;

use crate::flags::GateFlags;
use crate::output::warn;
use crate::save::{SweepFolder, read_sweep};
use crate::sweep_reporter::SweepReporter;

/// Join the shards of a sweep, and report on the whole
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  framelab sweep walk --seeds 0..1000 --shard 1/2 --out shards/1
  framelab sweep walk --seeds 0..1000 --shard 2/2 --out shards/2
  framelab merge shards/* --out whole")]
pub(crate) struct Args {
    /// The folder of each shard, in any order; or that of one whole sweep, to judge it again
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,

    /// Save the whole sweep in this folder, with runs.csv
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Let --out write into a folder that is not empty
    #[arg(long, requires = "out")]
    force: bool,

    /// Exit 1 if that figure is above MAX on any seed. May repeat
    #[arg(long, value_name = "KEY=MAX")]
    budget: Vec<Budget>,

    #[command(flatten)]
    gate: GateFlags,
}

pub(crate) fn execute(args: &Args) -> Result<(), Error> {
    let read = |folder: &PathBuf| Ok((folder.display().to_string(), read_sweep(folder)?));
    let mut shards = args.folders.iter().map(read).collect::<Result<Vec<_>, Error>>()?;
    let (name, first) = shards.remove(0);
    let (mut sweep, warnings) = first.merge(&name, shards)?;
    warn(warnings);
    let reporter = SweepReporter::set_up(&args.gate, &sweep.plan, args.out.as_deref())?;
    let budgets: Vec<_> =
        sweep.plan.builds.iter().map(|it| it.budgets_with(&args.budget)).collect();
    reporter.check_keys(&sweep, &budgets)?;
    let save = |out: &PathBuf| SweepFolder::start(out, &sweep.plan, args.force)?.finish(&sweep);
    let _locked = args.out.as_ref().map(save).transpose()?;
    reporter.match_baselines_model(&mut sweep, &name)?;
    reporter.report(&sweep, &budgets)
}
