//! What the autopilot does about enemies in its way.

use bevy_ecs::prelude::*;
use framelab_mobs::{Body, CELL, Health, Mob, Roster, TheHero};
use framelab_sim::{FrameTime, Key, Nanos};

use super::{Controls, HeroState};

const SWORD_RANGE: f32 = 2.2 * CELL;
const BLOW_PERIOD: Nanos = Nanos::from_millis(330);
/// The hero stands for this many blows and then runs for as many, so a shield cannot stop him for good.
const BLOWS_BEFORE_RUNNING: u32 = 5;
/// A share of full life.
const DRINKS_BELOW: f32 = 0.35;

#[derive(Default)]
pub(super) struct Fighter {
    next_blow: Nanos,
    blows: u32,
}

impl Fighter {
    /// `controls`, with a blow or a drink added if one is needed.
    pub(super) fn amend(
        &mut self,
        controls: Controls,
        can_stop: bool,
        hero: &HeroState,
        world: &World,
    ) -> Controls {
        // The guest's attack key would end his floating.
        if hero.is_climbing_or_floating || controls.tap.is_some() {
            return controls;
        }
        let entity = world.entity(world.resource::<TheHero>().0);
        let Ok((body, health)) = entity.get_components::<(&Body, &Health)>() else {
            return controls;
        };
        let drink = (health.life < health.full * DRINKS_BELOW).then_some(Key::F);
        let controls = Controls { tap: drink, ..controls };
        if !is_enemy_ahead(body, world) {
            self.blows = 0;
            return controls;
        }
        let now = world.resource::<FrameTime>().now();
        let stands = can_stop && (self.blows / BLOWS_BEFORE_RUNNING).is_multiple_of(2);
        let controls =
            Controls { horizontal: if stands { 0 } else { controls.horizontal }, ..controls };
        if now < self.next_blow {
            return controls;
        }
        (self.next_blow, self.blows) = (now + BLOW_PERIOD, self.blows + 1);
        Controls { tap: Some(Key::X), ..controls }
    }
}

fn is_enemy_ahead(hero: &Body, world: &World) -> bool {
    let mobs = world.resource::<Roster>().entities().filter(|&it| world.get::<Mob>(it).is_some());
    mobs.filter_map(|mob| world.get::<Body>(mob)).any(|mob| {
        let offset = mob.feet() - hero.feet();
        (0.0..SWORD_RANGE).contains(&(offset.x * hero.facing)) && offset.y.abs() < 1.5 * CELL
    })
}
