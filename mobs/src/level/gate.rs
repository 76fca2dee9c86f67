//! `canUpdate`: the question asked of every entity in the level, before each thing it might do.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use framelab_sim::{CallSite, Hook, PointBody, hook_point};

use super::{Class, Roster};
use crate::Mob;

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

hook_point! {
    /// Whether an entity is updated: it always is, or it is in the game and near the screen.
    EntityCanUpdate = "Entity.canUpdate", (Entity) -> bool, run by AnyEntity,
    called by "the Level process, for every entity before each of its four updates; Mob.canUpdate"
}

#[derive(FromWorld)]
pub struct AnyEntity(QueryState<&'static Presence>);

impl PointBody<EntityCanUpdate> for AnyEntity {
    #[inline]
    fn run(&mut self, world: &mut World, entity: Entity) -> bool {
        self.0.get(world, entity).is_ok_and(|it| it.in_game && (it.always_updates || !it.frozen))
    }
}

hook_point! {
    /// Whether a mob is updated: as any entity is, and also while it has a target.
    MobCanUpdate = "Mob.canUpdate", (Entity) -> bool, run by AnyMob,
    called by "the Level process, for every mob before each of its four updates"
}

#[derive(FromWorld)]
pub struct AnyMob(CallSite<EntityCanUpdate>, QueryState<&'static Mob>);

impl PointBody<MobCanUpdate> for AnyMob {
    #[inline]
    fn run(&mut self, world: &mut World, mob: Entity) -> bool {
        self.0.call(world, mob) || self.1.get(world, mob).is_ok_and(|mob| mob.target.is_some())
    }
}

/// Walks the roster, asking each entity whether it can update.
#[derive(SystemParam)]
pub(super) struct Gate<'s> {
    entity: Hook<'s, EntityCanUpdate>,
    mob: Hook<'s, MobCanUpdate>,
    /// The roster as the walk began, since an update may spawn things.
    members: Local<'s, Vec<(Entity, Class)>>,
}

impl Gate<'_> {
    pub(super) fn for_each_that_can_update(
        &mut self,
        world: &mut World,
        mut update: impl FnMut(&mut World, Entity, Class),
    ) {
        self.members.clone_from(&world.resource::<Roster>().members);
        for &(entity, class) in &*self.members {
            let can_update = match class {
                Class::Mob => self.mob.call(world, entity),
                _ => self.entity.call(world, entity),
            };
            if can_update {
                update(world, entity, class);
            }
        }
    }
}
