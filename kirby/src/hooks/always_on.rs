//! The seven hooks that are always on, whoever the hero is.

use bevy_ecs::prelude::*;
use framelab_mobs::points::{HudPostUpdate, MainUpdate, SteamSync, TutorialTryToStart};
use framelab_mobs::{level_is_running, run_now};
use framelab_sim::{BootMainLoop, BootRender, BootUpdate, Hooking, ModId};

use super::{after, answer_for_guest};
use crate::guest_clock::GuestClock;
use crate::picture;

pub(crate) fn add(world: &mut World, owner: ModId) {
    // The real mod's probes time the frame here. The ledger times our frames, so this handler does
    // nothing, and costs only its crossing.
    after::<BootMainLoop>(world, owner, |_| {});
    // The guest starts only between two frames of the host, and stops as soon as the level does.
    after::<MainUpdate>(world, owner, |world| {
        world.resource_mut::<GuestClock>().is_running = level_is_running(world);
    });
    after::<BootUpdate>(world, owner, |world| {
        world.resource_mut::<GuestClock>().is_running &= level_is_running(world);
    });
    after::<HudPostUpdate>(world, owner, |world| run_now(world, picture::update_badge, ()));
    world.hook::<BootRender>(owner, |world, original, ()| {
        run_now(world, picture::upload, ());
        original.call(world, ());
        Ok(())
    });
    // A modded run reports nothing to the store.
    world.hook::<SteamSync>(owner, |_, _, ()| Ok(()));
    // The hints are about the host's hero.
    answer_for_guest::<TutorialTryToStart>(world, owner, false);
}
