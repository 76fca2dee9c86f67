//! The healing flask.

use bevy_ecs::prelude::*;
use framelab_render_soft::Colour;
use framelab_sim::hook_point;
use glam::Vec2;

use crate::{Abilities, Body, Controller, Health, Particles, TheHero};

/// The share of his life that a drink gives back.
pub(crate) const HEALED_SHARE: f32 = 0.6;
const GLINT: Colour = Colour::rgb(120, 255, 150);

/// The hero's flask.
#[derive(Component, Debug)]
pub struct Flask {
    /// Drinks left.
    pub charges: u32,
}

impl Default for Flask {
    fn default() -> Self {
        Self { charges: 2 }
    }
}

hook_point! {
    /// Whether the hero can drink from his flask.
    HealFlaskIsEnabled = "HealFlask.isEnabled", is_enabled(()) -> bool,
    called by "the Controller process, HUD.postUpdate (icon, life bar) and Hero.fixedUpdate"
}

fn is_enabled(
    In(()): In<()>,
    hero: Res<TheHero>,
    flasks: Query<&Flask>,
    may: Res<Abilities>,
) -> bool {
    may.flask && flasks.get(hero.0).is_ok_and(|flask| flask.charges > 0)
}

pub(super) fn drink(world: &mut World, hero: Entity, is_enabled: bool) {
    if !std::mem::take(&mut world.resource_mut::<Controller>().intents.heal) || !is_enabled {
        return;
    }
    let Ok(mut hero) = world.get_entity_mut(hero) else { return };
    if let Ok((mut flask, mut health, body)) =
        hero.get_components_mut::<(&mut Flask, &mut Health, &Body)>()
        && health.life < health.full
    {
        flask.charges = flask.charges.saturating_sub(1);
        health.heal(HEALED_SHARE);
        let chest = body.feet() - Vec2::Y * 30.0;
        world.resource_mut::<Particles>().burst(chest, GLINT, 14);
    }
}
