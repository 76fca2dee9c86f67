//! Putting enemies in front of the hero.

use bevy_ecs::prelude::*;
use framelab_levelgen::nav::is_standing;
use framelab_levelgen::{Cell, Tile};
use framelab_mobs::{
    Body, CELL, Enemy, MOST_ENTITIES, Position, Presence, Roster, Terrain, TheHero,
    level_is_running, spawn_enemy,
};
use framelab_sim::Notices;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::read::Bounded;

pub(crate) const MOST_SPAWNED: u64 = 10_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Spawn")]
pub(super) struct Spawn {
    pub(super) kind: String,
    #[serde(default = "one")]
    pub(super) count: Bounded<1, MOST_SPAWNED, true>,
    /// In pixels, on the side that the hero faces.
    #[serde(default)]
    ahead: Bounded<0, 10_000>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    life: Option<Bounded<1, 1_000_000>>,
    #[serde(default)]
    elite: bool,
    #[serde(default)]
    mind_locked: bool,
    /// Spreads them evenly over every floor of the level, instead of ahead of the hero.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    scattered: bool,
    /// Updates them even when they are far from the screen.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    awake: bool,
}

fn one() -> Bounded<1, MOST_SPAWNED, true> {
    Bounded(1.0)
}

impl Spawn {
    pub(super) fn carry_out(&self, world: &mut World) {
        let count = self.count.whole() as usize;
        let is_full = world.resource::<Roster>().entities().count() + count > MOST_ENTITIES;
        let Some(position) = self.place(world).filter(|_| level_is_running(world) && !is_full)
        else {
            let warning = format!(
                "the plan spawned nothing: there was no level, or it would have held over \
                 {MOST_ENTITIES} entities"
            );
            return world.resource_mut::<Notices>().warn(warning);
        };
        let enemy = Enemy {
            kind: &self.kind,
            is_elite: self.elite,
            life: self.life.map(|life| life.0 as f32),
            is_mind_locked: self.mind_locked,
            guards: None,
        };
        let floors = if self.scattered { floors(world) } else { Vec::new() };
        for index in 0..count {
            // In 256ths of a cell, along all floors laid end to end.
            let along = index * floors.len() * 256 / count;
            let on_floor = floors.get(along / 256).map(|&cell| Position {
                cell,
                ratio: Vec2::new(0.3 + 0.4 * (along % 256) as f32 / 256.0, 1.0),
            });
            match spawn_enemy(world, enemy, on_floor.unwrap_or(position)) {
                Ok(mob) => {
                    if let Some(mut presence) = world.get_mut::<Presence>(mob) {
                        presence.always_updates = self.awake;
                    }
                }
                Err(unknown) => world.resource_mut::<Notices>().warn(unknown.to_string()),
            }
        }
    }

    /// The position as far ahead of the hero as asked, or as a wall allows.
    fn place(&self, world: &World) -> Option<Position> {
        let hero = world.get::<Body>(world.resource::<TheHero>().0)?;
        let tiles = &world.resource::<Terrain>().tiles;
        let at = |pixels: u64| {
            Position::from_pixels(hero.feet() + Vec2::X * hero.facing * pixels as f32)
        };
        let has_room = |pixels: &u64| {
            let cell = at(pixels + CELL as u64 / 3).cell;
            let rows = if at(0).ratio.y == 1.0 { 0..2 } else { 0..3 };
            rows.into_iter().all(|row| tiles.get(cell.offset(0, -row)) != Tile::Solid)
        };
        Some(at((0..=self.ahead.whole()).take_while(has_room).last().unwrap_or_default()))
    }
}

fn floors(world: &World) -> Vec<Cell> {
    let tiles = &world.resource::<Terrain>().tiles;
    let cells = (0..tiles.height()).flat_map(|y| (0..tiles.width()).map(move |x| Cell::new(x, y)));
    cells.filter(|&cell| is_standing(tiles, cell)).collect()
}
