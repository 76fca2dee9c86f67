//! Saved results of an earlier model, which must be played again before they are set against today's.

use std::path::Path;

use framelab_sim::MODEL_VERSION;
use framelab_study::{Error, Job, RunId, Runner, Side, Summary, Sweep, check_rust_mods};

use crate::machine;
use crate::output::tell;
use crate::save::{read_frames, read_stored_scenario};
use crate::workers::Workers;

fn announce(place: &str, version: u32) {
    tell(format_args!(
        "{place}: model {version} saved it, so it is played again under model {MODEL_VERSION}."
    ));
}

/// Keeps the runs of `sweep` that `is_wanted`, as today's model prices them.
pub(crate) fn play_sweep_again(
    sweep: &mut Sweep,
    place: &str,
    is_wanted: impl Fn(RunId) -> bool,
) -> Result<(), Error> {
    if sweep.plan.model_version == MODEL_VERSION {
        return Ok(());
    }
    announce(place, sweep.plan.model_version);
    sweep.play_again(place, is_wanted, &Workers::new(machine::cores(), None))
}

/// Like [`read_frames`], as today's model prices the run. An earlier run that did not end has none.
pub(crate) fn frames_under_todays_model(
    folder: &Path,
    saved: &Summary,
) -> Result<Option<Side>, Error> {
    if saved.model_version == MODEL_VERSION {
        return read_frames(folder, saved);
    } else if !folder.is_dir() || saved.partial {
        return Ok(None);
    }
    let place = folder.display().to_string();
    announce(&place, saved.model_version);
    let out = tempfile::tempdir().map_err(|it| Error::writing(&std::env::temp_dir(), it))?;
    let job =
        Job { save_as: Some(String::new()), ..Job::new(&place, read_stored_scenario(folder)?) };
    let again = Workers::new(1, Some(out.path())).run_all("earlier run", &[job])?;
    check_rust_mods(&[[saved, &again[0].summary]]).map_err(|cause| {
        Error::input(&place, format!("{cause}. Save that run again with this version"))
    })?;
    read_frames(out.path(), &again[0].summary)
}
