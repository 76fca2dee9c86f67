//! Pilots: players who watch the hero, and press the same keys as a person would.

use bevy_ecs::prelude::World;
use framelab_kirby::Guest;
use framelab_levelgen::Cell;
use framelab_mobs::{Body, Hero, Position, RUN_SPEED, TheHero, level_is_running, step_seconds};
use framelab_sim::{Key, Keyboard};
use glam::Vec2;

pub(super) trait Pilot: Send + Sync {
    /// What to press in this frame.
    fn steer(&mut self, world: &World) -> Controls;
}

/// The keys for one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Controls {
    /// -1 for left, 1 for right.
    pub(super) horizontal: i32,
    /// -1 for up, 1 for down.
    pub(super) vertical: i32,
    pub(super) tap: Option<Key>,
}

/// The arrows that a pilot holds. It touches no others, so a person can play beside it.
#[derive(Default)]
pub(super) struct HeldArrows(Controls);

impl HeldArrows {
    pub(super) fn follow(&mut self, controls: Controls, keyboard: &mut Keyboard) {
        let arrows =
            |it: Controls| [it.horizontal < 0, it.horizontal > 0, it.vertical < 0, it.vertical > 0];
        let changes = arrows(self.0).into_iter().zip(arrows(controls));
        for (key, (was, is)) in [Key::Left, Key::Right, Key::Up, Key::Down].into_iter().zip(changes)
        {
            if was || is {
                keyboard.set(key, is);
            }
        }
        controls.tap.into_iter().for_each(|key| tap(keyboard, key));
        self.0 = controls;
    }
}

pub(super) fn tap(keyboard: &mut Keyboard, key: Key) {
    keyboard.set(key, true);
    keyboard.set(key, false);
}

/// What a player sees of the hero, who is either the host's hero or the guest.
#[derive(Clone, Copy, Debug)]
pub(super) struct HeroState {
    pub(super) feet: Vec2,
    pub(super) velocity: Vec2,
    /// How far the host's hero runs in one step.
    pub(super) stride: f32,
    pub(super) on_ground: bool,
    pub(super) is_guest: bool,
    pub(super) is_climbing_or_floating: bool,
    /// Counts the times that the game has put the hero somewhere else.
    pub(super) warps: u32,
}

impl HeroState {
    /// `None` while no level is running.
    pub(super) fn of(world: &World) -> Option<Self> {
        let entity = world.entity(world.resource::<TheHero>().0);
        let (hero, body) = entity.get_components::<(&Hero, &Body)>().ok()?;
        let host = Self {
            feet: body.feet(),
            velocity: body.velocity,
            stride: RUN_SPEED * step_seconds(world),
            on_ground: body.on_ground,
            is_guest: world.contains_resource::<Guest>(),
            is_climbing_or_floating: hero.is_climbing,
            warps: hero.warps,
        };
        level_is_running(world).then(|| match Guest::in_place(world) {
            None => host,
            Some(guest) => Self {
                feet: guest.feet(),
                velocity: guest.velocity(),
                on_ground: guest.output().on_ground(),
                is_climbing_or_floating: guest.is_floating(),
                ..host
            },
        })
    }

    pub(super) fn cell(&self) -> Cell {
        Position::from_pixels(self.feet).cell
    }
}
