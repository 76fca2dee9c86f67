//! The level's entities, in spawn order, and whether each takes part in the game.

use bevy_ecs::prelude::*;

/// The limit on a level's entities, which code that spawns on a user's request must check. It is
/// far above any scene, and low enough that a frame still ends.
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

/// Whether an entity takes part in the game.
#[derive(Component, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Presence {
    /// It is updated wherever it is.
    pub always_updates: bool,
    /// Once this is false, the entity is removed at the end of the level's frame.
    pub in_game: bool,
    /// It is far from the screen.
    pub frozen: bool,
}

/// The level's entities in spawn order. Loops that a mod can see follow it, and never a query's
/// order, which adding a marker component would change.
#[derive(Resource, Debug, Default)]
pub struct Roster {
    pub(crate) members: Vec<(Entity, Class)>,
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
