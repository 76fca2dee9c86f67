//! A player who runs to and fro.

use bevy_ecs::prelude::*;
use framelab_levelgen::Tile;
use framelab_mobs::{CELL, Terrain};

use super::pilot::{Controls, HeroState, Pilot};

/// This pilot watches the hero and not the clock, so a stroll stays in its place on any level and at any
/// frame rate.
pub(super) struct Stroll {
    /// In pixels, each way from the centre.
    reach: f32,
    /// The hero's x when the stroll began or after his last warp, and his count of warps then.
    centre: Option<(f32, u32)>,
    /// 1 for right, and -1 for left.
    heading: i32,
}

impl Stroll {
    pub(super) fn new(cells: u16) -> Self {
        Self { reach: f32::from(cells) * CELL, centre: None, heading: 1 }
    }
}

impl Pilot for Stroll {
    fn steer(&mut self, world: &World) -> Controls {
        let Some(hero) = HeroState::of(world) else { return Controls::default() };
        self.centre.take_if(|&mut (_, warps)| warps != hero.warps);
        let (centre, _) = *self.centre.get_or_insert((hero.feet.x, hero.warps));
        let is_far = (hero.feet.x - centre) * self.heading as f32 >= self.reach;
        let ahead = hero.cell().offset(self.heading, 0);
        if is_far || world.resource::<Terrain>().tiles.get(ahead) == Tile::Solid {
            self.heading = -self.heading;
        }
        Controls { horizontal: self.heading, ..Controls::default() }
    }
}
