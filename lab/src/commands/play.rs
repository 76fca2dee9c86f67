//! `framelab play`.

use std::path::{Path, PathBuf};

use framelab_mobs::VIEW_SIZE;
use framelab_scenarios::{Overrides, Scenario, Seconds};
use framelab_script::OnError;
use framelab_sim::{Clock, Nanos, Pace};
use framelab_study::{Error, Run, Summary, budgets};
use framelab_window::{DesktopWindow, LiveEditor, Options, Recording, play};

use crate::files::PendingFile;
use crate::flags::{SceneFlags, tried};
use crate::interrupt::{self, Deferral};
use crate::output::{print, tell, to_json};

/// Play in a window that can pause, step through a frame and show how it works
#[derive(clap::Args)]
#[command(after_help = "\
H in the window lists the keys. Unless --feel or --pace is given, the pace is 60.
Saving a Lua mod reloads it, and one that fails is turned off until then.

Examples:
  framelab play
  framelab play walk --feel
  framelab play --record mine.ron && framelab run mine.ron")]
pub(crate) struct Args {
    /// A built-in scene, a .ron file or a recording [default: no plan, and no time limit]
    scene: Option<String>,

    /// Hold each frame for its modelled time, as `run` counts it, so that stutter can be felt
    #[arg(long)]
    feel: bool,

    /// Read lines of Lua from the terminal, and run each in the game
    #[arg(long)]
    repl: bool,

    /// Enlarge the 720 x 400 picture this many times
    #[arg(long, value_name = "N", default_value_t = 2, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(i32).range(1..=8))]
    scale: i32,

    /// Save what was played, as a scenario that `run` and `play` replay exactly
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    /// Let --record replace a file
    #[arg(long, requires = "record")]
    force: bool,

    /// On quitting, print the summary as JSON, and nothing else
    #[arg(long)]
    json: bool,

    /// Play a variant of the scene, as `compare` and `sweep` name it
    #[arg(long = "try", value_name = "X")]
    variant: Option<String>,

    #[command(flatten)]
    flags: SceneFlags,
}

pub(crate) fn execute(args: Args) -> Result<(), Error> {
    // Whatever can be refused is refused before the window opens.
    let changes = args.flags.overrides()?;
    let typed_seed = changes.seed;
    let scenario = resolve(args.scene.as_deref(), changes, args.feel)?;
    let scenario = tried(scenario, args.variant.as_deref(), typed_seed)?;
    let mut run = Run::start(scenario.clone())?;
    budgets::check_keys(&scenario.budgets, &run.summary())?;
    let recording =
        args.record.map(|path| begin_recording(path, args.force, &scenario)).transpose()?;

    let title = format!("framelab: {}", scenario.name);
    let window = DesktopWindow::open(&title, VIEW_SIZE * args.scale, interrupt::is_asked)?;
    let _saves_first = Deferral::begin();
    let options = Options {
        scale: args.scale,
        feel: args.feel,
        starts_with_help: args.scene.is_none(),
        is_being_recorded: recording.is_some(),
    };
    play(&mut run, window, options, LiveEditor::new(recording.as_ref(), args.repl));
    let saving = recording.map_or(Ok(()), Recording::save);

    // Play lasts for as long as the player likes.
    let summary = Summary { partial: run.outcome().is_err(), ..run.summary() };
    print(&if args.json { to_json(&summary) } else { framelab_pages::text::report(&summary) })?;
    saving?;
    run.outcome()?;
    budgets::check(&scenario.budgets, &summary)
}

/// Checks now that `path` can be written, so that no play is wasted.
fn begin_recording(path: PathBuf, force: bool, scenario: &Scenario) -> Result<Recording, Error> {
    if scenario.is_recording() {
        return Err(Error::input("--record", "this scenario is a recording already"));
    }
    let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    if names_a_folder || path.file_name().is_none() || (path.exists() && !path.is_file()) {
        return Err(Error::writing(&path, "--record needs the name of a plain file"));
    }
    if path.exists() && !force {
        let cause = "the file exists; name another, or pass --force to replace it";
        return Err(Error::input(path.display(), cause));
    }
    // A name that is too long shows only here, since the trial file has a name of its own.
    path.try_exists().map_err(|error| Error::writing(&path, error))?;
    drop(PendingFile::create(&path)?);
    Ok(Recording::begin(scenario, move |played| {
        PendingFile::create(&path)?.finish_with(played.to_one_file().as_bytes())?;
        // With its folder, or a bare name might be taken for a built-in scene's.
        let path = Path::new(".").join(path);
        tell(format_args!("Recorded. `framelab run {}` replays it.", path.display()));
        Ok(())
    }))
}

fn resolve(scene: Option<&str>, flags: Overrides, feel: bool) -> Result<Scenario, Error> {
    let mut scenario = scene.map_or_else(Scenario::with_defaults, Scenario::load)?;
    if scene.is_none() {
        scenario.name = "play".to_owned();
        scenario.seconds = Seconds::at_most_a_day(Nanos(u64::MAX));
    }
    if scenario.pace == Pace::Free && !feel && !scenario.is_recording() {
        scenario.pace = Pace::Fixed(Pace::Free.nominal_rate());
    }
    if !scenario.is_recording() {
        scenario.on_lua_error = OnError::TurnOff;
    }
    scenario.apply(flags)?;
    if feel && scenario.clock == Clock::Wall {
        let cause = "it holds frames for their modelled time, so it needs --clock model";
        return Err(Error::input("--feel", cause));
    }
    Ok(scenario)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pace_is_sixty_unless_it_is_given_or_felt() {
        for (given, feel, pace) in
            [(None, false, "60"), (None, true, "free"), (Some("vsync:144"), false, "vsync:144")]
        {
            let flags =
                Overrides { pace: given.map(|it| it.parse().unwrap()), ..Overrides::default() };
            assert_eq!(resolve(Some("walk"), flags, feel).unwrap().pace.to_string(), pace);
        }
    }
}
