//! `framelab lesson`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use framelab_pages::lesson::{Lesson, as_text, index_as_text, lessons, site};
use framelab_sim::UnknownName;
use framelab_study::Error;

use crate::files::{PendingFile, claim_folder};
use crate::output::{print, tell};
use crate::progress::Progress;

/// The simulation for a browser. lab/web/build makes it, and tests/module.rs fails when it is out of date.
const MODULE: &[u8] = include_bytes!("../../module/framelab.wasm.gz");

/// Lessons on the frame loop, each a real experiment, and a live lab for a browser
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  framelab lesson
  framelab lesson two-clocks
  framelab lesson --out lessons")]
pub(crate) struct Args {
    /// The lesson to run [default: list them]
    #[arg(value_parser = |word: &str| UnknownName::choose("lesson", word, lessons().iter().map(|it| (it.name.as_str(), it))).cloned())]
    name: Option<Lesson>,

    /// Print the scenario of its last case, to change and run
    #[arg(long, requires = "name")]
    scenario: bool,

    /// Write the lessons and the live lab into this folder, as pages that need only a browser
    #[arg(long, value_name = "DIR", conflicts_with = "name")]
    out: Option<PathBuf>,

    /// Let --out write into a folder that is not empty
    #[arg(long, requires = "out")]
    force: bool,
}

pub(crate) fn execute(args: &Args) -> Result<(), Error> {
    let lesson = match (&args.name, &args.out) {
        (Some(lesson), _) => lesson,
        (None, Some(out)) => return write_pages(out, args.force),
        (None, None) => return print(&index_as_text()),
    };
    if args.scenario {
        return print(&lesson.last_scenario());
    }
    let [question, answer] = as_text(lesson)?;
    print(&question)?;
    if std::io::stdin().is_terminal() && std::io::stdout().is_terminal() {
        tell("Press Enter to see what happens.");
        _ = std::io::stdin().read_line(&mut String::new());
    }
    print(&answer)
}

fn write_pages(out: &Path, force: bool) -> Result<(), Error> {
    claim_folder(out, force)?;
    let progress = Progress::default();
    let files = site(MODULE, |done, all| progress.show("lessons", done as u64, all as u64))?;
    drop(progress);
    for (name, text) in files {
        PendingFile::create(&out.join(name))?.finish_with(text.as_bytes())?;
    }
    print(&format!("Open {} in a browser.\n", out.join("index.html").display()))
}
