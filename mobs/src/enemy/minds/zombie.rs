//! The zombie walks straight at its target and claws at it.

use super::{Attack, Kind, Mind, Plan, Sight};

#[derive(Debug)]
pub(super) struct Zombie;

impl Mind for Zombie {
    fn engage(&self, kind: &Kind, sight: Sight) -> Plan {
        match (sight.distance() <= kind.reach, sight.is_level() && sight.is_clear) {
            (true, true) => Plan::WindUp,
            (true, false) => Plan::Approach(0.0),
            (false, _) => Plan::Approach(kind.chase_speed),
        }
    }

    fn attack(&self, kind: &Kind, _: Sight) -> Attack {
        Attack::Blow { reach: kind.reach, lunge: 120.0 }
    }
}
