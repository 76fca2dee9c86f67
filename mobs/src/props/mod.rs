//! Props (doors, fixtures, loot, breakables and hidden triggers), and spawning from the spawn list.

mod door;
mod fixture;
mod loot;
mod trigger;

use bevy_app::App;
use bevy_ecs::prelude::*;
use fixture::Fixture;
use framelab_levelgen::{Spawn, SpawnKind};
use framelab_sim::{Seed, UnknownName};
use glam::Vec2;

pub use door::{Door, DoorFixedUpdate};
pub use fixture::FixtureFixedUpdate;
pub use loot::LootFixedUpdate;
pub(crate) use loot::LootSpawner;
pub use trigger::{HiddenTrigger, HiddenTriggerFixedUpdate};

use crate::enemy::{Enemy, spawn_enemy};
use crate::look::NewSprite;
use crate::new_entity::NewEntity;
use crate::state::{
    Body, Class, Drops, Health, Hurtbox, Locks, Pose, Position, Shape, Team, layers,
};

/// Creates the entity for one line of a level's spawn list.
pub fn spawn(world: &mut World, spawn: &Spawn) -> Result<Entity, UnknownName> {
    let position = Position::standing_in(spawn.cell);
    let body = Body::new(position, Shape::SMALL);
    Ok(match spawn.kind {
        SpawnKind::Enemy { ref kind, elite, guards } => {
            let enemy = Enemy { kind, is_elite: elite, guards, ..Enemy::default() };
            spawn_enemy(world, enemy, position)?
        }
        SpawnKind::Door(lock) => door::new(body, lock, &mut world.resource_mut()).spawn(world),
        SpawnKind::Switch(lock) => fixture::new(body, Fixture::Switch(lock)).spawn(world),
        SpawnKind::Teleport => fixture::new(body, Fixture::Teleport).spawn(world),
        SpawnKind::Lore => fixture::new(body, Fixture::Lore).spawn(world),
        SpawnKind::Merchant => fixture::new(body, Fixture::Merchant).spawn(world),
        SpawnKind::Chest => fixture::new(body, Fixture::Chest).spawn(world),
        SpawnKind::Exit => fixture::new(body, Fixture::Exit).spawn(world),
        SpawnKind::HiddenTrigger => trigger::new(body).spawn(world),
        SpawnKind::Loot => loot::new(body, loot::Loot::Gold).spawn(world),
        SpawnKind::Breakable => new_breakable(body).spawn(world),
    })
}

fn new_breakable(body: Body) -> NewEntity<impl Bundle> {
    let clip = if body.position.cell.x % 2 == 0 { "prop.crate" } else { "prop.urn" };
    let hurtbox = Hurtbox { top: 22.0, size: Vec2::splat(22.0) };
    let drops = Drops { gold: 1, ..Drops::default() };
    NewEntity::new(Class::Breakable, (body, Health::new(1.0), hurtbox, Team::Level, drops))
        .with(NewSprite::new(layers::PROPS, [(Pose::Idle, clip)]))
}

pub(crate) fn plugin(app: &mut App) {
    let random = loot::LootRandom(app.world().resource::<Seed>().stream("loot"));
    app.init_resource::<Locks>().insert_resource(random);
}
