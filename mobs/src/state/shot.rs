//! An arrow or a grenade in flight.

use bevy_ecs::prelude::*;

use super::{Team, steps};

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
    pub(crate) steps_left: u16,
}

impl Shot {
    pub(crate) fn new(missile: Missile, team: Team, damage: f32) -> Self {
        let steps_left = match missile {
            Missile::Arrow => steps(1.5),
            Missile::Grenade => steps(1.2),
        };
        Self { missile, team, damage, steps_left }
    }
}
