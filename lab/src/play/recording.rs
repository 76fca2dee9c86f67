//! The file of `--record`.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use bevy_ecs::prelude::World;
use framelab_scenarios::{Change, Recorder, Scenario};
use framelab_sim::{Key, Nanos};

use crate::error::Error;
use crate::files::PendingFile;
use crate::output::tell;

thread_local! {
    /// When a window is killed or its display goes, Xlib calls `exit`. That unwinds no stack, but
    /// it does drop the thread's locals, so a recording that is kept here is still saved.
    static UNSAVED: RefCell<Option<Unsaved>> = const { RefCell::new(None) };
}

/// A recording that will be saved, however play ends. A thread has one at a time.
pub(crate) struct RecordingFile(());

struct Unsaved {
    /// None once saving has been tried.
    path: Option<PathBuf>,
    scenario: Scenario,
    recorder: Recorder,
}

impl RecordingFile {
    /// Checks now that `path` can be written, so that no play is wasted.
    pub(crate) fn begin(path: &Path, force: bool, scenario: &Scenario) -> Result<Self, Error> {
        if scenario.is_recording() {
            return Err(Error::input("--record", "this scenario is a recording already"));
        }
        let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        if names_a_folder || path.file_name().is_none() || (path.exists() && !path.is_file()) {
            return Err(Error::writing(path, "--record needs the name of a plain file"));
        }
        if path.exists() && !force {
            let cause = "the file exists; name another, or pass --force to replace it";
            return Err(Error::input(path.display(), cause));
        }
        // A name that is too long shows only here, since the trial file has a name of its own.
        path.try_exists().map_err(|error| Error::writing(path, error))?;
        drop(PendingFile::create(path)?);
        let (path, recorder) = (Some(path.to_owned()), Recorder::new(scenario.pace));
        UNSAVED.set(Some(Unsaved { path, scenario: scenario.clone(), recorder }));
        Ok(Self(()))
    }

    /// Adds the frame that has just run, and says whether there is room for another.
    pub(super) fn add_frame(&self, world: &World, keys: &[(Key, bool)]) -> bool {
        UNSAVED.with_borrow_mut(|unsaved| {
            let Some(Unsaved { recorder, .. }) = unsaved else { return true };
            recorder.add_frame(world, keys);
            if recorder.is_full() {
                tell("warning: the recording is as large as a scenario can be, so play ends here");
            }
            !recorder.is_full()
        })
    }

    /// Notes that `change` is made before the frame that starts at `time`.
    pub(super) fn add_change(&self, time: Nanos, change: Change) {
        UNSAVED.with_borrow_mut(|unsaved| {
            unsaved.as_mut().map(|it| it.scenario.plan_to(time, change))
        });
    }

    pub(crate) fn save(self) -> Result<(), Error> {
        UNSAVED.take().map_or(Ok(()), |mut unsaved| unsaved.save())
    }
}

impl Unsaved {
    fn save(&mut self) -> Result<(), Error> {
        let Some(path) = self.path.take() else { return Ok(()) };
        let Some(played) = self.scenario.with_recording(&self.recorder) else { return Ok(()) };
        PendingFile::create(&path)?.finish_with(played.to_one_file().as_bytes())?;
        // With its folder, or a bare name might be taken for a built-in scene's.
        tell(format_args!(
            "Recorded. `framelab run {}` replays it.",
            Path::new(".").join(path).display()
        ));
        Ok(())
    }
}

impl Drop for Unsaved {
    fn drop(&mut self) {
        self.save().unwrap_or_else(|error| tell(format_args!("error: {error}")));
    }
}
