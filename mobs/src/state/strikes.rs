//! Strikes that have not landed yet, and the hit-stop after one that has.

use bevy_ecs::prelude::*;
use framelab_sim::{Area, Nanos};
use glam::Vec2;

use super::Team;

/// An area that hurts for one fixed step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strike {
    pub(crate) area: Area,
    pub(crate) team: Team,
    pub(crate) damage: f32,
    /// Victims are knocked away from here, and a wall in between protects them.
    pub(crate) origin: Vec2,
    /// The shot that makes the strike, if that shot ends at its first victim.
    pub(crate) shot: Option<Entity>,
}

/// This step's strikes. They land after every entity has moved, so that none is favoured.
#[derive(Resource, Default)]
pub(crate) struct Strikes {
    pub(crate) pending: Vec<Strike>,
    /// For each hit found: the victim, the damage, and the side to which the victim is knocked.
    pub(crate) hits: Vec<(Entity, f32, f32)>,
}

/// For how much longer the level is slowed after a hit.
#[derive(Resource, Debug, Default)]
pub(crate) struct HitStop {
    pub(crate) time_left: Nanos,
    pub(crate) is_slowing: bool,
}

impl HitStop {
    pub(crate) fn last_at_least(&mut self, time: Nanos) {
        self.time_left = self.time_left.max(time);
    }
}
