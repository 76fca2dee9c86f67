//! The shield bearer fights as a zombie does, from behind a shield. He is open from the back,
//! since he is slow to turn, and just after his own blow.

use super::zombie::Zombie;
use super::{Attack, Kind, Mind, Plan, Sight, Stance};

#[derive(Debug)]
pub(super) struct ShieldBearer;

impl Mind for ShieldBearer {
    fn engage(&self, kind: &Kind, sight: Sight) -> Plan {
        Zombie.engage(kind, sight)
    }

    fn attack(&self, kind: &Kind, _: Sight) -> Attack {
        Attack::Blow { reach: kind.reach, lunge: 320.0 }
    }

    fn guards_its_front(&self, stance: Stance) -> bool {
        !matches!(stance, Stance::Recovering | Stance::Reeling)
    }
}
