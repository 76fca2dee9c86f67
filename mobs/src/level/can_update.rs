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
        self.0.get(world, entity).is_some_and(is_awake)
    }
}

fn is_awake(presence: &Presence) -> bool {
    presence.in_game && (presence.always_updates || !presence.frozen)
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
        self.0.call(world, mob) || self.1.get(world, mob).is_some_and(is_chasing)
    }
}

fn is_chasing(mob: &Mob) -> bool {
    mob.target.is_some()
}

/// A loop over the roster that calls `canUpdate` for each entity.
#[derive(SystemParam)]
pub(super) struct UpdateLoop<'s> {
    entity: Hook<'s, EntityCanUpdate>,
    mob: Hook<'s, MobCanUpdate>,
    states: Local<'s, Lookup<(&'static Presence, Option<&'static Mob>)>>,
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
        let mut next = self.skip_sleepers(world, 0);
        while let Some(&(entity, class)) = self.members.get(next) {
            let can_update = match class {
                Class::Mob => self.mob.call(world, entity),
                _ => self.entity.call(world, entity),
            };
            if can_update {
                update(world, entity, class);
            }
            next = self.skip_sleepers(world, next + 1);
        }
    }

    /// Most of a level is asleep. Unless a mod has hooked their calls, this only counts those of the
    /// sleepers from `first` on. It gives the place after them.
    fn skip_sleepers(&mut self, world: &World, first: usize) -> usize {
        if self.entity.has_detour() || self.mob.has_detour() {
            return first;
        }
        let (states, mut sleepers, mut mobs) = (self.states.query(world), 0, 0);
        for &(entity, class) in &self.members[first..] {
            let Ok((presence, mob)) = states.get(entity) else { break };
            if is_awake(presence) || mob.is_some_and(is_chasing) {
                break;
            }
            (sleepers, mobs) = (sleepers + 1, mobs + u64::from(class == Class::Mob));
        }
        self.entity.count_calls(sleepers as u64);
        self.mob.count_calls(mobs);
        first + sleepers
    }
}
