//! `framelab scan`.

use std::path::PathBuf;

use framelab_scan::RECORDER_FILE;
use framelab_study::Error;

use crate::files::{PendingFile, check_not_input, claim_folder};
use crate::output::{print, to_json};

const TABLE: &str = "hooks.csv";

/// List a compiled mod's hooks and what each handler can reach, without running any of it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  framelab scan MyMod.dll
  framelab scan mods/MyMod --out scanned")]
pub(crate) struct Args {
    /// The mod's DLL, or its folder
    #[arg(value_name = "FILE.dll")]
    path: PathBuf,

    /// Print the list as JSON, and nothing else
    #[arg(long)]
    json: bool,

    /// Save hooks.csv, its table of declared hooks, and FramelabRecorder.cs, which measures them in the real game
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Let --out write into a folder that is not empty. Recordings there are kept
    #[arg(long, requires = "out")]
    force: bool,
}

pub(crate) fn execute(args: &Args) -> Result<(), Error> {
    let scan = framelab_scenarios::scan(&args.path)?;
    if let Some(out) = &args.out {
        claim_folder(out, args.force)?;
        let folder = std::path::absolute(out).map_err(|error| Error::writing(out, error))?;
        for (name, text) in [(TABLE, scan.table()), (RECORDER_FILE, scan.recorder(&folder))] {
            check_not_input(&out.join(name))?;
            PendingFile::create(&out.join(name))?.finish_with(text.as_bytes())?;
        }
    }
    let table = args.out.as_ref().map(|it| it.join(TABLE));
    print(&if args.json {
        to_json(&scan)
    } else {
        framelab_pages::text::scan(&scan, &args.path, table.as_deref())
    })
}
