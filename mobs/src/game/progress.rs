//! What the player has gained, and the items that it unlocks.

use bevy_ecs::prelude::*;
use framelab_sim::hook_point;

use crate::Abilities;

/// What the player has done since the run began.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// Gold in hand.
    pub gold: u32,
    /// Cells collected, which unlock items.
    pub cells: u32,
    /// Enemies killed.
    pub kills: u32,
    /// Hidden triggers found.
    pub(crate) secrets: u32,
    /// Times the hero has died.
    pub deaths: u32,
    /// Hits that hurt an enemy.
    pub hits: u32,
    /// Moves of the hero from one column of cells to the next.
    pub cells_travelled: u32,
    /// Those of them that were into water.
    pub cells_waded: u32,
}

/// What the collector unlocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Bow,
    Bomb,
}

/// The cells that each [`Item`] takes.
const UNLOCK_CELLS: [u32; 2] = [2, 8];

hook_point! {
    /// Whether the collector has unlocked an item: 0 is the bow and 1 the bomb.
    HasUnlockedItem = "ItemMetaManager.hasUnlockedItem", has_unlocked_item(u32) -> bool,
    called by "HUD.postUpdate, for each item; HeroWeaponsManager.updateWeapon, before a shot"
}

fn has_unlocked_item(In(item): In<u32>, progress: Res<Progress>, may: Res<Abilities>) -> bool {
    may.items && UNLOCK_CELLS.get(item as usize).is_some_and(|&cells| progress.cells >= cells)
}
