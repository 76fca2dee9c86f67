//! The parts of a biome that say what is put into its rooms.

use serde::Deserialize;

/// An amount per 100 cells.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(transparent)]
pub(crate) struct Density(pub(crate) f32);

impl Density {
    /// One, in the fixed point of [`share`](Self::share). Integers add up alike on every machine.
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

/// The spawns that can be scattered over floors.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(crate) enum Prop {
    Breakable,
    Loot,
    HiddenTrigger,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SceneryTable {
    /// Pieces per 100 open cells, not counting lights.
    pub(crate) per_100_cells: Density,
    pub(crate) light: Light,
    pub(crate) pieces: Vec<Piece>,
}

/// The wall piece that lights the rooms. Random scenery alone would leave some rooms dark.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Light {
    pub(crate) name: String,
    pub(crate) size: (u8, u8),
    /// The columns and rows on either side of a light that hold no other light.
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
    /// A floor, dry or under water.
    Floor,
    /// The back wall.
    Wall,
    Ceiling,
    /// The top of the water.
    Surface,
}
