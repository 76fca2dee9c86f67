//! A mod's handlers, which keep their places in the chain through a reload.

mod crossing;

use std::rc::Rc;

use bevy_ecs::prelude::World;
use framelab_sim::{HandlerId, Hooking, Ledger, ModId, PointInfo};
use slotmap::{Key, SlotMap, new_key_type};

pub(crate) use crossing::Original;

use crate::binding::RegistryKey;
use crate::reloading::Owner;
use crate::script::Script;
use crate::vm::{Error, Origin, Stack};

/// Handlers that one mod may have on one point.
pub(crate) const MAX_HANDLERS_ON_A_POINT: usize = 1_000;
/// A mod that adds a handler in each of so many frames, and removes none, has a leak.
pub(crate) const MAX_FRAMES_IN_A_ROW: u64 = 100;

new_key_type! {
    pub(crate) struct HookKey;
}

/// What is kept in Lua for each hook.
#[derive(Clone, Copy)]
enum Part {
    Handler,
    /// The function that the handler is given as `orig`.
    Original,
    /// The handler that a reload has replaced, until that reload is known to have worked.
    OldHandler,
}

impl HookKey {
    fn registry_key(self, part: Part) -> i64 {
        RegistryKey::Hooks.key() + 3 * i64::from(self.data().as_ffi() as u32) + part as i64
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Reloading {
    /// No reload is under way, or it does not affect this hook.
    No,
    /// Its file has yet to add it again.
    Awaited,
    Replaced,
    New,
}

struct Hook {
    point: PointInfo,
    /// `None` while the mod is off.
    handler: Option<HandlerId>,
    /// The file whose top level added it.
    file: Option<String>,
    /// Whether a guard added it, so that its file will not add it again.
    is_guarded: bool,
    /// The frame in which it was added.
    frame: u64,
    /// Where its handler begins, for messages.
    place: Option<Rc<str>>,
    reloading: Reloading,
}

#[derive(Default)]
pub(crate) struct Hooks {
    all: SlotMap<HookKey, Hook>,
    /// Oldest first.
    order: Vec<HookKey>,
    is_reloading: bool,
    /// Calls of an original beyond the first of each crossing, in this frame.
    repeats: u32,
}

impl Hooks {
    pub(crate) fn renew(&mut self) {
        self.repeats = 0;
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// From now on, reloads leave the hooks of `file` alone.
    pub(crate) fn disown(&mut self, file: &str) {
        self.all.values_mut().for_each(|hook| _ = hook.file.take_if(|it| it == file));
    }

    /// Spares the hooks of `file` from this reload: all of them, or only those that a guard added.
    pub(crate) fn keep(&mut self, file: &str, only_guarded: bool) {
        for hook in self.all.values_mut().filter(|hook| hook.file.as_deref() == Some(file)) {
            if hook.reloading == Reloading::Awaited && (hook.is_guarded || !only_guarded) {
                hook.reloading = Reloading::No;
            }
        }
    }

    /// During a reload, which may yet fail, an old hook is only marked for removal. Says whether it was.
    pub(crate) fn put_off_removal(&mut self, key: HookKey) -> bool {
        let Some(hook) = self.all.get_mut(key).filter(|_| self.is_reloading) else { return false };
        let is_old = matches!(hook.reloading, Reloading::No | Reloading::Awaited);
        is_old.then(|| (hook.reloading, hook.is_guarded) = (Reloading::Awaited, false)).is_some()
    }

    /// Detaches every handler from its point, but keeps the hooks for a later reload.
    pub(crate) fn suspend(&mut self, world: &mut World, owner: ModId) {
        self.all.values_mut().for_each(|hook| hook.handler = None);
        world.unhook_all(owner);
    }

    /// Adds a hook, or takes over the next one that this file had added to `point` before a reload.
    pub(crate) fn add(
        script: &Script,
        world: &mut World,
        point: PointInfo,
        origin: Option<Origin>,
    ) -> Result<HookKey, String> {
        let (mut hooks, loading) = (script.hooks.borrow_mut(), script.loading.borrow().clone());
        let (file, is_guarded) = match script.journal.borrow().owner_of(origin.as_ref(), |_| false)
        {
            Some(Owner::File(file)) => (Some(file), false),
            owner => (loading, owner.is_some()),
        };
        let place = origin.map(|Origin { file, line }| Rc::from(format!("{file}:{line}")));
        let Self { all, order, is_reloading, .. } = &mut *hooks;
        let mut on_point = order.iter().copied().filter(|&key| all[key].point.name == point.name);
        let in_use = on_point.clone().filter(|&key| all[key].reloading != Reloading::Awaited);
        let frames: Vec<_> = in_use.map(|key| all[key].frame).collect();
        let frame = world.resource::<Ledger>().frames();
        let is_leak = (1..=MAX_FRAMES_IN_A_ROW)
            .all(|ago| frame.checked_sub(ago).is_some_and(|it| frames.contains(&it)));
        let is_alike = |hook: &Hook| hook.file == file && hook.is_guarded == is_guarded;
        if let Some(key) =
            on_point.find(|&key| all[key].reloading == Reloading::Awaited && is_alike(&all[key]))
        {
            (all[key].reloading, all[key].place) = (Reloading::Replaced, place);
            return Ok(key);
        } else if frames.len() >= MAX_HANDLERS_ON_A_POINT {
            return Err(format!(
                "a mod may have {MAX_HANDLERS_ON_A_POINT} handlers on {}",
                point.name
            ));
        } else if is_leak {
            return Err(format!(
                "{} still has a handler from each of the last {MAX_FRAMES_IN_A_ROW} frames. Is this called in every frame?",
                point.name
            ));
        }
        let reloading = if *is_reloading { Reloading::New } else { Reloading::No };
        let key =
            all.insert(Hook { point, handler: None, file, is_guarded, frame, place, reloading });
        all[key].handler =
            script.is_on.get().then(|| crossing::attach(world, script.owner, point, key));
        order.push(key);
        Ok(key)
    }

    /// Removes a hook, and says whether it existed.
    pub(crate) fn remove(&mut self, world: &mut World, key: HookKey) -> bool {
        self.order.retain(|&other| other != key);
        self.all.remove(key).map(|hook| hook.handler.map(|id| world.unhook(id))).is_some()
    }
}

/// Makes the function at `index` the handler of `key`.
pub(crate) fn set_handler(stack: Stack, key: HookKey, index: i32) -> Result<(), Error> {
    stack.push_registered(key.registry_key(Part::Handler));
    stack.register(key.registry_key(Part::OldHandler))?;
    stack.push_copy(index);
    stack.register(key.registry_key(Part::Handler))?;
    stack.push_closure(crossing::call_original, key.data().as_ffi())?;
    stack.register(key.registry_key(Part::Original))
}

/// Lets go of the functions of a hook that has been removed.
pub(crate) fn forget_handler(stack: Stack, key: HookKey) -> Result<(), Error> {
    for part in [Part::Handler, Part::Original, Part::OldHandler] {
        stack.push_nil();
        stack.register(key.registry_key(part))?;
    }
    Ok(())
}

pub(crate) fn begin_reload(script: &Script, world: &mut World) {
    let Hooks { all, order, is_reloading, .. } = &mut *script.hooks.borrow_mut();
    *is_reloading = true;
    for &key in &*order {
        let hook = &mut all[key];
        hook.handler.get_or_insert_with(|| crossing::attach(world, script.owner, hook.point, key));
        hook.reloading = if hook.file.is_some() { Reloading::Awaited } else { Reloading::No };
    }
}

/// If the reload worked, removes the hooks that no file adds any more. If not, undoes its changes.
pub(crate) fn end_reload(script: &Script, world: &mut World, has_worked: bool) {
    script.hooks.borrow_mut().is_reloading = false;
    let keys = script.hooks.borrow().order.clone();
    for key in keys {
        let state =
            std::mem::replace(&mut script.hooks.borrow_mut().all[key].reloading, Reloading::No);
        match (state, has_worked) {
            (Reloading::Awaited, true) | (Reloading::New, false) => {
                script.hooks.borrow_mut().remove(world, key);
                _ = script.run(world, |stack| forget_handler(stack, key));
            }
            (Reloading::Replaced, false) => {
                _ = script.run(world, |stack| {
                    stack.push_registered(key.registry_key(Part::OldHandler));
                    stack.register(key.registry_key(Part::Handler))
                });
            }
            _ => {}
        }
    }
}
