//! How the hero moves.

use crate::collision::{self, HAIR};
use crate::fixed::per_second;
use crate::keys::Pad;
use crate::{Facing, Fixed, Keys, Pose, Terrain, Vector};

const RUN_SPEED: Fixed = per_second(200);
const LADEN_SPEED: Fixed = per_second(165);
const FLOAT_SPEED: Fixed = per_second(140);
const WADE_SPEED: Fixed = per_second(120);
/// The hero's acceleration: he reaches full speed, or stops, in four steps.
const GRIP: Fixed = per_second(51);
/// His braking while he reels. It is weak, so that a knock carries him.
const REELING_GRIP: Fixed = per_second(8);

/// A jump rises 15 + 14 + ... + 1 = 120 times this: 79 px, or 3.3 cells, in a quarter of a second.
pub(crate) const GRAVITY: Fixed = Fixed::from_raw(169);
const JUMP_SPEED: Fixed = Fixed::from_raw(15 * GRAVITY.raw());
/// His top speed of falling, which is that of the host's hero.
pub(crate) const FALL_SPEED: Fixed = per_second(403);
const SINK_SPEED: Fixed = per_second(120);
/// A press this soon after running off a ledge was meant as a jump.
const LEDGE_GRACE_STEPS: u8 = 4;

const FLAP_SPEED: Fixed = per_second(190);
const FLOAT_GRAVITY: Fixed = per_second(9);
const DRIFT_SPEED: Fixed = per_second(70);
/// A held key flaps again once the climb has slowed to this, about five times a second.
const REFLAP_SPEED: Fixed = per_second(85);

const REELING_STEPS: u8 = 18;
/// Positions stay this near the origin, where no sum of lengths saturates.
pub(crate) const WORLD_LIMIT: Fixed = Fixed::from_pixels(1 << 22);

/// How the hero may move during his current attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gait {
    Light,
    /// Slower, and too heavy to float.
    Laden,
    /// He neither runs, turns nor jumps.
    Rooted,
}

/// The hero's state of movement, which decides what the keys do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Free,
    Floating,
    Reeling { steps_left: u8 },
}

#[derive(Clone, Debug)]
pub(crate) struct Hero {
    pub(crate) feet: Vector,
    pub(crate) velocity: Vector,
    pub(crate) facing: Facing,
    pub(crate) on_ground: bool,
    pub(crate) jumps: u32,
    state: State,
    /// The steps for which A still jumps rather than puffs.
    jump_grace: u8,
}

impl Hero {
    pub(crate) fn new(feet: Vector) -> Self {
        Self {
            feet: feet.limited(WORLD_LIMIT),
            velocity: Vector::ZERO,
            facing: Facing::Right,
            on_ground: false,
            jumps: 0,
            state: State::Free,
            jump_grace: 0,
        }
    }

    pub(crate) fn teleport(&mut self, feet: Vector) {
        *self = Self { facing: self.facing, jumps: self.jumps, ..Self::new(feet) };
    }

    pub(crate) fn knock(&mut self, velocity: Vector) {
        self.velocity = velocity;
        self.state = State::Reeling { steps_left: REELING_STEPS };
    }

    pub(crate) fn pose(&self) -> Pose {
        match self.state {
            State::Reeling { .. } => Pose::Hurt,
            State::Floating => Pose::Float,
            State::Free if self.velocity.y < Fixed::ZERO => Pose::Jump,
            State::Free if !self.on_ground => Pose::Fall,
            State::Free if self.velocity.x == Fixed::ZERO => Pose::Idle,
            State::Free => Pose::Run,
        }
    }

    pub(crate) fn can_attack(&self) -> bool {
        self.state == State::Free
    }

    pub(crate) fn step(&mut self, pad: Pad, gait: Gait, terrain: &Terrain) {
        if !self.make_room(terrain) {
            self.velocity = Vector::ZERO;
            self.on_ground = false;
            return;
        }
        // The floor may have changed since the last step.
        self.feel_for_ground(terrain);
        self.jump_grace =
            if self.on_ground { LEDGE_GRACE_STEPS + 1 } else { self.jump_grace.saturating_sub(1) };

        let in_water = collision::is_in_water(terrain, self.feet);
        match self.state {
            State::Free if gait == Gait::Rooted => self.steer(Pad::RELEASED, Fixed::ZERO),
            State::Free => {
                let dry_speed = if gait == Gait::Laden { LADEN_SPEED } else { RUN_SPEED };
                self.steer(pad, if in_water { WADE_SPEED } else { dry_speed });
                self.leap(pad, gait, terrain);
            }
            State::Floating => {
                self.steer(pad, if in_water { WADE_SPEED } else { FLOAT_SPEED });
                self.float(pad);
            }
            State::Reeling { steps_left } => self.reel(steps_left),
        }

        collision::slide(terrain, &mut self.feet, &mut self.velocity);
        self.feel_for_ground(terrain);
        if !self.on_ground {
            self.fall(in_water);
        } else if self.state == State::Floating {
            self.state = State::Free;
        }
    }

    /// Steps out of any solid cell, such as a door that shut. Tells whether he can move.
    fn make_room(&mut self, terrain: &Terrain) -> bool {
        if !collision::is_buried(terrain, self.feet) {
            return true;
        }
        // Outside the window the rock is not real: the host has yet to follow a teleport.
        if !terrain.covers(self.feet) {
            return false;
        }
        let room = collision::nearest_room(terrain, self.feet);
        self.feet = room.unwrap_or(self.feet);
        room.is_some()
    }

    fn feel_for_ground(&mut self, terrain: &Terrain) {
        self.on_ground =
            self.velocity.y >= Fixed::ZERO && collision::is_carried(terrain, self.feet);
    }

    fn steer(&mut self, pad: Pad, speed: Fixed) {
        let target;
        (self.facing, target) = match (pad.held(Keys::LEFT), pad.held(Keys::RIGHT)) {
            (true, false) => (Facing::Left, -speed),
            (false, true) => (Facing::Right, speed),
            _ => (self.facing, Fixed::ZERO),
        };
        self.velocity.x = self.velocity.x.towards(target, GRIP);
    }

    /// Answers a press of A with a drop, a jump or a puff.
    fn leap(&mut self, pad: Pad, gait: Gait, terrain: &Terrain) {
        if !pad.pressed(Keys::A) {
            return;
        }
        if pad.held(Keys::DOWN) && self.on_ground && collision::can_drop(terrain, self.feet) {
            // A platform holds only feet that are at or above its top.
            self.feet.y = self.feet.y + HAIR;
        } else if self.jump_grace > 0 {
            self.velocity.y = -JUMP_SPEED;
            self.jumps = self.jumps.wrapping_add(1);
        } else if gait == Gait::Light && !pad.held(Keys::DOWN) {
            self.state = State::Floating;
            self.velocity.y = -FLAP_SPEED;
        }
        self.jump_grace = 0;
    }

    fn float(&mut self, pad: Pad) {
        let keeps_flapping = pad.held(Keys::A) || pad.held(Keys::UP);
        if pad.held(Keys::B) || pad.held(Keys::DOWN) {
            self.state = State::Free;
        } else if pad.pressed(Keys::A) || (keeps_flapping && self.velocity.y > -REFLAP_SPEED) {
            self.velocity.y = -FLAP_SPEED;
        }
    }

    fn reel(&mut self, steps_left: u8) {
        self.velocity.x = self.velocity.x.towards(Fixed::ZERO, REELING_GRIP);
        self.jump_grace = 0;
        self.state = match steps_left.checked_sub(1) {
            Some(steps_left) => State::Reeling { steps_left },
            None => State::Free,
        };
    }

    fn fall(&mut self, in_water: bool) {
        let (gravity, top_speed) = match self.state {
            State::Floating => (FLOAT_GRAVITY, DRIFT_SPEED),
            _ if in_water => (GRAVITY, SINK_SPEED),
            _ => (GRAVITY, FALL_SPEED),
        };
        self.velocity.y = (self.velocity.y + gravity).min(top_speed);
    }
}
