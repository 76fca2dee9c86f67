//! A biome as it is written in RON: a plan, the tables that furnish it, and its rooms.
//!
//! `data/quarters.ron` is a commented example of every field.

mod plan;
mod tables;

use serde::Deserialize;

pub use plan::Role;
pub(crate) use plan::{Builder, DoorKind, Plan, Span};
pub(crate) use tables::{Anchor, Density, EnemyTable, Light, Piece, Prop, SceneryTable};

const BUILT_IN: &[(&str, &str)] = &[
    ("quarters", include_str!("../../data/quarters.ron")),
    ("greenhouse", include_str!("../../data/greenhouse.ron")),
    ("belfry", include_str!("../../data/belfry.ron")),
];

/// Describes one kind of level. It is read with serde, and then [validated](Self::validate).
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Biome {
    #[serde(default = "first_version")]
    pub(crate) version: u32,
    name: String,
    #[serde(default, rename = "about")]
    _about: String,
    pub(crate) look: String,
    pub(crate) builder: Builder,
    pub(crate) plan: Plan,
    pub(crate) enemies: EnemyTable,
    pub(crate) props: Vec<(Prop, Density)>,
    pub(crate) scenery: SceneryTable,
    pub(crate) rooms: Vec<RoomText>,
}

/// A room as it is written in the biome. The generator reads it into a `Template`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RoomText {
    pub(crate) name: String,
    pub(crate) role: Role,
    /// Forbids the use of its mirror image.
    #[serde(default)]
    pub(crate) never_mirrored: bool,
    pub(crate) rows: Vec<String>,
}

impl Biome {
    /// The name and the RON of each built-in biome. The first is the default.
    pub fn built_in_files() -> impl Iterator<Item = (&'static str, &'static str)> {
        BUILT_IN.iter().copied()
    }

    /// Its name, such as `quarters`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of the art that draws its levels.
    pub fn look(&self) -> &str {
        &self.look
    }

    /// Every kind of enemy that its levels may hold.
    pub fn enemy_kinds(&self) -> impl Iterator<Item = &str> {
        self.enemies.kinds.iter().map(|entry| entry.kind.as_str())
    }

    /// Every piece of scenery that its levels may hold.
    pub fn scenery_names(&self) -> impl Iterator<Item = &str> {
        let pieces = self.scenery.pieces.iter().map(|piece| piece.name.as_str());
        pieces.chain([self.scenery.light.name.as_str()])
    }
}

fn first_version() -> u32 {
    1
}
