//! The archer shoots along his own floor, and backs away from a target that comes close.

use glam::Vec2;

use super::{Attack, Kind, Mind, Missile, Plan, Sight};
use crate::CELL;

const TOO_CLOSE: f32 = 3.5 * CELL;
const ARROW_SPEED: f32 = 380.0;

#[derive(Debug)]
pub(super) struct Archer;

impl Mind for Archer {
    fn engage(&self, kind: &Kind, sight: Sight) -> Plan {
        if sight.distance() < TOO_CLOSE && sight.can_retreat {
            Plan::Approach(-kind.chase_speed)
        } else if sight.distance() > kind.reach {
            Plan::Approach(kind.chase_speed)
        } else if sight.is_clear && sight.is_level() {
            Plan::WindUp
        } else {
            Plan::Approach(0.0)
        }
    }

    fn attack(&self, _: &Kind, _: Sight) -> Attack {
        Attack::Shoot { missile: Missile::Arrow, velocity: Vec2::X * ARROW_SPEED }
    }
}
