//! Attacks under way: strikes that have not landed yet, and shots in flight.

use bevy_ecs::prelude::*;
use framelab_sim::Area;
use glam::Vec2;

use super::{Team, Timer};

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

/// The kinds of shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Missile {
    /// Flies straight, and stops at the first thing it hits.
    Arrow,
    /// Falls, and bursts when its fuse has burnt.
    Grenade,
}

#[derive(Component, Clone, Copy, Debug)]
pub(crate) struct Shot {
    pub(crate) missile: Missile,
    pub(crate) team: Team,
    pub(crate) damage: f32,
    pub(crate) lifetime: Timer,
}

impl Shot {
    pub(crate) fn new(missile: Missile, team: Team, damage: f32) -> Self {
        let lifetime = match missile {
            Missile::Arrow => Timer::of(1.5),
            Missile::Grenade => Timer::of(1.2),
        };
        Self { missile, team, damage, lifetime }
    }
}
