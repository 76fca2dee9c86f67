//! The guest hero, as the mod sees him through the mailbox.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use framelab_console::{Console, ConsoleError, Framing, boot_guest, post_input, read_mailbox};
use framelab_guest::{Fixed, Keys, Mailbox, Output, Picture, Pose, STEP_MILLIHERTZ, Vector};
use framelab_mobs::{Hero, TheHero};
use framelab_sim::Failure;
use glam::Vec2;

/// The running console. The world has this resource only while the guest is the hero.
#[derive(Resource)]
pub struct Guest {
    console: Box<dyn Console>,
    /// The input for the next step, and everything else as the last step left it.
    pub(crate) mailbox: Mailbox,
    /// The host hero's count of warps when the guest was last moved to him.
    pub(crate) placed_after_warp: Option<u32>,
    /// How many of the host hero's hurts have been passed on to the guest.
    pub(crate) hurts_passed_on: u32,
}

impl Guest {
    pub(crate) fn boot(mut console: Box<dyn Console>) -> Result<Self, ConsoleError> {
        let mailbox = boot_guest(&mut *console)?;
        Ok(Self { console, mailbox, placed_after_warp: None, hurts_passed_on: 0 })
    }

    /// The guest, unless the host has just moved its hero and he has yet to follow.
    pub fn in_place(world: &World) -> Option<&Self> {
        let hero = world.get::<Hero>(world.resource::<TheHero>().0)?;
        world.get_resource::<Self>().filter(|guest| guest.has_followed(hero))
    }

    fn has_followed(&self, hero: &Hero) -> bool {
        self.placed_after_warp == Some(hero.warps)
    }

    /// The guest's output from his last step.
    pub fn output(&self) -> &Output {
        &self.mailbox.output
    }

    /// The middle of his feet, in the host's pixels.
    pub fn feet(&self) -> Vec2 {
        to_host(self.output().position)
    }

    /// His velocity, in pixels a second.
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

    /// All that host and guest share, as the last step left it.
    pub fn mailbox(&self) -> &Mailbox {
        &self.mailbox
    }

    /// Posts the input, runs one frame and collects the answer.
    pub(crate) fn step(&mut self, keys: Keys) -> Result<(), Failure> {
        let answer = self.exchange(keys).map_err(|error| self.failure("a guest step", &error))?;
        // The mod keeps its own input, whatever the guest game has done to its copy.
        (self.mailbox.header, self.mailbox.output) = (answer.header, answer.output);
        Ok(())
    }

    fn exchange(&mut self, keys: Keys) -> Result<Mailbox, ConsoleError> {
        post_input(&mut *self.console, &self.mailbox.input)?;
        self.console.set_keys(keys);
        self.console.step()?;
        let (answer, steps) = (read_mailbox(&mut *self.console)?, self.mailbox.header.steps);
        if answer.header.steps == steps {
            return Err(ConsoleError::NoAnswer(format!("its count of steps stays at {steps}")));
        }
        Ok(answer)
    }

    pub(crate) fn read_picture(&mut self, picture: &mut Picture) -> Result<(), Failure> {
        let read = self.console.read_picture(&Framing::default(), picture);
        read.map_err(|error| self.failure("the guest's picture", &error))
    }

    pub(crate) fn take_warning(&mut self) -> Option<&'static str> {
        self.console.take_warning()
    }

    fn failure(&self, place: &str, error: &ConsoleError) -> Failure {
        let culprit = format!("the console `{}`", self.console.name());
        Failure { culprit, place: place.to_owned(), cause: error.to_string() }
    }
}

/// [`Guest::in_place`], for a system.
#[derive(SystemParam)]
pub(crate) struct GuestInPlace<'w, 's> {
    guest: Option<Res<'w, Guest>>,
    pub(crate) hero: Res<'w, TheHero>,
    heroes: Query<'w, 's, &'static Hero>,
}

impl GuestInPlace<'_, '_> {
    pub(crate) fn get(&self) -> Option<&Guest> {
        let hero = self.heroes.get(self.hero.0).ok()?;
        self.guest.as_deref().filter(|guest| guest.has_followed(hero))
    }
}

pub(crate) fn to_host(vector: Vector) -> Vec2 {
    Vec2::new(vector.x.raw() as f32, vector.y.raw() as f32) / Fixed::RAW_PER_PIXEL as f32
}

pub(crate) fn to_guest(pixels: Vec2) -> Vector {
    let raw = (pixels * Fixed::RAW_PER_PIXEL as f32).round().as_ivec2();
    Vector { x: Fixed::from_raw(raw.x), y: Fixed::from_raw(raw.y) }
}
