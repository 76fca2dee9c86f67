//! One step of the game: read the mailbox, move the hero, answer.

use crate::art::{self, BODY_PIXELS};
use crate::hero::Hero;
use crate::keys::Pad;
use crate::object::HIDDEN;
use crate::{
    Facing, Header, Input, Keys, LAYOUT_VERSION, MAGIC, Mailbox, OBJECT_COUNT, Object, Output, Pose,
};

/// Steps in a thousand seconds: the refresh rate of the DS.
pub const STEP_MILLIHERTZ: u32 = 59_826;

/// The whole state of the game.
#[derive(Clone, Debug)]
pub struct Guest {
    hero: Option<Hero>,
    pad: Pad,
    steps: u32,
    /// The animation's clock.
    steps_in_pose: u32,
    seen_placement: u32,
    seen_knock: u32,
}

impl Guest {
    /// A game that has no hero until the host places one.
    pub const fn new() -> Self {
        Self {
            hero: None,
            pad: Pad::RELEASED,
            steps: 0,
            steps_in_pose: 0,
            seen_placement: 0,
            seen_knock: 0,
        }
    }

    /// Plays one step with `keys` held. Reads the mailbox's input; writes its header and output.
    pub fn step(&mut self, keys: Keys, mailbox: &mut Mailbox) {
        let pose_before = self.pose();
        self.pad.advance(keys);
        self.obey_requests(&mailbox.input);
        if let Some(hero) = &mut self.hero {
            hero.step(self.pad, &mailbox.input.terrain);
        }

        self.steps = self.steps.wrapping_add(1);
        self.steps_in_pose =
            if self.pose() == pose_before { self.steps_in_pose.wrapping_add(1) } else { 0 };
        mailbox.header = Header { magic: MAGIC, version: LAYOUT_VERSION, steps: self.steps };
        mailbox.output = self.hero.as_ref().map(report).unwrap_or_default();
    }

    /// The hardware sprites that show the hero with his feet at [`SCREEN_FEET`](crate::SCREEN_FEET),
    /// front first. They are all hidden until he is placed.
    pub fn objects(&self) -> [Object; OBJECT_COUNT] {
        self.hero
            .as_ref()
            .and_then(|hero| art::objects(hero.pose(), self.steps_in_pose, hero.facing))
            .unwrap_or([HIDDEN; OBJECT_COUNT])
    }

    fn pose(&self) -> Pose {
        self.hero.as_ref().map_or(Pose::Absent, Hero::pose)
    }

    fn obey_requests(&mut self, input: &Input) {
        if let Some(feet) = input.placement.receive(&mut self.seen_placement) {
            match &mut self.hero {
                Some(hero) => hero.teleport(feet),
                None => self.hero = Some(Hero::new(feet)),
            }
        }
        if let Some(velocity) = input.knock.receive(&mut self.seen_knock)
            && let Some(hero) = &mut self.hero
        {
            hero.knock(velocity);
        }
    }
}

impl Default for Guest {
    fn default() -> Self {
        Self::new()
    }
}

fn report(hero: &Hero) -> Output {
    Output {
        position: hero.feet,
        velocity: hero.velocity,
        jumps: hero.jumps,
        body_width: BODY_PIXELS,
        body_height: BODY_PIXELS,
        faces_left: u8::from(hero.facing == Facing::Left),
        pose: hero.pose() as u8,
        on_ground: u8::from(hero.on_ground),
        spare: 0,
    }
}
