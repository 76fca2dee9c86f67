//! The shield bearer fights as a zombie does, from behind a shield. He can be hurt from behind,
//! since he is slow to turn, and just after his own blow.

use super::zombie::Zombie;
use crate::state::{Attack, Decision, Kind, Mind, Sight, Stance};

#[derive(Debug)]
pub(super) struct ShieldBearer;

impl Mind for ShieldBearer {
    fn engage(&self, kind: &Kind, sight: Sight) -> Decision {
        Zombie.engage(kind, sight)
    }

    fn attack(&self, kind: &Kind, _: Sight) -> Attack {
        Attack::Blow { reach: kind.reach, lunge: 320.0 }
    }

    fn guards_its_front(&self, stance: Stance) -> bool {
        !matches!(stance, Stance::Recovering | Stance::Reeling)
    }
}
