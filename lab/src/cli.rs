//! The command line.

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use framelab_study::Error;

use crate::commands::{
    calibrate, compare, completions, diff, flow, heap, lesson, level, list, machine, merge, new,
    play, repl, replay, reproduce, run, scan, stats, sweep,
};
use crate::output::tell;

/// Shows what a mod costs each frame of a Dead Cells-like game loop, without the game.
#[derive(Parser)]
#[command(name = "framelab", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Example:
  framelab run walk

Exit codes: 0 done, 1 a check failed, 2 bad input, 3 a mod or a console failed while running,
130 interrupted.";

#[derive(Subcommand)]
enum Command {
    Run(Box<run::Args>),
    Compare(Box<compare::Args>),
    Reproduce(reproduce::Args),
    Sweep(Box<sweep::Args>),
    Merge(merge::Args),
    Replay(replay::Args),
    Diff(diff::Args),
    Scan(scan::Args),
    Stats(stats::Args),
    Calibrate(Box<calibrate::Args>),
    Machine(machine::Args),
    Play(Box<play::Args>),
    Repl(Box<repl::Args>),
    Flow(flow::Args),
    Lesson(Box<lesson::Args>),
    New(new::Args),
    Heap(heap::Args),
    Level(level::Args),
    List(list::Args),
    Completions(completions::Args),
}

/// Runs the command that the process's arguments name, and gives its exit code.
pub fn main() -> ExitCode {
    if let Some(code) = framelab_scenarios::host_consoles().or_else(crate::workers::work_if_asked) {
        return code;
    }
    let cli = parse();
    crate::interrupt::watch();
    let result = match cli.command {
        Command::Run(args) => run::execute(*args),
        Command::Compare(args) => compare::execute(*args),
        Command::Reproduce(args) => reproduce::execute(&args),
        Command::Sweep(args) => sweep::execute(*args),
        Command::Merge(args) => merge::execute(&args),
        Command::Replay(args) => replay::execute(&args),
        Command::Diff(args) => diff::execute(&args),
        Command::Scan(args) => scan::execute(&args),
        Command::Stats(args) => stats::execute(&args),
        Command::Calibrate(args) => calibrate::execute(*args),
        Command::Machine(args) => machine::execute(&args),
        Command::Play(args) => play::execute(*args),
        Command::Repl(args) => repl::execute(*args),
        Command::Flow(args) => flow::execute(&args),
        Command::Lesson(args) => lesson::execute(&args),
        Command::New(args) => new::execute(&args),
        Command::Heap(args) => heap::execute(&args),
        Command::Level(args) => level::execute(args),
        Command::List(args) => list::execute(&args),
        Command::Completions(args) => completions::execute(&args, Cli::command()),
    };
    let code = result.map_or_else(|error| report(&error), |()| 0);
    framelab_dotnet::exit_if_lost(code);
    code.into()
}

/// Prints `error`, and gives its exit code.
fn report(error: &Error) -> u8 {
    tell(format_args!("error: {error}"));
    error.exit_code()
}

/// Parses the arguments, or exits.
fn parse() -> Cli {
    Cli::try_parse().unwrap_or_else(|message| {
        let printed = crate::output::check_written(message.print());
        let code = printed.map_or_else(|error| report(&error).into(), |()| message.exit_code());
        std::process::exit(code)
    })
}
