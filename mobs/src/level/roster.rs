//! The level's entities, in spawn order.

use bevy_ecs::prelude::*;
use framelab_sim::Ledger;

use super::{LevelMeters, OnLevel, Presence};

/// Far above any scene, and few enough that a frame still ends. Those who spawn on request check it.
pub const MOST_ENTITIES: usize = 20_000;

/// Which `fixedUpdate` an entity has.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named as its hook point is")]
#[non_exhaustive]
pub enum Class {
    Hero,
    Mob,
    Shot,
    Loot,
    Door,
    Fixture,
    HiddenTrigger,
    Breakable,
}

/// The level's entities in spawn order. Loops that a mod can see follow it, and never a query's
/// order, which a mere marker component would change.
#[derive(Resource, Debug, Default)]
pub struct Roster {
    pub(super) members: Vec<(Entity, Class)>,
}

impl Roster {
    /// Every entity in the level with its class, oldest first.
    pub fn members(&self) -> &[(Entity, Class)] {
        &self.members
    }

    /// Every entity in the level, oldest first.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.members.iter().map(|&(entity, _)| entity)
    }
}

/// Spawns an entity of the level.
pub(crate) fn join(world: &mut World, class: Class, parts: impl Bundle) -> Entity {
    // A shot that froze off screen would hang there until the hero came back.
    let presence = Presence { always_updates: class == Class::Shot, in_game: true, frozen: true };
    let entity = world.spawn((parts, presence, class, OnLevel)).id();
    world.resource_mut::<Roster>().members.push((entity, class));
    let meter = world.resource::<LevelMeters>().spawn;
    world.resource_mut::<Ledger>().count(meter, 1);
    entity
}

pub(super) fn remove_the_departed(
    mut roster: ResMut<Roster>,
    presences: Query<&Presence>,
    mut commands: Commands,
) {
    roster.members.retain(|&(entity, class)| {
        // The game cannot go on without its hero, whatever a mod has done to him.
        let stays = class == Class::Hero || presences.get(entity).is_ok_and(|it| it.in_game);
        if !stays && let Ok(mut departed) = commands.get_entity(entity) {
            departed.despawn();
        }
        stays
    });
}
