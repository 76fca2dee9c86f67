//! Five rules that switch off what the host's hero could do.

use bevy_ecs::prelude::*;
use framelab_mobs::Abilities;
use framelab_mobs::points::{
    GetMovementSticks, HasUnlockedItem, HealFlaskIsEnabled, UpdateHeadFx, UpdateWeapon,
};
use framelab_sim::ModId;

use super::answer_for_guest;
use crate::Guest;

/// They stay hooked all the time, whoever the hero is.
pub(crate) fn hook(world: &mut World, owner: ModId) {
    // The stick does not walk the host's hero.
    answer_for_guest::<GetMovementSticks>(world, owner, (0.0, 0.0));
    // There is no healing flask.
    answer_for_guest::<HealFlaskIsEnabled>(world, owner, false);
    // The collector's items are not for the guest.
    answer_for_guest::<HasUnlockedItem>(world, owner, false);
    // The weapon slots do nothing.
    answer_for_guest::<UpdateWeapon>(world, owner, ());
    // No flame burns where the host hero's head would be.
    answer_for_guest::<UpdateHeadFx>(world, owner, ());
}

/// The host has a switch for each, which its own functions ask at no toll.
pub(crate) fn set_state(world: &mut World, _: ModId) {
    *world.resource_mut() = Abilities::all(!world.contains_resource::<Guest>());
}

pub(crate) fn lift_state(world: &mut World) {
    *world.resource_mut() = Abilities::all(true);
}
