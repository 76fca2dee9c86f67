//! Spawning an entity of the level, with its sprites.

use bevy_ecs::prelude::*;
use framelab_sim::Ledger;

use crate::look::NewSprite;
use crate::state::{Class, LevelMeters, OnLevel, Presence, Roster};

/// An entity that is yet to be spawned. A system queues it as a command.
pub(crate) struct NewEntity<B> {
    class: Class,
    components: B,
    sprites: Vec<NewSprite>,
}

impl<B: Bundle> NewEntity<B> {
    pub(crate) fn new(class: Class, components: B) -> Self {
        Self { class, components, sprites: Vec::new() }
    }

    pub(crate) fn with(mut self, sprite: NewSprite) -> Self {
        self.sprites.push(sprite);
        self
    }

    /// Spawns the entity, puts it last in the roster, and charges the ledger for it.
    pub(crate) fn spawn(self, world: &mut World) -> Entity {
        let Self { class, components, sprites } = self;
        // A shot that froze off screen would hang there until the hero came back.
        let presence =
            Presence { always_updates: class == Class::Shot, in_game: true, frozen: true };
        let entity = world.spawn((components, presence, class, OnLevel)).id();
        world.resource_mut::<Roster>().members.push((entity, class));
        let meter = world.resource::<LevelMeters>().spawn;
        world.resource_mut::<Ledger>().count(meter, 1);
        sprites.into_iter().for_each(|sprite| sprite.add_to(world, entity));
        entity
    }
}

impl<B: Bundle> Command for NewEntity<B> {
    type Out = ();

    fn apply(self, world: &mut World) {
        self.spawn(world);
    }
}
