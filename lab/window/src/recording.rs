//! Recording play for `--record`.

use std::cell::RefCell;

use bevy_ecs::prelude::World;
use framelab_scenarios::{Change, Recorder, Scenario};
use framelab_sim::{Key, Nanos};
use framelab_study::Error;

use crate::terminal::tell;

thread_local! {
    /// When a window is killed or its display goes, Xlib calls `exit`. That unwinds no stack, but
    /// it does drop the thread's locals, so a recording that is kept here is still saved.
    static UNSAVED: RefCell<Option<Unsaved>> = const { RefCell::new(None) };
}

/// A recording that will be saved, however play ends. A thread has one at a time.
pub struct Recording(());

struct Unsaved {
    /// `None` once saving has been tried.
    save: Option<Box<dyn FnOnce(Scenario) -> Result<(), Error>>>,
    scenario: Scenario,
    recorder: Recorder,
}

impl Recording {
    /// Starts to record `scenario`. When play ends, `save` is given the scenario that replays it.
    pub fn begin(
        scenario: &Scenario,
        save: impl FnOnce(Scenario) -> Result<(), Error> + 'static,
    ) -> Self {
        let (save, recorder) = (Some(Box::new(save) as _), Recorder::new(scenario.pace));
        UNSAVED.set(Some(Unsaved { save, scenario: scenario.clone(), recorder }));
        Self(())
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

    /// Ends the recording, and passes it to the `save` function given to [`Self::begin`].
    pub fn save(self) -> Result<(), Error> {
        UNSAVED.take().map_or(Ok(()), |mut unsaved| unsaved.save())
    }
}

impl Unsaved {
    fn save(&mut self) -> Result<(), Error> {
        let played = self.save.take().zip(self.scenario.with_recording(&self.recorder));
        played.map_or(Ok(()), |(save, played)| save(played))
    }
}

impl Drop for Unsaved {
    fn drop(&mut self) {
        self.save().unwrap_or_else(|error| tell(format_args!("error: {error}")));
    }
}
