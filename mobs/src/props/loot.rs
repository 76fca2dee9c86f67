//! Loot, which falls out of things and is picked up by touch.

use bevy_ecs::prelude::*;
use framelab_sim::{Hook, Seed, Stream, hook_point};
use glam::Vec2;
use rand::RngExt;

use crate::body::Shape;
use crate::level::{Class, join};
use crate::look::{Pose, dress, layers};
use crate::points::EntityFixedUpdate;
use crate::{Body, Health, Hurtbox, Position, Presence, Progress, TheHero};

const GOLD_PER_PILE: u32 = 10;
const FOOD_HEALS: f32 = 0.25;
/// Loot is picked up from this far outside the hero's hurtbox.
const PICK_UP_MARGIN: Vec2 = Vec2::new(10.0, 14.0);

#[derive(Component, Clone, Copy, Debug)]
pub(super) enum Loot {
    Gold,
    Cell,
    Food,
}

/// How many of each loot something leaves behind.
#[derive(Component, Clone, Copy, Debug, Default)]
pub(crate) struct Drops {
    pub(crate) gold: u32,
    pub(crate) cells: u32,
    pub(crate) food: u32,
}

#[derive(Resource)]
pub(super) struct Scatter(Stream);

impl FromWorld for Scatter {
    fn from_world(world: &mut World) -> Self {
        Self(world.resource::<Seed>().stream("loot"))
    }
}

pub(crate) fn scatter_loot(world: &mut World, drops: Drops, from: Position) {
    let counts = [(Loot::Gold, drops.gold), (Loot::Cell, drops.cells), (Loot::Food, drops.food)];
    for (loot, count) in counts {
        for _ in 0..count {
            let stream = &mut world.resource_mut::<Scatter>().0;
            let mut body = Body::new(from, Shape::SMALL);
            body.velocity.x = stream.random_range(-90.0..90.0);
            body.velocity.y = stream.random_range(-480.0..-300.0);
            spawn(world, body, loot);
        }
    }
}

pub(super) fn spawn(world: &mut World, body: Body, loot: Loot) -> Entity {
    let clip = match loot {
        Loot::Gold => "prop.gold",
        Loot::Cell => "prop.cell",
        Loot::Food => "prop.food",
    };
    let entity = join(world, Class::Loot, (loot, body));
    dress(world, entity, layers::SHOTS, &[(Pose::Idle, clip)]);
    entity
}

hook_point! {
    /// One fixed step of a piece of loot, which the hero picks up once it has landed.
    LootFixedUpdate = "Loot.fixedUpdate", fixed_update(Entity) -> (), called by "Level.update"
}

fn fixed_update(In(entity): In<Entity>, world: &mut World, mut physics: Hook<EntityFixedUpdate>) {
    physics.call(world, entity);
    let Some(mut body) = world.get_mut::<Body>(entity).filter(|body| body.on_ground) else {
        return;
    };
    body.velocity.x = 0.0;
    let (at, hero) = (body.feet(), world.resource::<TheHero>().0);
    let grasp = world.get::<Hurtbox>(hero).zip(world.get::<Body>(hero));
    if grasp.is_some_and(|(hurtbox, body)| hurtbox.area(body).grown(PICK_UP_MARGIN).contains(at)) {
        pick_up(world, entity, hero);
    }
}

fn pick_up(world: &mut World, entity: Entity, hero: Entity) {
    match world.get::<Loot>(entity) {
        Some(Loot::Gold) => world.resource_mut::<Progress>().gold += GOLD_PER_PILE,
        Some(Loot::Cell) => world.resource_mut::<Progress>().cells += 1,
        Some(Loot::Food) => {
            if let Some(mut health) = world.get_mut::<Health>(hero) {
                health.heal(FOOD_HEALS);
            }
        }
        None => return,
    }
    if let Some(mut presence) = world.get_mut::<Presence>(entity) {
        presence.in_game = false;
    }
}
