//! Assembling an app that runs frames and nothing else.

use bevy_app::App;
use bevy_ecs::schedule::ScheduleLabel;

use crate::frame::{self, Frame};
use crate::hook::HookPoints;
use crate::process::spawn_root;
use crate::{
    Clock, FrameTime, Keyboard, Ledger, Loader, LoopSettings, Notices, Pace, Profile, Seed,
    StateHash, schedules,
};

/// What a frame loop is built from.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The seed of all randomness in the game.
    pub seed: Seed,
    /// Picks one of many sequences of jitter, and changes nothing else.
    pub jitter_seed: u64,
    /// The unit prices.
    pub profile: Profile,
    /// The mod loader, which decides what a hooked call costs.
    pub loader: Loader,
    /// Where a frame's duration comes from.
    pub clock: Clock,
    /// When the next frame starts.
    pub pace: Pace,
    /// The step, the cap on catching up, the buffers and the rest.
    pub game_loop: LoopSettings,
}

impl Settings {
    /// Uncapped frames on the model clock, under the real loader.
    pub fn new(profile: Profile) -> Self {
        Self {
            seed: Seed::default(),
            jitter_seed: 0,
            profile,
            loader: Loader::DCCM,
            clock: Clock::Model,
            pace: Pace::Free,
            game_loop: LoopSettings::default(),
        }
    }
}

/// An app whose `update` runs one frame. A game adds processes to it, and mods add handlers.
pub fn new_app(settings: Settings) -> App {
    let Settings { seed, jitter_seed, profile, loader, clock, pace, game_loop } = settings;
    let ledger = Ledger::new(profile, loader, clock, seed, jitter_seed);

    // Empty, because the frame order here is the host's and not Bevy's.
    let mut app = App::empty();
    app.main_mut().update_schedule = Some(Frame.intern());
    app.insert_resource(seed)
        .insert_resource(clock)
        .insert_resource(ledger)
        .insert_resource(FrameTime::new(pace, &game_loop))
        .insert_resource(game_loop)
        .init_resource::<schedules::Boxed>()
        .init_resource::<HookPoints>()
        .init_resource::<Keyboard>()
        .init_resource::<Notices>()
        .init_resource::<StateHash>()
        .add_plugins(frame::plugin);
    spawn_root(app.world_mut());
    app
}
