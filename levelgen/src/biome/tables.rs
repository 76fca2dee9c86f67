//! The parts of a biome that say what is put into its rooms.

use serde::Deserialize;

use crate::SpawnKind;

/// An amount per 100 cells.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(transparent)]
pub(crate) struct Density(pub(crate) f32);

impl Density {
    /// What [`share`](Self::share) counts in: whole numbers add up alike on every machine.
    pub(crate) const ONE: u64 = 100_000;

    /// The amount due to `cells`, in parts of [`ONE`](Self::ONE).
    pub(crate) fn share(self, cells: usize) -> u64 {
        (self.0 * (Self::ONE / 100) as f32).round() as u64 * cells as u64
    }

    /// The whole amount due to `cells`.
    pub(crate) fn count(self, cells: usize) -> usize {
        (self.share(cells) / Self::ONE) as usize
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct EnemyTable {
    pub(crate) budget_per_100_tiles: Density,
    pub(crate) kinds: Vec<EnemyKind>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct EnemyKind {
    pub(crate) kind: String,
    pub(crate) weight: u16,
    pub(crate) cost: u16,
}

/// The spawns that can be strewn over floors.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(crate) enum Prop {
    Breakable,
    Loot,
    HiddenTrigger,
}

impl From<Prop> for SpawnKind {
    fn from(prop: Prop) -> Self {
        match prop {
            Prop::Breakable => Self::Breakable,
            Prop::Loot => Self::Loot,
            Prop::HiddenTrigger => Self::HiddenTrigger,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SceneryTable {
    /// Pieces per 100 open cells, not counting lights.
    pub(crate) per_100_cells: Density,
    pub(crate) light: Light,
    pub(crate) pieces: Vec<Piece>,
}

/// The wall piece that lights the rooms. Chance alone would leave some of them dark.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Light {
    pub(crate) name: String,
    pub(crate) size: (u8, u8),
    /// The columns and rows that each light keeps to itself on either side.
    pub(crate) spacing: (u8, u8),
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Piece {
    pub(crate) name: String,
    pub(crate) anchor: Anchor,
    pub(crate) size: (u8, u8),
    pub(crate) weight: u16,
    /// Lets it lie over other pieces, as foliage does.
    #[serde(default)]
    pub(crate) overlaps: bool,
}

/// What holds a piece of scenery up.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(crate) enum Anchor {
    /// Dry or under water.
    Floor,
    /// The back wall, behind the play.
    Wall,
    Ceiling,
    /// The top of the water.
    Surface,
}
