//! `framelab lesson`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use framelab_pages::lesson::{LESSONS, Lesson, as_page, as_text, index_as_text, index_page};
use framelab_sim::UnknownName;
use framelab_study::Error;

use crate::files::{claim_folder, save_page};
use crate::output::{print, tell};
use crate::progress::Progress;

/// Short lessons on the frame loop, each a real experiment
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  framelab lesson
  framelab lesson two-clocks
  framelab lesson --out lessons")]
pub(crate) struct Args {
    /// The lesson to run [default: list them]
    #[arg(value_parser = |word: &str| UnknownName::choose("lesson", word, LESSONS.map(|it| (it.name, it))))]
    name: Option<Lesson>,

    /// Print the scenario of its last case, to change and run
    #[arg(long, requires = "name")]
    scenario: bool,

    /// Write every lesson into this folder, as pages that need only a browser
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
    let findings = (lesson.run)()?;
    if args.scenario {
        return print(&findings.scenario());
    }
    let [question, answer] = as_text(lesson, &findings);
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
    for (done, lesson) in (0..).zip(&LESSONS) {
        progress.show("lessons", done, LESSONS.len() as u64);
        save_page(&as_page(lesson, &(lesson.run)()?), &out.join(format!("{}.html", lesson.name)))?;
    }
    drop(progress);
    save_page(&index_page(), &out.join("index.html"))?;
    print(&format!("Open {} in a browser.\n", out.join("index.html").display()))
}
