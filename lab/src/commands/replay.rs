//! `framelab replay`.

use std::path::PathBuf;

use framelab_scenarios::Overrides;
use framelab_study::words::counted;
use framelab_study::{Error, Run};
use serde_json::json;

use crate::flags::ConsoleFlag;
use crate::output::{print, to_json};
use crate::progress::Progress;
use crate::save::{read_scenario, read_summary};

/// Run a saved run again, and check that it ends with the same state hash
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  framelab run crowd --out runs/crowd && framelab replay runs/crowd"
)]
pub(crate) struct Args {
    /// A folder that `run --out` wrote
    dir: PathBuf,

    /// Print the result as JSON, and nothing else
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    console: ConsoleFlag,

    /// Where the run's ROM is now
    #[arg(long, value_name = "FILE")]
    rom: Option<PathBuf>,
}

pub(crate) fn execute(args: &Args) -> Result<(), Error> {
    if !args.dir.is_dir() {
        let cause = "there is no such folder; `run --out DIR` saves a run, and `run FILE` replays a recording";
        return Err(Error::input(args.dir.display(), cause));
    }
    let saved = read_summary(&args.dir)?;
    let mut scenario = read_scenario(&args.dir, &saved)?;
    let (console, rom) = (args.console.choice.clone().map(Some), args.rom.clone().map(Some));
    scenario.apply(Overrides { console, rom, ..Overrides::default() })?;
    let mut run = Run::start(scenario)?;
    let progress = Progress::default();
    while !(run.is_over() || saved.partial && run.ledger().frames() >= saved.frames.max(1)) {
        run.next_frame();
        progress.show_run(&run);
    }
    drop(progress);

    let summary = run.summary();
    let matches = (summary.frames, &summary.state_hash) == (saved.frames, &saved.state_hash);
    let [now, then] = [&summary, &saved]
        .map(|it| format!("{}, state hash {}", counted(it.frames, "frame"), it.state_hash));
    if args.json {
        print(&to_json(
            &json!({ "matches": matches, "saved_state_hash": saved.state_hash, "summary": summary }),
        ))?;
    } else if matches {
        print(&format!("The replay matches: {now}.\n"))?;
    }
    if matches {
        return Ok(());
    }
    run.outcome()?;
    let hint = saved.rom.map(|rom| format!(". Is {rom} still the same game?")).unwrap_or_default();
    Err(Error::CheckFailed(format!(
        "the replay differs: {now}, where the saved run has {then}{hint}"
    )))
}
