//! One enemy, and how it moves while the guest holds it.

use crate::fixed::per_second;
use crate::{ENEMY_SLOTS, Effect, Enemy, Facing, Fixed, Hold, Terrain, Vector, collision};

const REELING_STEPS: u8 = 18;
/// A struck enemy covers 30 px in the time that it reels.
const THROW_SPEED: Fixed = per_second(100);
/// A hop rises 8 + 7 + ... + 1 = 36 times this, or 12 px, and lands just before the reeling ends.
const HOP_GRAVITY: Fixed = Fixed::from_raw(85);
const HOP_SPEED: Fixed = Fixed::from_raw(8 * HOP_GRAVITY.raw());

const PULL_SPEED: Fixed = per_second(300);
/// The acceleration of an inhaled enemy. It is gentle, so that the player sees the pull begin.
const PULL_GRIP: Fixed = per_second(20);

const FLIGHT_SPEED: Fixed = per_second(420);
const FLIGHT_STEPS: u8 = 21;

/// Something that hurts each enemy once: a swing, or the flight of one spat enemy.
#[derive(Clone, Copy)]
pub(super) struct Blow {
    /// Its bit in [`Foe::struck_by`]. Each slot has a bit, and the 32nd is the blade's.
    bit: u32,
    damage: u16,
}

impl Blow {
    pub(super) const BLADE: Self = Self { bit: 1 << ENEMY_SLOTS, damage: 30 };

    pub(super) fn spat(slot: usize) -> Self {
        Self { bit: 1 << slot, damage: 45 }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Foe {
    pub(super) feet: Vector,
    pub(super) hold: Hold,
    id: u32,
    velocity: Vector,
    /// The steps left of reeling, or of flight.
    steps_left: u8,
    struck_by: u32,
    /// The damage taken in this step.
    damage: u16,
    side: i8,
}

impl Foe {
    pub(super) const NOBODY: Self = Self {
        feet: Vector::ZERO,
        hold: Hold::Free,
        id: 0,
        velocity: Vector::ZERO,
        steps_left: 0,
        struck_by: 0,
        damage: 0,
        side: 0,
    };

    pub(super) fn follow(&mut self, enemy: &Enemy) {
        if enemy.id != self.id {
            *self = Self { id: enemy.id, ..Self::NOBODY };
        }
        if self.hold == Hold::Free {
            self.feet = enemy.position;
        }
        self.damage = 0;
    }

    pub(super) fn effect(&self) -> Effect {
        Effect { position: self.feet, damage: self.damage, hold: self.hold as u8, side: self.side }
    }

    /// Whether the enemy can be hit or inhaled.
    pub(super) fn is_target(&self) -> bool {
        self.id != 0 && !matches!(self.hold, Hold::InMouth | Hold::Spat)
    }

    pub(super) fn heading(&self) -> Facing {
        if self.side < 0 { Facing::Left } else { Facing::Right }
    }

    pub(super) fn forget(&mut self, blow: Blow) {
        self.struck_by &= !blow.bit;
    }

    pub(super) fn suffer_once(&mut self, blow: Blow, side: Facing) {
        if self.struck_by & blow.bit == 0 {
            self.struck_by |= blow.bit;
            self.damage = self.damage.saturating_add(blow.damage);
            self.launch(Hold::Reeling, REELING_STEPS, side, THROW_SPEED);
            self.velocity.y = -HOP_SPEED;
        }
    }

    pub(super) fn pull(&mut self) {
        self.hold = Hold::Pulled;
        self.velocity = Vector::ZERO;
    }

    pub(super) fn spit(&mut self, from: Vector, side: Facing) {
        self.feet = from;
        self.launch(Hold::Spat, FLIGHT_STEPS, side, FLIGHT_SPEED);
    }

    pub(super) fn reel(&mut self, terrain: &Terrain) {
        if self.steps_left > 0 && self.slide(terrain) {
            self.steps_left -= 1;
            self.velocity.y = self.velocity.y + HOP_GRAVITY;
        } else {
            self.hold = Hold::Free;
        }
    }

    /// Pulls the enemy towards `to`, with no gravity, so that it does not drop into a gap.
    pub(super) fn drift(&mut self, to: Vector, terrain: &Terrain) {
        self.velocity = Vector {
            x: self.velocity.x.towards((to.x - self.feet.x).limited(PULL_SPEED), PULL_GRIP),
            y: (to.y - self.feet.y).limited(PULL_SPEED),
        };
        if !self.slide(terrain) {
            self.hold = Hold::Free;
        }
    }

    /// Moves the enemy with the hero. If he is buried, it is left where he last had room.
    pub(super) fn ride(&mut self, hero_feet: Vector, terrain: &Terrain) {
        if collision::is_buried(terrain, hero_feet) {
            self.hold = Hold::Free;
        } else {
            self.feet = hero_feet;
        }
    }

    /// Moves a spat enemy, and says whether its flight goes on.
    pub(super) fn fly(&mut self, terrain: &Terrain) -> bool {
        self.steps_left = self.steps_left.saturating_sub(1);
        self.slide(terrain) && self.velocity.x != Fixed::ZERO && self.steps_left > 0
    }

    fn launch(&mut self, hold: Hold, steps: u8, side: Facing, speed: Fixed) {
        self.hold = hold;
        self.steps_left = steps;
        self.side = side.sign() as i8;
        self.velocity = Vector { x: side.ahead(speed), y: Fixed::ZERO };
    }

    /// Moves against the terrain. Outside the window or deep in rock it stays put, and gives false.
    fn slide(&mut self, terrain: &Terrain) -> bool {
        if collision::is_buried(terrain, self.feet) {
            if !collision::is_in_window(terrain, self.feet) {
                return false;
            }
            let Some(room) = collision::nearest_room(terrain, self.feet) else { return false };
            self.feet = room;
        }
        collision::slide(terrain, &mut self.feet, &mut self.velocity);
        true
    }
}
