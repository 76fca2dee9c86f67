//! Hidden triggers: loose flagstones with gold under them.

use bevy_ecs::prelude::*;
use framelab_render_soft::Colour;
use framelab_sim::{Area, hook_point};
use glam::Vec2;

use crate::new_entity::NewEntity;
use crate::state::{Body, CELL, Class, Figure, Particles, Progress, TheHero};

const PATCH: Vec2 = Vec2::new(0.5 * CELL, CELL);
const GOLD: u32 = 25;
const DUST: Colour = Colour::rgb(150, 136, 120);

/// An unseen patch of floor that notices the hero.
#[derive(Component, Debug, Default)]
pub struct HiddenTrigger {
    /// How often he has come onto it.
    pub visits: u32,
    is_occupied: bool,
}

pub(super) fn new(body: Body) -> NewEntity<impl Bundle> {
    NewEntity::new(Class::HiddenTrigger, (HiddenTrigger::default(), body, Figure::default()))
}

hook_point! {
    /// One fixed step of a hidden trigger: it raises dust under the hero, and gold the first time.
    HiddenTriggerFixedUpdate = "HiddenTrigger.fixedUpdate", fixed_update(Entity) -> (),
    called by "Level.update"
}

fn fixed_update(
    In(entity): In<Entity>,
    mut triggers: Query<(&mut HiddenTrigger, &Body)>,
    bodies: Query<&Body>,
    hero: Res<TheHero>,
    mut progress: ResMut<Progress>,
    mut particles: ResMut<Particles>,
) {
    let Ok((mut trigger, body)) = triggers.get_mut(entity) else { return };
    let patch = Area::around(body.feet(), PATCH);
    let is_occupied = bodies.get(hero.0).is_ok_and(|hero| patch.contains(hero.feet()));
    if is_occupied && !trigger.is_occupied {
        trigger.visits += 1;
        particles.burst(body.feet(), DUST, 4);
        if trigger.visits == 1 {
            progress.secrets += 1;
            progress.gold += GOLD;
        }
    }
    trigger.is_occupied = is_occupied;
}
