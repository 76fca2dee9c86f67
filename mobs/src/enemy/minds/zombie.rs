//! The zombie walks straight at its target and claws at it.

use crate::state::{Attack, Decision, Kind, Mind, Sight};

#[derive(Debug)]
pub(super) struct Zombie;

impl Mind for Zombie {
    fn engage(&self, kind: &Kind, sight: Sight) -> Decision {
        match (sight.distance() <= kind.reach, sight.is_level() && sight.is_clear) {
            (true, true) => Decision::WindUp,
            (true, false) => Decision::Approach(0.0),
            (false, _) => Decision::Approach(kind.chase_speed),
        }
    }

    fn attack(&self, kind: &Kind, _: Sight) -> Attack {
        Attack::Blow { reach: kind.reach, lunge: 120.0 }
    }
}
