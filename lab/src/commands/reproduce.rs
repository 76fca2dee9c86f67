//! `framelab reproduce`.

use crate::cli::ConsoleFlag;
use crate::error::Error;
use crate::output::{print, to_json};
use crate::reproduce::reproduce;
use crate::text;

/// Run every published row, and set each figure beside framelab's. Exit 1 on a miss
#[derive(clap::Args)]
#[command(after_help = "Example:\n  framelab reproduce")]
pub(crate) struct Args {
    /// Print the figures as JSON, and nothing else
    #[arg(long)]
    json: bool,

    /// Print them as Markdown tables
    #[arg(long, conflicts_with = "json")]
    markdown: bool,

    #[command(flatten)]
    console: ConsoleFlag,
}

pub(crate) fn execute(args: &Args) -> Result<(), Error> {
    let reproduction = reproduce(args.console.choice.as_ref())?;
    print(&match (args.json, args.markdown) {
        (true, _) => to_json(&reproduction),
        (_, true) => text::reproduction_as_markdown(&reproduction),
        _ => text::reproduction(&reproduction),
    })?;
    let misses = reproduction.rows.iter().filter(|row| row.is_miss()).map(|row| {
        format!(
            "{} {} is {}, and {} was published",
            row.id, row.metric, row.simulated, row.published
        )
    });
    Error::unless_none(&misses.collect::<Vec<_>>())
}
