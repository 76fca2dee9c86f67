//! `canUpdate`, which is called for every entity in the level before each of its updates.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use framelab_sim::{CallSite, Hook, Lookup, PointBody, hook_point};

use crate::state::{Class, Mob, Presence, Roster};

hook_point! {
    /// Whether an entity is updated: it always is, or it is in the game and near the screen.
    EntityCanUpdate = "Entity.canUpdate", (Entity) -> bool, run by AnyEntity,
    called by "the Level process, for every entity before each of its four updates; Mob.canUpdate"
}

#[derive(FromWorld)]
pub struct AnyEntity(Lookup<&'static Presence>);

impl PointBody<EntityCanUpdate> for AnyEntity {
    #[inline(always)]
    fn run(&mut self, world: &mut World, entity: Entity) -> bool {
        self.0.get(world, entity).is_some_and(|it| it.in_game && (it.always_updates || !it.frozen))
    }
}

hook_point! {
    /// Whether a mob is updated: as any entity is, and also while it has a target.
    MobCanUpdate = "Mob.canUpdate", (Entity) -> bool, run by AnyMob,
    called by "the Level process, for every mob before each of its four updates"
}

#[derive(FromWorld)]
pub struct AnyMob(CallSite<EntityCanUpdate>, Lookup<&'static Mob>);

impl PointBody<MobCanUpdate> for AnyMob {
    #[inline(always)]
    fn run(&mut self, world: &mut World, mob: Entity) -> bool {
        self.0.call(world, mob) || self.1.get(world, mob).is_some_and(|mob| mob.target.is_some())
    }
}

/// A loop over the roster that calls `canUpdate` for each entity.
#[derive(SystemParam)]
pub(super) struct UpdateLoop<'s> {
    entity: Hook<'s, EntityCanUpdate>,
    mob: Hook<'s, MobCanUpdate>,
    /// A copy of the roster from the start of the loop, since an update may spawn entities.
    members: Local<'s, Vec<(Entity, Class)>>,
}

impl UpdateLoop<'_> {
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
