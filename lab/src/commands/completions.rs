//! `framelab completions`.

use clap_complete::Shell;
use framelab_study::Error;

use crate::output::print;

/// Print a script with which a shell completes commands and flags
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(framelab completions bash)
  framelab completions fish > ~/.config/fish/completions/framelab.fish")]
pub(crate) struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(crate) fn execute(args: &Args, mut command: clap::Command) -> Result<(), Error> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "framelab", &mut script);
    print(&String::from_utf8_lossy(&script))
}
