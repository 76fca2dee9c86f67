//! Five rules that switch off what the host's hero could do.

use bevy_ecs::prelude::*;
use framelab_mobs::Abilities;
use framelab_mobs::points::{
    GetMovementSticks, HasUnlockedItem, HealFlaskIsEnabled, UpdateHeadFx, UpdateWeapon,
};
use framelab_sim::ModId;

use super::answer_for_guest;
use crate::Guest;

/// Adds a handler for each rule. The handlers stay on, whoever the hero is.
pub(crate) fn hook(world: &mut World, owner: ModId) {
    // The stick does not walk the host's hero.
    answer_for_guest::<GetMovementSticks>(world, owner, (0.0, 0.0));
    // There is no healing flask.
    answer_for_guest::<HealFlaskIsEnabled>(world, owner, false);
    // The guest unlocks no items.
    answer_for_guest::<HasUnlockedItem>(world, owner, false);
    // The weapon slots do nothing.
    answer_for_guest::<UpdateWeapon>(world, owner, ());
    // No flame burns where the host hero's head would be.
    answer_for_guest::<UpdateHeadFx>(world, owner, ());
}

/// The `idle-hooks` fix: the host has a switch for each rule, and reading one needs no hook.
pub(crate) fn disable_abilities(guest: Option<Res<Guest>>, mut abilities: ResMut<Abilities>) {
    *abilities = Abilities::all(guest.is_none());
}

pub(crate) fn restore_abilities(mut abilities: ResMut<Abilities>) {
    *abilities = Abilities::all(true);
}
