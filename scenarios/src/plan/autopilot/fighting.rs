//! What the autopilot does about enemies in its way.

use bevy_ecs::prelude::*;
use framelab_mobs::{Body, CELL, Health, Mob, Roster, TheHero};
use framelab_sim::{FrameTime, Key, Nanos};

use super::{Seen, Wish};

const SWORD_RANGE: f32 = 2.2 * CELL;
const BLOW_PERIOD: Nanos = Nanos::from_millis(330);
/// He strikes this often, and then runs on for as long, so that a shield cannot hold him for good.
const BLOWS_BEFORE_RUNNING: u32 = 5;
const DRINKS_BELOW: f32 = 0.35;

#[derive(Default)]
pub(super) struct Fighter {
    next_blow: Nanos,
    blows: u32,
}

impl Fighter {
    /// `wish`, with a blow or a drink in it where one is called for.
    pub(super) fn amend(&mut self, wish: Wish, can_stop: bool, hero: &Seen, world: &World) -> Wish {
        // The guest's attack key would let his air out.
        if hero.is_aloft || wish.tap.is_some() {
            return wish;
        }
        let entity = world.entity(world.resource::<TheHero>().0);
        let Ok((body, health)) = entity.get_components::<(&Body, &Health)>() else { return wish };
        let drink = (health.life < health.full * DRINKS_BELOW).then_some(Key::F);
        let wish = Wish { tap: drink, ..wish };
        if !is_enemy_ahead(body, world) {
            self.blows = 0;
            return wish;
        }
        let now = world.resource::<FrameTime>().now();
        let stands = can_stop && (self.blows / BLOWS_BEFORE_RUNNING).is_multiple_of(2);
        let wish = Wish { across: if stands { 0 } else { wish.across }, ..wish };
        if now < self.next_blow {
            return wish;
        }
        (self.next_blow, self.blows) = (now + BLOW_PERIOD, self.blows + 1);
        Wish { tap: Some(Key::X), ..wish }
    }
}

fn is_enemy_ahead(hero: &Body, world: &World) -> bool {
    let mobs = world.resource::<Roster>().entities().filter(|&it| world.get::<Mob>(it).is_some());
    mobs.filter_map(|mob| world.get::<Body>(mob)).any(|mob| {
        let offset = mob.feet() - hero.feet();
        (0.0..SWORD_RANGE).contains(&(offset.x * hero.facing)) && offset.y.abs() < 1.5 * CELL
    })
}
