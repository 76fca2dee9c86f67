//! A biome as it is written in RON: a plan, the tables that furnish it, and its rooms.
//!
//! `data/quarters.ron` is a commented example of every field.

mod plan;
mod tables;
mod validate;

use std::sync::Arc;

use serde::Deserialize;

pub use plan::Role;
pub(crate) use plan::{Gate, Plan, Span};
pub(crate) use tables::{Anchor, Density, EnemyTable, Light, Piece, Prop, SceneryTable};

pub(crate) use validate::contents as check_contents;

use crate::BiomeError;
use crate::builder::Builder;
use crate::template::Template;

const BUILT_IN: &[(&str, &str)] = &[
    ("quarters", include_str!("../../data/quarters.ron")),
    ("greenhouse", include_str!("../../data/greenhouse.ron")),
    ("belfry", include_str!("../../data/belfry.ron")),
];

/// The recipe for one kind of level. It is read with serde, and then [validated](Self::validate).
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Biome {
    #[serde(default = "validate::first_version")]
    version: u32,
    name: String,
    #[serde(default, rename = "about")]
    _about: String,
    pub(crate) look: String,
    pub(crate) builder: Builder,
    pub(crate) plan: Plan,
    pub(crate) enemies: EnemyTable,
    pub(crate) props: Vec<(Prop, Density)>,
    pub(crate) scenery: SceneryTable,
    rooms: Vec<RoomText>,
}

/// A room as it is authored. [`Template`] is what it means.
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

    /// What it is called, such as `quarters`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of the art that draws it.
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

    /// Finds the first mistake in the plan, the tables or the rooms.
    ///
    /// A biome that passes may still ask for more than fits, which only generating can tell.
    pub fn validate(&self) -> Result<(), BiomeError> {
        self.templates().map(drop)
    }

    /// Validates the biome, and gives its rooms with their mirror images.
    pub(crate) fn templates(&self) -> Result<Vec<Arc<Template>>, BiomeError> {
        validate::settings(self)?;
        let mut templates = Vec::new();
        for (index, room) in self.rooms.iter().enumerate() {
            let template = Template::read(index, room)
                .map_err(|cause| BiomeError::new(format!("room \"{}\"", room.name), cause))?
                .under_rock(self.builder.rise());
            if !room.never_mirrored {
                templates.push(Arc::new(template.mirror_image()));
            }
            templates.push(Arc::new(template));
        }
        Ok(templates)
    }
}
