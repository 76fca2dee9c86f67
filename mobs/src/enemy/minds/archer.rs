//! The archer shoots along his own floor, and backs away from a target that comes close.

use glam::Vec2;

use crate::state::{Attack, CELL, Decision, Kind, Mind, Missile, Sight};

const TOO_CLOSE: f32 = 3.5 * CELL;
const ARROW_SPEED: f32 = 380.0;

#[derive(Debug)]
pub(super) struct Archer;

impl Mind for Archer {
    fn engage(&self, kind: &Kind, sight: Sight) -> Decision {
        if sight.distance() < TOO_CLOSE && sight.can_retreat {
            Decision::Approach(-kind.chase_speed)
        } else if sight.distance() > kind.reach {
            Decision::Approach(kind.chase_speed)
        } else if sight.is_clear && sight.is_level() {
            Decision::WindUp
        } else {
            Decision::Approach(0.0)
        }
    }

    fn attack(&self, _: &Kind, _: Sight) -> Attack {
        Attack::Shoot { missile: Missile::Arrow, velocity: Vec2::X * ARROW_SPEED }
    }
}
