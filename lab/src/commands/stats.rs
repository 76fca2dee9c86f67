//! `framelab stats`.

use std::path::PathBuf;

use framelab_captures::{Capture, Stats};
use framelab_pages::html;
use framelab_scenarios::Budget;
use framelab_study::{Error, budgets};

use crate::files::{PendingFile, REPORT, check_not_input, claim_folder, save_page};
use crate::flags::CaptureFlags;
use crate::output::{print, to_json, warn};

const STATS: &str = "stats.json";

/// Give the frame statistics of a capture from a real game, and find its stutter and hitches
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  framelab stats capture.csv
  framelab stats capture.csv --process deadcells.exe --skip 5 --out before")]
pub(crate) struct Args {
    /// A log of PresentMon, OCAT, CapFrameX, FRAPS, Unreal, MangoHud or Afterburner, a column of
    /// milliseconds, a folder with one of those, or a saved run
    file: PathBuf,
    /// Print the summary as JSON, and nothing else
    #[arg(long)]
    json: bool,
    /// Save report.html and stats.json in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Let --out write into a folder that is not empty
    #[arg(long, requires = "out")]
    force: bool,
    /// Exit 1 if that figure of the summary is above MAX. Dots reach inner keys. May repeat
    #[arg(long, value_name = "KEY=MAX")]
    budget: Vec<Budget>,
    #[command(flatten)]
    flags: CaptureFlags,
}

pub(crate) fn execute(args: &Args) -> Result<(), Error> {
    args.out.iter().try_for_each(|out| claim_folder(out, args.force))?;
    let capture = Capture::open(&args.file, &args.flags.selection()?)?;
    let mut outputs = args.out.iter().flat_map(|out| [REPORT, STATS].map(|name| out.join(name)));
    outputs.try_for_each(|path| check_not_input(&path))?;
    let stats = Stats::of(&capture);
    budgets::figures_for(&args.budget, &stats)?;
    warn(stats.warnings.iter().map(|warning| format!("{}: {warning}", stats.file)));
    print(&if args.json { to_json(&stats) } else { framelab_pages::text::capture(&stats) })?;
    if let Some(out) = &args.out {
        save_page(&html::capture(&capture, &stats), &out.join(REPORT))?;
        PendingFile::create(&out.join(STATS))?.finish_with(to_json(&stats).as_bytes())?;
    }
    budgets::check(&args.budget, &stats)
}
