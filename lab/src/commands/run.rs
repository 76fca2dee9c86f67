//! `framelab run`.

use std::path::PathBuf;

use framelab_scenarios::Seconds;

use crate::budgets;
use crate::cli::SceneFlags;
use crate::compare::tried;
use crate::error::Error;
use crate::output::{print, tell, to_json};
use crate::run::{Progress, Run};
use crate::save::{SavedRun, create_png, encode_png};

/// Play one seeded run, and print what a frame cost
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  framelab run walk
  framelab run walk --profile gpu --pace vsync:60 --budget frame_ms.p99=17 --out runs/walk")]
pub(crate) struct Args {
    /// A built-in scene (see `framelab list`) or a .ron file, or - for standard input
    #[arg(default_value = "walk")]
    scene: String,

    /// Print the summary as JSON, and nothing else
    #[arg(long)]
    json: bool,

    /// Save the run in this folder: scenario.ron, summary.json and frames.csv
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Let --out write into a folder that is not empty
    #[arg(long, requires = "out")]
    force: bool,

    /// Save the picture of the last frame
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,

    /// Take that picture at this time instead
    #[arg(long, value_name = "S", requires = "png", allow_negative_numbers = true)]
    png_at: Option<Seconds>,

    /// Play a variant of the scene, as `compare` and `sweep` name it
    #[arg(long = "try", value_name = "X")]
    variant: Option<String>,

    #[command(flatten)]
    flags: SceneFlags,
}

pub(crate) fn execute(args: Args) -> Result<(), Error> {
    // Whatever can be refused is refused before the first frame.
    let scenario = tried(args.flags.resolve(&args.scene)?, args.variant.as_deref())?;
    let picture_time = args.png_at.unwrap_or(scenario.seconds);
    if picture_time > scenario.seconds {
        let cause = format!("the run ends after {} s", f64::from(scenario.seconds));
        return Err(Error::input("--png-at", cause));
    }
    let mut run = Run::start(scenario.clone())?;
    budgets::check_keys(&scenario.budgets, &run.summary())?;
    let begin_saving = |folder: PathBuf| SavedRun::begin(&folder, &scenario, args.force);
    let mut saved = args.out.map(begin_saving).transpose()?;
    let mut png = args.png.map(|path| create_png(&path)).transpose()?;

    let progress = Progress::new(&scenario);
    while !run.is_over() {
        let frame = run.next_frame();
        progress.show(run.now());
        saved.iter_mut().try_for_each(|saved| saved.add_frame(&run, &frame))?;
        if let Some(file) = png.take_if(|_| run.now() >= picture_time.nanos() || run.is_over()) {
            file.finish_with(&encode_png(run.picture()))?;
        }
    }
    drop(progress);

    let summary = run.summary();
    summary.warnings.iter().for_each(|warning| tell(format_args!("warning: {warning}")));
    let saving = saved.map_or(Ok(()), |saved| saved.finish(&scenario, &summary));
    print(&if args.json { to_json(&summary) } else { crate::text::report(&summary) })?;
    saving?;
    run.outcome()?;
    budgets::check(&scenario.budgets, &summary)
}
