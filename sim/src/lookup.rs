//! Reading one entity's components from code that holds the whole world.

use bevy_ecs::archetype::ArchetypeGeneration;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{ROQueryItem, ReadOnlyQueryData};

/// A query for single entities. `QueryState::get` spends longer on looking for new archetypes than on
/// the entity, and `World::get` on finding the component's id.
pub struct Lookup<D: ReadOnlyQueryData + 'static> {
    query: QueryState<D>,
    archetypes: ArchetypeGeneration,
}

impl<D: ReadOnlyQueryData> FromWorld for Lookup<D> {
    fn from_world(world: &mut World) -> Self {
        Self { query: world.query(), archetypes: world.archetypes().generation() }
    }
}

impl<D: ReadOnlyQueryData> Lookup<D> {
    /// The components of `entity`, if it exists and has them.
    #[inline(always)]
    pub fn get<'w>(&mut self, world: &'w World, entity: Entity) -> Option<ROQueryItem<'w, '_, D>> {
        if self.archetypes != world.archetypes().generation() {
            self.catch_up(world);
        }
        self.query.get_manual(world, entity).ok()
    }

    #[cold]
    fn catch_up(&mut self, world: &World) {
        self.query.update_archetypes(world);
        self.archetypes = world.archetypes().generation();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_an_entity_of_an_archetype_that_is_newer_than_itself() {
        let mut world = World::new();
        let (mut names, nameless) = (Lookup::<&Name>::from_world(&mut world), world.spawn(()).id());
        let named = world.spawn((Name::new("new"), ChildOf(nameless))).id();
        assert_eq!(names.get(&world, named).map(Name::as_str), Some("new"));
        assert!(names.get(&world, nameless).is_none());
    }
}
