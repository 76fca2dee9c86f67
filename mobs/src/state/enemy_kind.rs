//! The numbers and the costume of one kind of enemy.

use framelab_art::Costume;
use serde::Deserialize;

/// A kind of enemy: one entry of `data/bestiary.ron`. That file gives the units.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Kind {
    #[serde(rename = "kind")]
    pub(crate) name: String,
    /// The name of its mind.
    pub(crate) mind: String,
    pub(crate) life: f32,
    pub(crate) damage: f32,
    pub(crate) patrol_speed: f32,
    pub(crate) chase_speed: f32,
    /// How far ahead it notices the hero.
    pub(crate) sight: f32,
    /// From how far it attacks.
    pub(crate) reach: f32,
    pub(crate) wind_up: f32,
    pub(crate) recovery: f32,
    /// How long it takes to face a target that has got behind it.
    pub(crate) turn: f32,
    /// The piles of gold that it drops.
    pub(crate) gold: u32,
    pub(crate) costume: Costume,
}
