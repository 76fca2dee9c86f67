//! Minds: what each kind of enemy does about a target. A new one is a file and a line in `MINDS`.

mod archer;
mod grenadier;
mod shield_bearer;
mod zombie;

use framelab_sim::UnknownName;
use glam::Vec2;
use serde::{Deserialize, Deserializer};

use super::Stance;
use super::bestiary::Kind;
use super::sight::Sight;
use crate::combat::Missile;

const MINDS: &[(&str, &dyn Mind)] = &[
    ("zombie", &zombie::Zombie),
    ("shield-bearer", &shield_bearer::ShieldBearer),
    ("grenadier", &grenadier::Grenadier),
    ("archer", &archer::Archer),
];

/// A mind keeps no state. Patrolling, winding up and reeling are the same for all, in `think.rs`.
pub(super) trait Mind: std::fmt::Debug + Sync {
    /// What to do in this step.
    fn engage(&self, kind: &Kind, sight: Sight) -> Plan;

    /// The attack at the end of a wind-up. `sight` is mirrored so that the enemy faces right.
    fn attack(&self, kind: &Kind, sight: Sight) -> Attack;

    /// Whether a hit from the front does nothing in this stance.
    fn guards_its_front(&self, _: Stance) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Plan {
    /// At this speed towards the target, or away from it if negative, as far as the floor allows.
    Approach(f32),
    WindUp,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Attack {
    /// Hits what is within `reach` ahead, and throws the attacker forwards at `lunge`.
    Blow {
        reach: f32,
        lunge: f32,
    },
    Shoot {
        missile: Missile,
        velocity: Vec2,
    },
}

pub(super) fn named<'de, D: Deserializer<'de>>(from: D) -> Result<&'static dyn Mind, D::Error> {
    UnknownName::choose("mind", &String::deserialize(from)?, MINDS.iter().copied())
        .map_err(serde::de::Error::custom)
}
