//! Playing a scenario, frame by frame.

mod advice;
mod cause;
mod chronicle;
mod frame;
mod progress;
mod slice;
mod summarise;
mod summary;
mod tally;

use bevy_app::App;
use bevy_ecs::prelude::World;
use framelab_render_soft::{Image, Screen};
use framelab_scenarios::Scenario;
use framelab_sim::{
    Failure, FrameTime, Key, Keyboard, Ledger, Nanos, Notices, Phase, PhaseObserver,
};

pub(crate) use advice::{Advice, Finding};
pub(crate) use chronicle::{Bar, Chronicle, KeptFrame, SLOWEST_OPENED};
pub(crate) use frame::{Frame, FrameRow};
pub(crate) use progress::Progress;
pub(crate) use slice::Slice;
pub(crate) use summary::{FORMAT_VERSION, Summary};

use crate::error::Error;
use frame::StepMeters;
use tally::Tally;

/// A scenario that is being played.
pub(crate) struct Run {
    scenario: Scenario,
    app: App,
    steps: StepMeters,
    tally: Tally,
}

impl Run {
    pub(crate) fn start(scenario: Scenario) -> Result<Self, Error> {
        let app = scenario.assemble()?;
        let steps = StepMeters::find(app.world().resource());
        Ok(Self { scenario, app, steps, tally: Tally::default() })
    }

    pub(crate) fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub(crate) fn world(&self) -> &World {
        self.app.world()
    }

    pub(crate) fn world_mut(&mut self) -> &mut World {
        self.app.world_mut()
    }

    /// Shows `observe` the world between the phases of every frame.
    pub(crate) fn observe(&mut self, observe: impl FnMut(&World, Phase) + 'static) {
        PhaseObserver::install(self.app.world_mut(), observe);
    }

    /// Presses and releases the player's keys, for the next frame to see.
    pub(crate) fn set_keys(&mut self, changes: &[(Key, bool)]) {
        let mut keyboard = self.app.world_mut().resource_mut::<Keyboard>();
        changes.iter().for_each(|&(key, down)| keyboard.set(key, down));
    }

    /// When the next frame starts.
    pub(crate) fn now(&self) -> Nanos {
        self.app.world().resource::<FrameTime>().now()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.now() >= self.scenario.seconds.nanos() || self.failure().is_some()
    }

    pub(crate) fn next_frame(&mut self) -> Frame {
        self.app.update();
        let ledger = self.app.world().resource();
        let mut frame = self.steps.last_frame(ledger);
        self.tally.add(&mut frame, ledger, self.scenario.pace);
        frame
    }

    /// The last frame's picture.
    pub(crate) fn picture(&mut self) -> &Image {
        self.app.world_mut().resource_mut::<Screen>().into_inner().picture()
    }

    /// An error if a mod or the console has failed.
    pub(crate) fn outcome(&self) -> Result<(), Error> {
        let Some(failure) = self.failure() else { return Ok(()) };
        let ending = match self.ledger().frames() {
            0 => "The run ended before its first frame.".to_owned(),
            frames => format!("The run ended after that frame, frame {}.", frames - 1),
        };
        if self.world().resource::<Notices>().blames_input() {
            return Err(Error::input(&failure.place, format!("{}\n{ending}", failure.cause)));
        }
        Err(Error::RunFailed(format!("{failure}\n{ending}")))
    }

    fn failure(&self) -> Option<&Failure> {
        self.app.world().resource::<Notices>().failure()
    }

    pub(crate) fn ledger(&self) -> &Ledger {
        self.app.world().resource()
    }
}
