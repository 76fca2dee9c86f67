//! One step of the game: read the mailbox, move the hero and the enemies that he holds, answer.

use crate::art::{self, BODY_PIXELS};
use crate::combat::{Attack, Crowd};
use crate::hero::Hero;
use crate::keys::Pad;
use crate::object::HIDDEN;
use crate::{
    Facing, Ground, Header, Hold, Input, Keys, Mailbox, OBJECT_COUNT, Object, Output, Pose,
    Terrain, Vector,
};

/// Steps in a thousand seconds: the refresh rate of the DS.
pub const STEP_MILLIHERTZ: u32 = 59_826;

/// The whole state of the game.
#[derive(Clone, Debug)]
pub struct Guest {
    hero: Option<Hero>,
    attack: Attack,
    crowd: Crowd,
    swings: u32,
    pad: Pad,
    steps: u32,
    /// The steps since the pose began, which choose the animation's frame.
    steps_in_pose: u32,
    seen_placement: u32,
    seen_knock: u32,
    /// With no host, START puts the hero on an endless floor, at y = 0.
    is_practising: bool,
}

impl Guest {
    /// A game that has no hero until the host places one, or START is pressed.
    pub const fn new() -> Self {
        Self {
            hero: None,
            attack: Attack::Ready,
            crowd: Crowd::EMPTY,
            swings: 0,
            pad: Pad::RELEASED,
            steps: 0,
            steps_in_pose: 0,
            seen_placement: 0,
            seen_knock: 0,
            is_practising: false,
        }
    }

    /// Plays one step with `keys` held. Reads the mailbox's input; writes its header and output.
    pub fn step(&mut self, keys: Keys, mailbox: &mut Mailbox) {
        let pose_before = self.pose();
        self.pad.advance(keys);
        self.crowd.follow(&mailbox.input.enemies);
        self.obey_requests(&mailbox.input);
        if self.hero.is_none() && self.pad.pressed(Keys::START) {
            (self.hero, self.is_practising) = (Some(Hero::new(Vector::ZERO)), true);
        }
        match &self.hero {
            Some(hero) if self.is_practising => self.play(&practice_floor(hero.feet)),
            _ => self.play(&mailbox.input.terrain),
        }

        self.steps = self.steps.wrapping_add(1);
        // One swing can follow another with no other pose between.
        let pose_goes_on = self.pose() == pose_before && !self.attack.begins_swing();
        self.steps_in_pose = if pose_goes_on { self.steps_in_pose.wrapping_add(1) } else { 0 };
        mailbox.header = Header::after(self.steps);
        self.report(&mut mailbox.output);
    }

    /// The hardware sprites that show the hero with his feet at [`SCREEN_FEET`](crate::SCREEN_FEET),
    /// front first. They are all hidden until he is placed.
    pub fn objects(&self) -> [Object; OBJECT_COUNT] {
        self.hero
            .as_ref()
            .and_then(|hero| {
                let is_walking = hero.pose() == Pose::Run;
                art::objects(self.pose(), is_walking, self.steps_in_pose, hero.facing)
            })
            .unwrap_or([HIDDEN; OBJECT_COUNT])
    }

    fn pose(&self) -> Pose {
        self.hero.as_ref().map_or(Pose::Absent, |hero| self.attack.pose().unwrap_or(hero.pose()))
    }

    fn obey_requests(&mut self, input: &Input) {
        if let Some(feet) = input.placement.receive(&mut self.seen_placement) {
            match &mut self.hero {
                Some(hero) => hero.teleport(feet),
                None => self.hero = Some(Hero::new(feet)),
            }
            (self.attack, self.is_practising) = (Attack::Ready, false);
            self.crowd.release(|_| true);
        }
        if let Some(velocity) = input.knock.receive(&mut self.seen_knock)
            && let Some(hero) = &mut self.hero
        {
            hero.knock(velocity);
            self.crowd.release(|hold| hold != Hold::Reeling);
        }
    }

    fn play(&mut self, terrain: &Terrain) {
        let Some(hero) = &mut self.hero else { return };
        let attack = self.attack.next(self.pad, hero, self.crowd.fills_mouth());
        hero.step(self.pad, attack.gait(), terrain);
        self.attack = attack.land(hero, terrain, &mut self.crowd);
        self.crowd.step(hero.feet, terrain);
        self.swings = self.swings.wrapping_add(u32::from(self.attack.begins_swing()));
    }

    fn report(&self, output: &mut Output) {
        *output = Output::default();
        let Some(hero) = &self.hero else { return };
        output.position = hero.feet;
        output.velocity = hero.velocity;
        output.jumps = hero.jumps;
        output.body_width = BODY_PIXELS;
        output.body_height = BODY_PIXELS;
        output.faces_left = u8::from(hero.facing == Facing::Left);
        output.pose = self.pose() as u8;
        output.on_ground = u8::from(hero.on_ground);
        output.swings = self.swings;
        self.crowd.report(&mut output.enemies);
    }
}

fn practice_floor(feet: Vector) -> Terrain {
    Terrain::around(feet, |_, row| if row < 0 { Ground::Air } else { Ground::Solid })
}

impl Default for Guest {
    fn default() -> Self {
        Self::new()
    }
}
