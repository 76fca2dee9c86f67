//! Playing a scenario, frame by frame.

mod advice;
mod blame;
mod cause;
mod earlier_model;
mod follower;
mod frame;
mod history;
mod latency;
mod real_runtime;
mod slice;
mod spiral;
mod summarise;
mod summary;
mod totals;

pub(crate) use advice::Pauses;
pub use advice::{Advice, Finding};
use bevy_app::App;
use bevy_ecs::prelude::World;
pub use earlier_model::{as_it_was_played, check_rust_mods};
pub(crate) use follower::Follower;
use frame::StepMeters;
pub use frame::{FRAMES_FILE, Frame, FrameRow};
use framelab_render_soft::{Image, Screen};
use framelab_scenarios::Scenario;
use framelab_sim::{
    Failure, FrameTime, Key, Keyboard, Ledger, Nanos, Notices, Phase, PhaseObserver,
};
pub use history::{Bar, FrameDetail, FrameHistory, SLOWEST_OPENED};
pub use real_runtime::Dotnet;
pub use slice::Slice;
use spiral::SpiralWatch;
use summary::Spiral;
pub use summary::{FORMAT_VERSION, Summary};
pub(crate) use summary::{first_model, json_value, model_runtime};
use totals::Totals;

use crate::error::Error;

/// A scenario that is being played.
pub struct Run {
    scenario: Scenario,
    app: App,
    steps: StepMeters,
    totals: Totals,
    spiral: Option<SpiralWatch>,
}

impl Run {
    pub fn start(scenario: Scenario) -> Result<Self, Error> {
        let app = scenario.assemble()?;
        let steps = StepMeters::find(app.world().resource());
        let spiral = SpiralWatch::of(&scenario, app.world().resource());
        Ok(Self { scenario, app, steps, totals: Totals::default(), spiral })
    }

    /// A run that is started only to see whether it can be, and what keys its summary has.
    pub fn checked(scenario: &Scenario) -> Result<Self, Error> {
        let mut scenario = scenario.clone();
        scenario.is_only_checked = true;
        Self::start(scenario)
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn world(&self) -> &World {
        self.app.world()
    }

    pub fn world_mut(&mut self) -> &mut World {
        self.app.world_mut()
    }

    /// Shows `observe` the world between the phases of every frame.
    pub fn observe(&mut self, observe: impl FnMut(&World, Phase) + 'static) {
        PhaseObserver::install(self.app.world_mut(), observe);
    }

    /// Presses and releases the player's keys, for the next frame to see.
    pub fn set_keys(&mut self, changes: &[(Key, bool)]) {
        let mut keyboard = self.app.world_mut().resource_mut::<Keyboard>();
        changes.iter().for_each(|&(key, down)| keyboard.set(key, down));
    }

    /// When the next frame starts.
    pub fn now(&self) -> Nanos {
        self.app.world().resource::<FrameTime>().now()
    }

    pub fn is_over(&self) -> bool {
        self.is_complete() || self.failure().is_some()
    }

    /// Whether it has had its time, or has spiralled so far that more frames would tell nothing.
    fn is_complete(&self) -> bool {
        self.now() >= self.scenario.seconds.nanos() || self.has_spiralled()
    }

    pub fn has_spiralled(&self) -> bool {
        self.spiral().is_some_and(|it| it.ended_the_run)
    }

    fn spiral(&self) -> Option<Spiral> {
        self.spiral.as_ref()?.spiral()
    }

    pub fn next_frame(&mut self) -> Frame {
        self.app.update();
        let ledger = self.app.world().resource();
        let mut frame = self.steps.last_frame(ledger);
        self.totals.add(&mut frame, ledger, self.app.world(), self.scenario.pace);
        self.spiral.iter_mut().for_each(|watch| watch.add_last_frame(ledger));
        frame
    }

    /// What made the last frame as long as it was, however short that is.
    pub(crate) fn cause_of_last_frame(&self) -> &'static str {
        self.totals.cause_of_last_frame(self.ledger())
    }

    /// The last frame's picture.
    pub fn picture(&mut self) -> &Image {
        self.app.world_mut().resource_mut::<Screen>().into_inner().picture()
    }

    /// An error if a mod or the console has failed.
    pub fn outcome(&self) -> Result<(), Error> {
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

    pub fn ledger(&self) -> &Ledger {
        self.app.world().resource()
    }
}
