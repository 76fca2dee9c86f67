//! Unlocking items with the cells that the player has collected.

use bevy_ecs::prelude::*;
use framelab_sim::hook_point;

use crate::state::{Abilities, Progress};

/// The cells needed to unlock each `Item`.
const UNLOCK_CELLS: [u32; 2] = [2, 8];

hook_point! {
    /// Whether the collector has unlocked an item: 0 is the bow and 1 the bomb.
    HasUnlockedItem = "ItemMetaManager.hasUnlockedItem", has_unlocked_item(u32) -> bool,
    called by "HUD.postUpdate, for each item; HeroWeaponsManager.updateWeapon, before a shot"
}

fn has_unlocked_item(
    In(item): In<u32>,
    progress: Res<Progress>,
    abilities: Res<Abilities>,
) -> bool {
    abilities.items && UNLOCK_CELLS.get(item as usize).is_some_and(|&cells| progress.cells >= cells)
}
