//! `framelab repl`.

use std::io::{BufRead, IsTerminal, Write};

use framelab_scenarios::Seconds;
use framelab_script::OnError;
use framelab_sim::{Nanos, Notices};
use framelab_study::{Error, Run, Summary, budgets};
use framelab_window::{REPL_HELP, Repl};

use crate::flags::{SceneFlags, resolve};
use crate::output::{print, tell, warn};

const MORE_HELP: &str = "  :step [N]   play one frame, or N
  :run S      play S seconds
  :bill       the report of the frames so far
  :quit       or the end of the input";

/// Type Lua into a scene that has no window, and step it by hand
#[derive(clap::Args)]
#[command(after_help = "\
`play --repl` has the same beside a window.

Example:
  framelab repl crowd --mod my_mod.lua")]
pub(crate) struct Args {
    /// A built-in scene (see `framelab list`) or a .ron file
    #[arg(default_value = "walk")]
    scene: String,

    #[command(flatten)]
    flags: SceneFlags,
}

pub(crate) fn execute(args: Args) -> Result<(), Error> {
    let changes = args.flags.overrides()?;
    let (has_length, budgets) =
        (changes.seconds.is_some(), changes.budgets.clone().unwrap_or_default());
    let mut scenario = resolve(&args.scene, changes)?;
    (scenario.on_lua_error, scenario.is_unattended) = (OnError::TurnOff, false);
    if !has_length && !scenario.is_recording() {
        scenario.seconds = Seconds::at_most_a_day(Nanos(u64::MAX));
    }
    let (mut run, mut repl, mut told) = (Run::start(scenario)?, Repl::default(), 0);
    budgets::check_keys(&budgets, &run.summary())?;
    let is_typed = std::io::stdin().is_terminal();
    if is_typed {
        tell(format_args!("{REPL_HELP}\n{MORE_HELP}"));
    }
    let mut lines = std::io::stdin().lock().split(b'\n');
    loop {
        let warnings = run.world().resource::<Notices>().warnings();
        warn(&warnings[told..]);
        told = warnings.len();
        run.outcome()?;
        if is_typed {
            _ = write!(std::io::stderr(), "{}", repl.prompt());
        }
        let Some(Ok(line)) = lines.next() else { break };
        let line = String::from_utf8_lossy(&line);
        let command = line.trim();
        let answer = match command.split_once(' ').unwrap_or((command, "")) {
            (":quit", _) => break,
            (":help", _) => Ok(format!("{REPL_HELP}\n{MORE_HELP}")),
            (":bill", _) => {
                Ok(framelab_pages::text::report(&Summary { partial: false, ..run.summary() }))
            }
            (":step", count) => step(&mut run, count.trim()),
            (":run", seconds) => seconds.trim().parse().map(|it: Seconds| {
                let end = run.now() + it.nanos();
                play_while(&mut run, |run| run.now() < end)
            }),
            _ => repl.run_line(&line, run.world_mut(), &mut Vec::new()),
        };
        match answer {
            Ok(text) if text.is_empty() => {}
            Ok(text) => print(&format!("{}\n", text.trim_end()))?,
            Err(cause) => tell(format_args!("error: {cause}")),
        }
    }
    budgets::check(&budgets, &run.summary())
}

fn step(run: &mut Run, count: &str) -> Result<String, String> {
    let count: u32 = if count.is_empty() { Ok(1) } else { count.parse() }
        .map_err(|_| "expected a number of frames")?;
    let end = run.ledger().frames() + u64::from(count);
    Ok(play_while(run, |run| run.ledger().frames() < end))
}

fn play_while(run: &mut Run, goes_on: impl Fn(&Run) -> bool) -> String {
    while goes_on(run) && !run.is_over() {
        run.next_frame();
    }
    format!("Frame {} is next, at {:.3} s.", run.ledger().frames(), run.now().seconds())
}
