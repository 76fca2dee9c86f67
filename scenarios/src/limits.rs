//! Warns of a run, or stops it, when settings that are each valid make it meaningless.

use bevy_app::App;
use bevy_ecs::prelude::*;
use framelab_mobs::SLOWEST_FULL_SPEED_HZ;
use framelab_sim::{Failure, Ledger, Notices, Pace, Present};

/// The ledger keeps every collection. A day on the GPU profile makes fewer than half as many.
const MOST_COLLECTIONS: usize = 2_000_000;

pub(crate) fn install(app: &mut App, pace: Pace) {
    if let Pace::Fixed(rate) | Pace::Vsync(rate) = pace
        && rate.hertz() < SLOWEST_FULL_SPEED_HZ
    {
        let warning = format!(
            "below {SLOWEST_FULL_SPEED_HZ} frames a second the game slows down, since it caps the \
             fixed steps in a frame"
        );
        app.world_mut().resource_mut::<Notices>().warn(warning);
    }
    app.add_systems(Present, stop_after_too_many_collections);
}

fn stop_after_too_many_collections(ledger: Res<Ledger>, mut notices: ResMut<Notices>) {
    if ledger.collections().len() > MOST_COLLECTIONS {
        notices.fail(Failure {
            culprit: "the run".to_owned(),
            place: "the heap model".to_owned(),
            cause: format!("its garbage has set off more than {MOST_COLLECTIONS} collections"),
        });
    }
}
