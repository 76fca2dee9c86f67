//! `framelab calibrate`.

use std::path::PathBuf;

use framelab_captures::{Capture, Stats, calibrate};
use framelab_scenarios::{ConsoleChoice, Scenario};
use framelab_sim::{Clock, Pace};
use framelab_study::{Error, Run, budgets};

use crate::files::create_new;
use crate::flags::{CaptureFlags, SceneFlags};
use crate::output::{print, tell, to_json, warn};
use crate::progress::Progress;

/// With fewer frames, the slowest 1% would be only one or two.
const FEWEST_FRAMES: u64 = 200;

/// Fit a profile to a capture from your own machine
#[derive(clap::Args)]
#[command(after_help = "\
Give the scene and the flags that are nearest to what you played, with the mod as it was then.

Example:
  framelab calibrate capture.csv --scene walk --profile gpu --out mine.ron
  framelab calibrate on.csv --mod-off off.csv --hero none --mod hooks.csv --profile gpu --out mine.ron
  framelab compare walk --profile mine.ron")]
pub(crate) struct Args {
    /// A capture with vsync off, in any form that `stats` reads
    file: PathBuf,
    /// A second capture, of the same play with every mod off. It tells the mod's cost from drawing
    #[arg(long, value_name = "FILE")]
    mod_off: Option<PathBuf>,
    /// A built-in scene (see `framelab list`) or a .ron file
    #[arg(long, value_name = "SCENE", default_value = "walk")]
    scene: String,
    /// Where to write the profile. In a folder, it is profile.ron
    #[arg(long, value_name = "FILE", default_value = "profile.ron")]
    out: PathBuf,
    /// Let --out replace a file
    #[arg(long)]
    force: bool,
    /// Use the capture even though it looks capped
    #[arg(long)]
    uncapped: bool,
    /// Print the result as JSON, and nothing else
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    capture: CaptureFlags,
    #[command(flatten)]
    flags: SceneFlags,
}

pub(crate) fn execute(args: Args) -> Result<(), Error> {
    let scenario = for_fitting(args.flags.resolve(&args.scene)?)?;
    budgets::check_keys(&scenario.budgets, &Run::start(scenario.clone())?.summary())?;
    let read = |file: &PathBuf| {
        let capture = Capture::open(file, &args.capture.selection()?)?;
        let stats = Stats::of(&capture);
        warn(stats.warnings.iter().map(|warning| format!("{}: {warning}", stats.file)));
        match why_unusable(&stats, args.uncapped) {
            Some(cause) => Err(Error::input(file.display(), cause)),
            None => Ok((capture, stats)),
        }
    };
    let ((capture, stats), mod_off) =
        (read(&args.file)?, args.mod_off.as_ref().map(read).transpose()?);
    if let Some((_, off)) =
        mod_off.as_ref().filter(|(_, off)| off.frame_ms.mean >= stats.frame_ms.mean)
    {
        let cause = format!(
            "its mean frame takes {:.2} ms, and that of {} with the mod on only {:.2}. Are the two swapped? If the mod costs nothing, leave this flag out",
            off.frame_ms.mean, stats.file, stats.frame_ms.mean
        );
        return Err(Error::input(format!("--mod-off {}", off.file), cause));
    }

    let is_folder = args.out.is_dir() || !args.out.exists() && args.out.extension().is_none();
    let out = if is_folder { args.out.join("profile.ron") } else { args.out };
    let file = create_new(&out, args.force)?;
    let name = out.display().to_string();
    let progress = Progress::default();
    let show_progress = move |done, all| progress.show("calibrating", done, all);
    let mod_off = mod_off.as_ref().map(|(capture, stats)| (capture, stats.clone()));
    let calibration = calibrate(&scenario, (&capture, stats), mod_off, &name, show_progress)?;
    file.finish_with(calibration.text.as_bytes())?;
    warn(&calibration.warnings);
    print(&if args.json {
        to_json(&calibration)
    } else {
        framelab_pages::text::calibration(&calibration)
    })?;
    budgets::check(&scenario.budgets, &calibration.summary)
}

fn for_fitting(mut scenario: Scenario) -> Result<Scenario, Error> {
    if scenario.clock == Clock::Wall {
        return Err(Error::input("--clock", "a profile's prices count only on the model clock"));
    } else if scenario.measures_time() {
        return Err(Error::input(
            "--runtime",
            "only modelled times can be fitted; `framelab machine` measures real .NET",
        ));
    } else if scenario.pace != Pace::Free && !scenario.is_recording() {
        tell(format_args!(
            "The scene runs uncapped here, as the capture must have, and not at its pace of {}.",
            scenario.pace
        ));
        scenario.pace = Pace::Free;
    } else if matches!(scenario.pace, Pace::Vsync(_)) {
        return Err(Error::input(
            "--scene",
            "it is a recording under vsync, and only uncapped frames can be fitted",
        ));
    }
    if scenario.console.is_none() && scenario.rom_name().is_none() {
        scenario.console = Some(ConsoleChoice::Native);
    }
    Ok(scenario)
}

fn why_unusable(stats: &Stats, is_uncapped: bool) -> Option<String> {
    if let Some(hertz) = stats.capped_hz.filter(|_| !is_uncapped) {
        Some(format!(
            "this capture is capped at {hertz} Hz, by vsync or a limiter. Each frame then waits out its {:.1} ms whether \
             its work took all of that or a tenth, so its time says nothing of any price. Capture again with vsync and \
             every limiter off. If they were off, pass --uncapped",
            1e3 / hertz
        ))
    } else if stats.sampled {
        Some(
            "its rows are samples and not frames, so they do not show how frames spread".to_owned(),
        )
    } else if stats.frame_generation {
        let cause = "it was captured under frame generation, so most of its frames cost the game no \
                     work. Capture again with that off";
        Some(cause.to_owned())
    } else if stats.asks_for_vsync && stats.unreached_hz().is_none() && !is_uncapped {
        let cause = "the game asked for vsync, so its frames may hold waits that say nothing of any \
                     price. Capture again with vsync off. If it never waited, pass --uncapped";
        Some(cause.to_owned())
    } else {
        let cause =
            format!("it has {} frames, and a fit needs at least {FEWEST_FRAMES}", stats.frames);
        (stats.frames < FEWEST_FRAMES).then_some(cause)
    }
}
