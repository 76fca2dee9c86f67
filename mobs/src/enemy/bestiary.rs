//! The kinds of enemy, as data.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use framelab_art::Costume;
use framelab_render_soft::Screen;
use framelab_sim::UnknownName;
use serde::Deserialize;

use super::minds::{self, Mind};
use crate::Gallery;

/// One entry of `data/bestiary.ron`, which gives the units.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Kind {
    #[serde(rename = "kind")]
    pub(super) name: String,
    #[serde(deserialize_with = "minds::named")]
    pub(super) mind: &'static dyn Mind,
    pub(super) life: f32,
    pub(super) damage: f32,
    pub(super) patrol_speed: f32,
    pub(super) chase_speed: f32,
    /// How far ahead it notices the hero.
    pub(super) sight: f32,
    /// From how far it attacks.
    pub(super) reach: f32,
    pub(super) wind_up: f32,
    pub(super) recovery: f32,
    /// How long it takes to face a target that has got behind it.
    pub(super) turn: f32,
    /// The piles of gold that it drops.
    pub(super) gold: u32,
    costume: Costume,
}

/// Every kind of enemy.
#[derive(Resource, Debug)]
pub struct Bestiary(Vec<Arc<Kind>>);

impl FromWorld for Bestiary {
    fn from_world(world: &mut World) -> Self {
        let kinds: Vec<Kind> = ron::from_str(include_str!("../../data/bestiary.ron"))
            .unwrap_or_else(|error| panic!("bestiary.ron:{error}"));
        world.resource_scope(|world, mut gallery: Mut<Gallery>| {
            let atlas = &mut world.resource_mut::<Screen>().atlas;
            kinds.iter().for_each(|kind| gallery.art.dress(atlas, &kind.name, &kind.costume));
        });
        Self(kinds.into_iter().map(Arc::new).collect())
    }
}

impl Bestiary {
    /// The name of every kind.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|kind| kind.name.as_str())
    }

    pub(crate) fn kind(&self, name: &str) -> Result<Arc<Kind>, UnknownName> {
        UnknownName::choose("enemy", name, self.names().zip(&self.0)).cloned()
    }
}
