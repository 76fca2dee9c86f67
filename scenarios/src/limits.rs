//! Stops a run when settings that are each valid make it meaningless.

use bevy_app::App;
use bevy_ecs::prelude::*;
use framelab_sim::{Failure, Ledger, Notices, Present};

/// The ledger keeps every collection. A day on the GPU profile makes fewer than half as many.
const MOST_COLLECTIONS: usize = 2_000_000;

pub(crate) fn install(app: &mut App) {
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
