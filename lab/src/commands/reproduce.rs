//! `framelab reproduce`.

use std::path::PathBuf;

use framelab_pages::{html, text};
use framelab_study::{Error, reproduce};

use crate::files::{PendingFile, REPORT, claim_folder, save_page};
use crate::flags::ConsoleFlag;
use crate::machine;
use crate::output::{print, to_json};
use crate::workers::Workers;

/// Run every published row, and show each figure beside framelab's. Exit 1 on a miss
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
    let out = args.out.as_deref();
    let workers = Workers::new(machine::cores(), out);
    let reproduction = reproduce(args.console.choice.as_ref(), out.is_some(), &workers)?;
    if let Some(out) = out {
        PendingFile::create(&out.join("reproduce.json"))?
            .finish_with(to_json(&reproduction).as_bytes())?;
        save_page(&html::reproduction(&reproduction), &out.join(REPORT))?;
    }
    print(&match (args.json, args.markdown) {
        (true, _) => to_json(&reproduction),
        (_, true) => text::reproduction_as_markdown(&reproduction),
        _ => text::reproduction(&reproduction),
    })?;
    let misses = reproduction.rows.iter().filter(|row| row.is_miss()).map(|row| {
        let (id, metric) = (&row.id, row.metric);
        format!("{id} {metric} is {}, and {} was published", row.simulated, row.published)
    });
    Error::unless_none(&misses.collect::<Vec<_>>())
}
