//! The statistics that the game reports to its store (Steam). Here the store is only a resource.

use bevy_ecs::prelude::*;
use framelab_sim::hook_point;

use crate::state::Progress;

/// What the store has been told.
#[derive(Resource, Debug, Default)]
pub struct Platform {
    /// The statistics last reported.
    pub reported: Progress,
}

hook_point! {
    /// Reports the run's statistics to the store.
    SteamSync = "Steam.sync", sync(()) -> (), called by "Main.update"
}

fn sync(In(()): In<()>, progress: Res<Progress>, mut platform: ResMut<Platform>) {
    platform.reported = *progress;
}
