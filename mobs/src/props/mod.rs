//! Everything in a level that is not a creature, and spawning from the spawn list.

mod door;
mod fixture;
mod loot;
mod trigger;

use bevy_app::App;
use bevy_ecs::prelude::*;
use framelab_levelgen::{Spawn, SpawnKind};
use framelab_sim::UnknownName;
use glam::Vec2;

pub(crate) use door::Locks;
pub use door::{Door, DoorFixedUpdate};
use fixture::Fixture;
pub use fixture::FixtureFixedUpdate;
pub use loot::LootFixedUpdate;
pub(crate) use loot::{Drops, scatter_loot};
pub use trigger::{HiddenTrigger, HiddenTriggerFixedUpdate};

use crate::body::Shape;
use crate::level::{Class, join};
use crate::look::{Pose, dress, layers};
use crate::{Body, Enemy, Health, Hurtbox, Position, Team, spawn_enemy};

/// Creates the entity for one line of a level's spawn list.
pub fn spawn(world: &mut World, spawn: &Spawn) -> Result<Entity, UnknownName> {
    let position = Position::standing_in(spawn.cell);
    let body = Body::new(position, Shape::SMALL);
    Ok(match spawn.kind {
        SpawnKind::Enemy { ref kind, elite, guards } => {
            let enemy = Enemy { kind, is_elite: elite, guards, ..Enemy::default() };
            spawn_enemy(world, enemy, position)?
        }
        SpawnKind::Door(lock) => door::spawn(world, body, lock),
        SpawnKind::Switch(lock) => fixture::spawn(world, body, Fixture::Switch(lock)),
        SpawnKind::Teleport => fixture::spawn(world, body, Fixture::Teleport),
        SpawnKind::Lore => fixture::spawn(world, body, Fixture::Lore),
        SpawnKind::Merchant => fixture::spawn(world, body, Fixture::Merchant),
        SpawnKind::Chest => fixture::spawn(world, body, Fixture::Chest),
        SpawnKind::Exit => fixture::spawn(world, body, Fixture::Exit),
        SpawnKind::HiddenTrigger => trigger::spawn(world, body),
        SpawnKind::Loot => loot::spawn(world, body, loot::Loot::Gold),
        SpawnKind::Breakable => spawn_breakable(world, body),
    })
}

fn spawn_breakable(world: &mut World, body: Body) -> Entity {
    let clip = if body.position.cell.x % 2 == 0 { "prop.crate" } else { "prop.urn" };
    let hurtbox = Hurtbox { top: 22.0, size: Vec2::splat(22.0) };
    let drops = Drops { gold: 1, ..Drops::default() };
    let entity =
        join(world, Class::Breakable, (body, Health::new(1.0), hurtbox, Team::Level, drops));
    dress(world, entity, layers::PROPS, &[(Pose::Idle, clip)]);
    entity
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Locks>().init_resource::<loot::Scatter>();
}
