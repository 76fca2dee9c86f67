//! The kinds of enemy, as data.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use framelab_art::Art;
use framelab_render_soft::Atlas;
use framelab_sim::UnknownName;

use super::minds;
use crate::state::{Kind, Mind};

/// Every kind of enemy, with its mind.
#[derive(Resource, Debug)]
pub struct Bestiary(Vec<(Arc<Kind>, &'static dyn Mind)>);

impl Bestiary {
    /// Reads `bestiary.ron`, and paints each kind's costume into `atlas`.
    pub(super) fn load(art: &mut Art, atlas: &mut Atlas) -> Self {
        let kinds: Vec<Kind> = ron::from_str(include_str!("../../data/bestiary.ron"))
            .unwrap_or_else(|error| panic!("bestiary.ron:{error}"));
        let entries = kinds.into_iter().map(|kind| {
            art.paint_enemy(atlas, &kind.name, &kind.costume);
            let mind =
                minds::named(&kind.mind).unwrap_or_else(|error| panic!("bestiary.ron: {error}"));
            (Arc::new(kind), mind)
        });
        Self(entries.collect())
    }

    /// The name of every kind.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(kind, _)| kind.name.as_str())
    }

    pub(crate) fn kind(&self, name: &str) -> Result<(Arc<Kind>, &'static dyn Mind), UnknownName> {
        UnknownName::choose("enemy", name, self.names().zip(&self.0)).cloned()
    }
}
