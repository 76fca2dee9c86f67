//! The guest hero, as the mod sees him through the mailbox.

use bevy_ecs::prelude::*;
use framelab_guest::{
    Fixed, INPUT_OFFSET, Keys, MAILBOX_ADDRESS, Mailbox, Output, Picture, Pose, STEP_MILLIHERTZ,
    Vector,
};
use framelab_mobs::{Hero, TheHero};
use glam::Vec2;

use crate::{Console, ConsoleError};

/// The running console. The world has this resource only while the guest is the hero.
#[derive(Resource)]
pub struct Guest {
    console: Box<dyn Console>,
    /// The input for the next step, and everything else as the last step left it.
    pub(crate) mailbox: Mailbox,
    /// The host hero's count of warps when the guest was last put where he is.
    pub(crate) placed_after_warp: Option<u32>,
    /// How many of the host hero's hurts he has been told of.
    pub(crate) hurts_passed_on: u32,
}

impl Guest {
    pub(crate) fn boot(mut console: Box<dyn Console>) -> Result<Self, ConsoleError> {
        console.load()?;
        let mut mailbox = Mailbox::default();
        console.read_ram(MAILBOX_ADDRESS, bytemuck::bytes_of_mut(&mut mailbox))?;
        Ok(Self { console, mailbox, placed_after_warp: None, hurts_passed_on: 0 })
    }

    /// The guest, unless the host has just moved its hero and he has yet to follow.
    pub fn in_place(world: &World) -> Option<&Self> {
        let warps = world.get::<Hero>(world.resource::<TheHero>().0)?.warps;
        world.get_resource::<Self>().filter(|guest| guest.placed_after_warp == Some(warps))
    }

    /// What his last step said of him.
    pub fn output(&self) -> &Output {
        &self.mailbox.output
    }

    /// The middle of his feet, in the host's pixels.
    pub fn feet(&self) -> Vec2 {
        to_host(self.output().position)
    }

    /// In pixels a second.
    pub fn velocity(&self) -> Vec2 {
        to_host(self.output().velocity) * (STEP_MILLIHERTZ as f32 / 1e3)
    }

    /// The width and height of the body that can be hit.
    pub(crate) fn body_size(&self) -> Vec2 {
        Vec2::new(self.output().body_width.into(), self.output().body_height.into())
    }

    /// Whether he is puffed up.
    pub fn is_floating(&self) -> bool {
        self.output().pose() == Pose::Float
    }

    /// Posts the input, runs one frame and collects the answer.
    pub(crate) fn step(&mut self, keys: Keys) -> Result<(), ConsoleError> {
        let steps_before = self.mailbox.header.steps;
        let input = bytemuck::bytes_of(&self.mailbox.input);
        self.console.write_ram(MAILBOX_ADDRESS + INPUT_OFFSET, input)?;
        self.console.set_keys(keys);
        self.console.step()?;
        self.console.read_ram(MAILBOX_ADDRESS, bytemuck::bytes_of_mut(&mut self.mailbox))?;
        if self.mailbox.header.steps == steps_before { Err(ConsoleError::NoAnswer) } else { Ok(()) }
    }

    pub(crate) fn read_picture(&mut self, picture: &mut Picture) {
        self.console.read_picture(picture);
    }

    pub(crate) fn console_name(&self) -> &str {
        self.console.name()
    }
}

pub(crate) fn to_host(vector: Vector) -> Vec2 {
    Vec2::new(vector.x.raw() as f32, vector.y.raw() as f32) / Fixed::RAW_PER_PIXEL as f32
}

pub(crate) fn to_guest(pixels: Vec2) -> Vector {
    let raw = (pixels * Fixed::RAW_PER_PIXEL as f32).round().as_ivec2();
    Vector { x: Fixed::from_raw(raw.x), y: Fixed::from_raw(raw.y) }
}
