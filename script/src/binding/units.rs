//! Units: weak ids for the game's entities.

use std::ffi::c_int;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use framelab_mobs::Presence;
use slotmap::{DefaultKey, Key, KeyData, SlotMap};

use super::{Argument, Object, Returned, Tag};
use crate::script::Script;
use crate::vm::{Error, Stack};

const DEAD: &str = "is a dead unit; ask Unit.is_alive first";

/// The entities that a mod has been given. It has its own ids for them, because Bevy's differ from build
/// to build, and would change the order of `pairs`.
#[derive(Default)]
pub(crate) struct Units {
    entities: SlotMap<DefaultKey, Entity>,
    keys: EntityHashMap<DefaultKey>,
    count_after_sweep: usize,
    /// The result of the last search, until it is copied to a table.
    pub(crate) found: Vec<Entity>,
}

impl Units {
    pub(crate) fn id_of(&mut self, entity: Entity) -> u64 {
        self.keys.entry(entity).or_insert_with(|| self.entities.insert(entity)).data().as_ffi()
    }

    /// Sweeps only when the number of ids has doubled, so that the mean cost of a frame is tiny.
    pub(crate) fn forget_dead(&mut self, world: &World) {
        if self.entities.len() >= (2 * self.count_after_sweep).max(256) {
            self.entities.retain(|_, entity| world.get_entity(*entity).is_ok());
            self.keys.retain(|_, key| self.entities.contains_key(*key));
            self.count_after_sweep = self.entities.len();
        }
    }
}

/// A unit that is alive.
#[derive(Clone, Copy)]
pub(crate) struct Unit(pub(crate) Entity);

/// A unit that may have died.
#[derive(Clone, Copy)]
pub(crate) struct AnyUnit {
    pub(crate) id: u64,
    entity: Option<Entity>,
}

impl AnyUnit {
    #[inline]
    pub(crate) fn with_id(script: &Script, id: u64) -> Self {
        let entity = script.units.borrow().entities.get(KeyData::from_ffi(id).into()).copied();
        Self { id, entity }
    }

    /// Its entity, even a dead one, unless the id has been swept.
    pub(crate) fn known(self) -> Result<Entity, String> {
        self.entity.ok_or_else(|| DEAD.to_owned())
    }

    pub(crate) fn alive(self, world: &World) -> Option<Unit> {
        let entity = world.get_entity(self.entity?).ok()?;
        entity.get::<Presence>().is_none_or(|it| it.in_game).then_some(Unit(entity.id()))
    }
}

impl<'a> Argument<'a> for AnyUnit {
    fn read(stack: Stack<'a>, index: c_int) -> Result<Self, String> {
        Object::read::<Self>(stack, index, Tag::Unit).map(|id| Self::with_id(stack.script, id))
    }
}

impl<'a> Argument<'a> for Unit {
    fn read(stack: Stack<'a>, index: c_int) -> Result<Self, String> {
        let unit = AnyUnit::read(stack, index)?;
        let alive = stack.with_world(|world| unit.alive(world));
        alive.map_err(|cause| format!("cannot be read: {cause}"))?.ok_or_else(|| DEAD.to_owned())
    }
}

impl Returned for Unit {
    fn push(self, stack: Stack) -> Result<c_int, Error> {
        let id = stack.script.units.borrow_mut().id_of(self.0);
        Object { tag: Tag::Unit, id }.push(stack)
    }
}
