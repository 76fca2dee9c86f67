//! `framelab reproduce`.

use std::path::PathBuf;

use crate::error::Error;
use crate::files::{PendingFile, REPORT, claim_folder};
use crate::flags::ConsoleFlag;
use crate::output::{print, to_json};
use crate::page;
use crate::reproduce::reproduce;
use crate::text;

/// The row whose run the report shows whole: the one that stutters most.
const SHOWN_ROW: &str = "crowd";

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

    /// Save report.html and reproduce.json in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Let --out write into a folder that is not empty
    #[arg(long, requires = "out")]
    force: bool,

    #[command(flatten)]
    console: ConsoleFlag,
}

pub(crate) fn execute(args: &Args) -> Result<(), Error> {
    args.out.iter().try_for_each(|out| claim_folder(out, args.force))?;
    let shown = args.out.as_ref().map(|out| (SHOWN_ROW, out.join(SHOWN_ROW)));
    let reproduction = reproduce(args.console.choice.as_ref(), shown.as_ref())?;
    if let Some((out, (id, folder))) = args.out.as_ref().zip(shown.as_ref()) {
        PendingFile::create(&out.join("reproduce.json"))?
            .finish_with(to_json(&reproduction).as_bytes())?;
        page::reproduction(&reproduction, (id, folder)).save(&out.join(REPORT))?;
    }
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
