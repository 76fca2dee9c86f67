//! Loot, which enemies, breakables and chests drop, and which the hero picks up by touch.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use framelab_sim::{Hook, Stream, hook_point};
use glam::Vec2;
use rand::RngExt;

use crate::look::NewSprite;
use crate::new_entity::NewEntity;
use crate::points::EntityFixedUpdate;
use crate::run_now;
use crate::state::{
    Body, Class, Drops, Health, Hurtbox, Pose, Position, Presence, Progress, Shape, TheHero, layers,
};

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

/// The random numbers that decide how loot flies.
#[derive(Resource)]
pub(crate) struct LootRandom(pub(super) Stream);

#[derive(SystemParam)]
pub(crate) struct LootSpawner<'w, 's> {
    random: ResMut<'w, LootRandom>,
    commands: Commands<'w, 's>,
}

impl LootSpawner<'_, '_> {
    /// Throws `drops` into the air at `from`.
    pub(crate) fn scatter(&mut self, drops: Drops, from: Position) {
        let counts =
            [(Loot::Gold, drops.gold), (Loot::Cell, drops.cells), (Loot::Food, drops.food)];
        for (loot, count) in counts {
            for _ in 0..count {
                let mut body = Body::new(from, Shape::SMALL);
                body.velocity.x = self.random.0.random_range(-90.0..90.0);
                body.velocity.y = self.random.0.random_range(-480.0..-300.0);
                self.commands.queue(new(body, loot));
            }
        }
    }
}

pub(super) fn new(body: Body, loot: Loot) -> NewEntity<impl Bundle> {
    let clip = match loot {
        Loot::Gold => "prop.gold",
        Loot::Cell => "prop.cell",
        Loot::Food => "prop.food",
    };
    NewEntity::new(Class::Loot, (loot, body))
        .with(NewSprite::new(layers::SHOTS, [(Pose::Idle, clip)]))
}

hook_point! {
    /// One fixed step of a piece of loot, which the hero picks up once it has landed.
    LootFixedUpdate = "Loot.fixedUpdate", fixed_update(Entity) -> (), called by "Level.update"
}

fn fixed_update(In(entity): In<Entity>, world: &mut World, mut physics: Hook<EntityFixedUpdate>) {
    physics.call(world, entity);
    run_now(world, land_and_pick_up, entity);
}

fn land_and_pick_up(
    In(entity): In<Entity>,
    mut bodies: Query<&mut Body>,
    mut pieces: Query<(&Loot, &mut Presence)>,
    mut heroes: Query<(&Hurtbox, &mut Health)>,
    hero: Res<TheHero>,
    mut progress: ResMut<Progress>,
) {
    let Some(mut body) = bodies.get_mut(entity).ok().filter(|body| body.on_ground) else { return };
    body.velocity.x = 0.0;
    let at = body.feet();
    if let Ok((hurtbox, mut health)) = heroes.get_mut(hero.0)
        && bodies
            .get(hero.0)
            .is_ok_and(|body| hurtbox.area(body).grown(PICK_UP_MARGIN).contains(at))
        && let Ok((loot, mut presence)) = pieces.get_mut(entity)
    {
        match loot {
            Loot::Gold => progress.gold += GOLD_PER_PILE,
            Loot::Cell => progress.cells += 1,
            Loot::Food => health.heal(FOOD_HEALS),
        }
        presence.in_game = false;
    }
}
