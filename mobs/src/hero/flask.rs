//! The healing flask.

use bevy_ecs::prelude::*;
use framelab_render_soft::Colour;
use framelab_sim::hook_point;
use glam::Vec2;

use crate::state::{Abilities, Body, Controller, Flask, HEALED_SHARE, Health, Particles, TheHero};

const GLINT: Colour = Colour::rgb(120, 255, 150);

hook_point! {
    /// Whether the hero can drink from his flask.
    HealFlaskIsEnabled = "HealFlask.isEnabled", is_enabled(()) -> bool,
    called by "the Controller process, HUD.postUpdate (icon, life bar) and Hero.fixedUpdate"
}

fn is_enabled(
    In(()): In<()>,
    hero: Res<TheHero>,
    flasks: Query<&Flask>,
    abilities: Res<Abilities>,
) -> bool {
    abilities.flask && flasks.get(hero.0).is_ok_and(|flask| flask.charges > 0)
}

/// Takes a press of the flask's key, and heals the hero if he is hurt and the flask is enabled.
pub(super) fn drink(
    In((hero, is_enabled)): In<(Entity, bool)>,
    mut heroes: Query<(&mut Flask, &mut Health, &Body)>,
    mut controller: ResMut<Controller>,
    mut particles: ResMut<Particles>,
) {
    if std::mem::take(&mut controller.intents.heal)
        && is_enabled
        && let Ok((mut flask, mut health, body)) = heroes.get_mut(hero)
        && health.life < health.full
    {
        flask.charges = flask.charges.saturating_sub(1);
        health.heal(HEALED_SHARE);
        particles.burst(body.feet() - Vec2::Y * 30.0, GLINT, 14);
    }
}
