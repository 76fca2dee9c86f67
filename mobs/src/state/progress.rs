//! What the player has gained, and what can be gained.

use bevy_ecs::prelude::*;

/// What the player has done since the run began.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// Gold in hand.
    pub gold: u32,
    /// Cells collected: the currency that unlocks items.
    pub cells: u32,
    /// Enemies killed.
    pub kills: u32,
    /// Hidden triggers found.
    pub(crate) secrets: u32,
    /// Times the hero has died.
    pub deaths: u32,
    /// Hits that hurt an enemy.
    pub hits: u32,
    /// Moves of the hero from one column of the grid to the next.
    pub cells_travelled: u32,
    /// How many of those moves were into water.
    pub cells_waded: u32,
}

/// An item that collecting cells unlocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Bow,
    Bomb,
}

/// How many pieces of each kind of loot an entity drops.
#[derive(Component, Clone, Copy, Debug, Default)]
pub(crate) struct Drops {
    pub(crate) gold: u32,
    pub(crate) cells: u32,
    pub(crate) food: u32,
}
