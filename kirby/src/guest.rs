//! The guest hero, as the mod sees him through the mailbox.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use framelab_console::{Console, ConsoleError, boot_guest};
use framelab_guest::{Fixed, Keys, Mailbox, Output, Picture, Pose, STEP_MILLIHERTZ, Vector};
use framelab_mobs::{Hero, TheHero};
use framelab_sim::{Failure, Lane, Ledger, Notices};
use glam::Vec2;

use crate::GuestThread;
use crate::console_thread::ConsoleThread;
use crate::exchange::{self, Answer, Request};
use crate::meters::Meters;

/// The running console. The world has this resource only while the guest is the hero.
#[derive(Resource)]
pub struct Guest {
    link: Link,
    /// The input for the next step, and everything else as the last step left it.
    pub(crate) mailbox: Mailbox,
    /// The host hero's count of warps when the guest was last moved to him.
    pub(crate) placed_after_warp: Option<u32>,
    /// How many of the host hero's hurts have been passed on to the guest.
    pub(crate) hurts_passed_on: u32,
}

enum Link {
    InFrame(Box<dyn Console>),
    Beside(ConsoleThread),
}

impl Guest {
    pub(crate) fn boot(
        mut console: Box<dyn Console>,
        thread: GuestThread,
        world: &mut World,
    ) -> Result<Self, ConsoleError> {
        let mailbox = boot_guest(&mut *console)?;
        let link = match thread {
            GuestThread::Game => Link::InFrame(console),
            GuestThread::Own => {
                let steps = world.resource::<Meters>().guest_step;
                Link::Beside(ConsoleThread::start(console, &mut world.resource_mut(), steps)?)
            }
        };
        Ok(Self { link, mailbox, placed_after_warp: None, hurts_passed_on: 0 })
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

    /// The ledger's lane for the console, if that has a thread of its own.
    pub(crate) fn lane(&self) -> Option<Lane> {
        match &self.link {
            Link::InFrame(_) => None,
            Link::Beside(thread) => Some(thread.lane),
        }
    }

    /// Runs a step. On the console's own thread it only begins, and [`Self::catch_up`] ends it.
    pub(crate) fn step(&mut self, keys: Keys, ledger: &mut Ledger, notices: &mut Notices) {
        let Mailbox { input, header, .. } = self.mailbox;
        let request = Request { input, keys, steps_before: header.steps };
        match &mut self.link {
            Link::InFrame(console) => {
                let answer = exchange::step(&mut **console, &request);
                self.accept(answer, notices);
            }
            Link::Beside(thread) => thread.begin_step(request, ledger),
        }
    }

    /// Whether the console has begun a step that the host has not seen.
    pub fn is_ahead(&self) -> bool {
        matches!(&self.link, Link::Beside(thread) if thread.is_stepping())
    }

    /// Waits for the step by which the console [is ahead](Self::is_ahead), and takes its answer.
    pub(crate) fn catch_up(&mut self, ledger: &mut Ledger, notices: &mut Notices) {
        if let Link::Beside(thread) = &mut self.link {
            let answer = thread.take_answer(ledger);
            self.accept(answer, notices);
        }
    }

    fn accept(&mut self, answer: Result<Answer, Failure>, notices: &mut Notices) {
        match answer {
            Ok(Answer { mailbox, warning }) => {
                // The mod keeps its own input, whatever the guest game has done to its copy.
                (self.mailbox.header, self.mailbox.output) = (mailbox.header, mailbox.output);
                warning.into_iter().for_each(|warning| notices.warn(warning.to_owned()));
            }
            Err(failure) => notices.fail(failure),
        }
    }

    /// Replaces `picture` with that of the last step that the host has seen, if there is one.
    pub(crate) fn read_picture(&mut self, picture: &mut Picture) -> Result<(), Failure> {
        match &mut self.link {
            Link::InFrame(console) => exchange::read_picture(&mut **console, picture)?,
            Link::Beside(thread) => thread.picture.iter().for_each(|it| *picture = **it),
        }
        Ok(())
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
