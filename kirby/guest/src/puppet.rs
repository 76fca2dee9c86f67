//! A hero who makes another game's moves, in the host's level.

use crate::hero::{FALL_SPEED, GRAVITY, WORLD_LIMIT};
use crate::{
    CELL_PIXELS, Facing, Fixed, Header, Mailbox, Output, Pose, Terrain, Vector, collision,
};

/// A longer move in one step is a change of room or a number that wrapped, and is not followed.
const LONGEST_STRIDE: Fixed = Fixed::from_pixels(CELL_PIXELS);

/// Answers the mailbox as [`Guest`](crate::Guest) does, for a game that cannot.
#[derive(Clone, Debug)]
pub struct Puppet {
    body: (u16, u16),
    feet: Option<Vector>,
    facing: Facing,
    /// His own speed of falling, for where the other game has a floor and the host has none.
    fall_speed: Fixed,
    jumps: u32,
    steps: u32,
    seen_placement: u32,
}

impl Puppet {
    /// A hero with a hit box of this width and height, who is absent until he is placed.
    pub const fn new(body: (u16, u16)) -> Self {
        let (feet, facing, fall_speed) = (None, Facing::Right, Fixed::ZERO);
        Self { body, feet, facing, fall_speed, jumps: 0, steps: 0, seen_placement: 0 }
    }

    /// Moves him by `stride`, as far as the terrain allows. With no `facing`, he looks that way.
    pub fn step(&mut self, stride: Vector, facing: Option<Facing>, mailbox: &mut Mailbox) {
        self.steps = self.steps.wrapping_add(1);
        mailbox.header = Header::after(self.steps);
        if let Some(feet) = mailbox.input.placement.receive(&mut self.seen_placement) {
            (self.feet, self.fall_speed) = (Some(feet.limited(WORLD_LIMIT)), Fixed::ZERO);
        }
        let Some(mut feet) = self.feet else { return };
        let stride = if stride.limited(LONGEST_STRIDE) == stride { stride } else { Vector::ZERO };
        self.facing = facing.unwrap_or(match stride.x.raw() {
            ..0 => Facing::Left,
            0 => self.facing,
            1.. => Facing::Right,
        });
        let terrain = &mailbox.input.terrain;
        let velocity = self.slide(&mut feet, stride, terrain);
        self.feet = Some(feet);

        let on_ground = collision::is_carried(terrain, feet);
        let pose = match (on_ground, velocity.x.raw(), velocity.y.raw()) {
            (true, 0, _) => Pose::Idle,
            (true, ..) => Pose::Run,
            (false, _, ..0) => Pose::Jump,
            (false, ..) => Pose::Fall,
        };
        mailbox.output = Output {
            position: feet,
            velocity,
            jumps: self.jumps,
            body_width: self.body.0,
            body_height: self.body.1,
            faces_left: u8::from(self.facing == Facing::Left),
            pose: pose as u8,
            on_ground: u8::from(on_ground),
            ..Output::default()
        };
    }

    /// Moves `feet` against the terrain, and gives the velocity that is left.
    fn slide(&mut self, feet: &mut Vector, mut velocity: Vector, terrain: &Terrain) -> Vector {
        if !collision::is_in_window(terrain, *feet) {
            return Vector::ZERO;
        } else if collision::is_buried(terrain, *feet) {
            *feet = collision::nearest_room(terrain, *feet).unwrap_or(*feet);
            return Vector::ZERO;
        }
        let is_carried = collision::is_carried(terrain, *feet);
        if velocity.y == Fixed::ZERO && !is_carried {
            velocity.y = (self.fall_speed + GRAVITY).min(FALL_SPEED);
        }
        collision::slide(terrain, feet, &mut velocity);
        self.fall_speed = velocity.y.max(Fixed::ZERO);
        self.jumps = self.jumps.wrapping_add(u32::from(is_carried && velocity.y < Fixed::ZERO));
        velocity
    }
}
