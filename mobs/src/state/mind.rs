//! The `Mind` trait, and what a mind can decide. The minds themselves are in `enemy/minds`.

use glam::Vec2;

use super::{Kind, Missile, Sight};

/// The state of an enemy's cycle of patrolling, closing in and attacking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stance {
    /// It has no target, and stands.
    Resting,
    /// It has no target, and walks.
    Patrolling,
    /// Its mind is deciding what to do about its target.
    Engaging,
    /// Its target has got behind it, and it is turning round.
    Turning,
    /// It is about to attack, and shows it.
    WindingUp,
    /// It has attacked, and cannot act yet.
    Recovering,
    /// It has been hit, and cannot act yet.
    Reeling,
}

/// What one kind of enemy does about its target. A mind keeps no state. Patrolling, winding up and
/// reeling are the same for all kinds, and are in `enemy/think.rs`.
pub(crate) trait Mind: std::fmt::Debug + Sync {
    /// What to do in this step.
    fn engage(&self, kind: &Kind, sight: Sight) -> Decision;

    /// The attack at the end of a wind-up. `sight` is mirrored so that the enemy faces right.
    fn attack(&self, kind: &Kind, sight: Sight) -> Attack;

    /// Whether a hit from the front does nothing in this stance.
    fn guards_its_front(&self, _: Stance) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Decision {
    /// Walk towards the target at this speed, or away if it is negative, as far as the floor goes.
    Approach(f32),
    WindUp,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Attack {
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
