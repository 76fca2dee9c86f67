//! `framelab run`.

use std::ops::Range;
use std::path::PathBuf;

use framelab_pages::encode_png;
use framelab_scenarios::Seconds;
use framelab_sim::Nanos;
use framelab_study::{Error, FrameHistory, Run, break_even, budgets};

use crate::files::{Animation, LONGEST_ANIMATION, create_png};
use crate::flags::{SceneFlags, resolve, tried};
use crate::interrupt::{self, Deferral};
use crate::machine;
use crate::output::{print, to_json, warn};
use crate::progress::Progress;
use crate::save::{DEFAULT_TRACE_FRAMES, SavedRun};
use crate::workers::Workers;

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

    /// Save the run in this folder: report.html, trace.json, scenario.ron, summary.json,
    /// frames.csv and steps.csv
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Let --out write into a folder that is not empty
    #[arg(long, requires = "out")]
    force: bool,

    /// The frames that trace.json holds: from A up to B, which is excluded [default: 0..2000]
    #[arg(long, value_name = "A..B", requires = "out", value_parser = frames, allow_hyphen_values = true)]
    trace_frames: Option<Range<u64>>,

    /// Save a stretch of the run as an animation
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,

    /// The seconds that the animation shows, at most 10
    #[arg(long, value_name = "A..B", requires = "gif", default_value = "0..4", value_parser = stretch)]
    #[arg(allow_hyphen_values = true)]
    gif_seconds: Range<Nanos>,

    /// Save the picture of the last frame
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,

    /// Take the picture of --png at this time instead
    #[arg(long, value_name = "S", requires = "png", allow_negative_numbers = true)]
    png_at: Option<Seconds>,

    /// Play a variant of the scene, as `compare` and `sweep` name it
    #[arg(long = "try", value_name = "X")]
    variant: Option<String>,

    #[command(flatten)]
    flags: SceneFlags,
}

fn frames(text: &str) -> Result<Range<u64>, &'static str> {
    let range = text.split_once("..").and_then(|(a, b)| Some(a.parse().ok()?..b.parse().ok()?));
    range
        .filter(|range| !range.is_empty())
        .ok_or("expected frames A..B with B above A, such as 100..400")
}

fn stretch(text: &str) -> Result<Range<Nanos>, String> {
    const FORM: &str = "expected seconds A..B, such as 3..6.5, with B above A by at most 10";
    let (start, end) = text.split_once("..").ok_or(FORM)?;
    let (start, end) = (start.parse::<Seconds>()?.nanos(), end.parse::<Seconds>()?.nanos());
    Some(start..end)
        .filter(|_| start < end && end - start <= LONGEST_ANIMATION)
        .ok_or(FORM.to_owned())
}

pub(crate) fn execute(args: Args) -> Result<(), Error> {
    // Whatever can be refused is refused before the first frame.
    let changes = args.flags.overrides()?;
    let typed_seed = changes.seed;
    let scenario = tried(resolve(&args.scene, changes)?, args.variant.as_deref(), typed_seed)?;
    let [png, gif] = [&args.png, &args.gif].map(|it| std::path::absolute(it.as_ref()?).ok());
    if png.is_some() && png == gif {
        return Err(Error::input("--gif", "--png names that file too"));
    }
    let picture_time = args.png_at.unwrap_or(scenario.seconds);
    let too_late =
        |flag| Error::input(flag, format!("the run ends after {} s", f64::from(scenario.seconds)));
    if picture_time > scenario.seconds {
        return Err(too_late("--png-at"));
    } else if args.gif_seconds.start >= scenario.seconds.nanos() {
        return Err(too_late("--gif-seconds"));
    }
    let mut run = Run::start(scenario.clone())?;
    budgets::check_keys(&scenario.budgets, &run.summary())?;
    let traced = args.trace_frames.unwrap_or(DEFAULT_TRACE_FRAMES);
    let begin_saving =
        |folder: PathBuf| SavedRun::begin(&folder, &mut run, traced.clone(), args.force);
    let mut saved = args.out.map(begin_saving).transpose()?;
    let mut png = args.png.map(|path| create_png(&path)).transpose()?;
    let mut gif = args.gif.map(|path| Animation::begin(&path, args.gif_seconds)).transpose()?;

    let (progress, _saves_first, mut saving) = (Progress::default(), Deferral::begin(), Ok(()));
    let (mut history, mut is_over) = (FrameHistory::default(), run.is_over());
    while !is_over {
        let frame = run.next_frame();
        progress.show_run(&run);
        if let Some(saved) = &mut saved {
            history.add(&mut run, &frame);
            saving = saving.and(saved.add_frame(&mut run, &frame));
        }
        is_over = run.is_over() || interrupt::is_asked() || saving.is_err();
        if let Some(gif) = &mut gif {
            gif.add(run.now(), || run.picture());
        }
        if let Some(file) = png.take_if(|_| run.now() >= picture_time.nanos() || is_over) {
            saving = saving.and(file.finish_with(&encode_png(run.picture())));
        }
    }
    drop(progress);

    let mut summary = run.summary();
    // If the search is interrupted or fails, the run itself is still saved and reported.
    let searched = break_even(&scenario, &summary, &Workers::new(machine::cores(), None));
    let searched = searched.map(|it| summary.set_break_even(it));
    warn(&summary.warnings);
    if saved.is_some() && traced.start >= summary.frames.max(1) {
        warn([format!("the run had {} frames, so trace.json holds none", summary.frames)]);
    }
    let kept = if saved.is_some() { "saved" } else { "reported" };
    let saving =
        saving.and_then(|()| saved.map_or(Ok(()), |it| it.finish(&scenario, &summary, &history)));
    let saving = saving.and(gif.map_or(Ok(()), Animation::finish));
    if args.json {
        print(&to_json(&summary))?;
    } else if summary.frames > 0 {
        print(&framelab_pages::text::report(&summary))?;
    }
    saving?;
    run.outcome()?;
    if summary.partial {
        return Err(Error::Interrupted(format!("The frames so far are {kept}, marked partial.")));
    }
    searched?;
    budgets::check(&scenario.budgets, &summary)
}
