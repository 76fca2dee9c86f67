//! A player who runs to and fro.

use bevy_ecs::prelude::*;
use framelab_levelgen::Tile;
use framelab_mobs::{Body, CELL, Terrain, TheHero};
use framelab_sim::{Key, Keyboard};

/// He watches the hero and not the clock, so a stroll stays in its place on any level and at any
/// frame rate.
pub(super) struct Stroll {
    centre: f32,
    reach: f32,
    /// 1 for right, and -1 for left.
    heading: i32,
}

fn hero(world: &World) -> Option<&Body> {
    world.get(world.resource::<TheHero>().0)
}

impl Stroll {
    pub(super) fn start(world: &World, cells: u16) -> Option<Self> {
        Some(Self { centre: hero(world)?.feet().x, reach: f32::from(cells) * CELL, heading: 1 })
    }

    pub(super) fn steer(&mut self, world: &mut World) {
        let Some(body) = hero(world) else { return };
        let is_far = (body.feet().x - self.centre) * self.heading as f32 >= self.reach;
        let ahead = body.position.cell.offset(self.heading, 0);
        if is_far || world.resource::<Terrain>().tiles.get(ahead) == Tile::Solid {
            self.heading = -self.heading;
        }
        hold_arrow(&mut world.resource_mut(), self.heading);
    }

    pub(super) fn stop(self, keyboard: &mut Keyboard) {
        hold_arrow(keyboard, 0);
    }
}

fn hold_arrow(keyboard: &mut Keyboard, heading: i32) {
    keyboard.set(Key::Left, heading < 0);
    keyboard.set(Key::Right, heading > 0);
}
