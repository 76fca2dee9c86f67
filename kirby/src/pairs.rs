//! Which of the host's enemies is in each of the guest's slots.

use bevy_ecs::prelude::*;
use framelab_guest::{ENEMY_SLOTS, Hold};

/// With all slots taken, an enemy must be this much nearer to take another's slot, or the two
/// would swap at every step.
const NEARER_BY: f32 = 24.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pair {
    pub(crate) enemy: Entity,
    pub(crate) id: u32,
    pub(crate) hold: Hold,
    pub(crate) distance: f32,
}

/// The enemy in each of the guest's slots.
#[derive(Resource, Debug, Default)]
pub(crate) struct Pairs {
    pub(crate) slots: [Option<Pair>; ENEMY_SLOTS],
    last_id: u32,
}

impl Pairs {
    pub(crate) fn hold_on(&self, enemy: Entity) -> Hold {
        self.slots
            .iter()
            .flatten()
            .find(|pair| pair.enemy == enemy)
            .map_or(Hold::Free, |it| it.hold)
    }

    pub(crate) fn holds_any(&self) -> bool {
        self.slots.iter().flatten().any(|pair| pair.hold != Hold::Free)
    }

    /// Gives `enemy` an empty slot, or that of the furthest free enemy if it is much nearer.
    pub(crate) fn admit(&mut self, enemy: Entity, distance: f32) {
        let evictability = |slot: &Option<Pair>| match slot {
            None => f32::INFINITY,
            Some(pair) if pair.hold == Hold::Free => pair.distance,
            Some(_) => f32::NEG_INFINITY,
        };
        let first_to_go =
            self.slots.iter_mut().rev().max_by(|a, b| evictability(a).total_cmp(&evictability(b)));
        if let Some(slot) = first_to_go.filter(|slot| evictability(slot) > distance + NEARER_BY) {
            self.last_id = self.last_id.wrapping_add(1).max(1);
            *slot = Some(Pair { enemy, id: self.last_id, hold: Hold::Free, distance });
        }
    }
}
