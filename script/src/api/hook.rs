use std::ffi::c_int;

use bevy_ecs::prelude::World;
use framelab_sim::{HookPoints, PointInfo};
use slotmap::{Key, KeyData};

use crate::binding::{Function, Returned, Tag, bindings, plain_object};
use crate::hooks::{self, HookKey, Hooks};
use crate::vm::Stack;

plain_object!(HookId(HookKey): Tag::Hook, |id| KeyData::from_ffi(id).into(), |key: HookKey| key.data().as_ffi());

bindings! {
    /// Handlers on the game's functions. Each call of a hooked function pays the loader's toll,
    /// whatever its handler does.
    mod Hook for Tag::Hook;

    /// Puts `handler` in front of the hook point `name`. It is called with `orig` and the point's
    /// arguments, and returns the point's results. It may call `orig`, with those or other arguments,
    /// or skip it. The handler added last runs first.
    fn add(stack, name: &str, handler: Function) -> Added {
        let place = stack.place_of_function(handler.0);
        let add = |world: &mut World| Hooks::add(stack.script, world, point(world, name)?, place);
        Added(stack.with_world(add)??, handler)
    }

    /// Removes a handler, and says whether it was there. The loader's detour stays, and every call
    /// still pays for it.
    fn remove(stack, id: HookId) -> Removed {
        stack.with_world(|world| {
            let mut hooks = stack.script.hooks.borrow_mut();
            if hooks.put_off_removal(id.0) {
                Removed::Soon
            } else if hooks.remove(world, id.0) {
                Removed::Now(id.0)
            } else {
                Removed::Before
            }
        })?
    }

    /// Lifts the detour of a point that has no handler, and says whether it is now without one.
    fn lift(stack, name: &str) -> bool {
        stack.with_world(|world| point(world, name).map(|it| it.lift(world, stack.script.owner)))??
    }
}

fn point(world: &World, name: &str) -> Result<PointInfo, String> {
    world.resource::<HookPoints>().named(name).map_err(|unknown| {
        format!(
            "{unknown}. Lua can hook what `framelab list hooks` lists. To price any other function of \
             the real game, declare it in a table and pass `--mod hooks.csv` (docs/real-games.md)"
        )
    })
}

/// Storing a function may raise, so it waits until the body is over.
#[derive(Clone, Copy)]
struct Added(HookKey, Function);

impl Returned for Added {
    fn type_names() -> Vec<String> {
        HookId::type_names()
    }

    fn push(self, stack: Stack) -> Result<c_int, String> {
        hooks::set_handler(stack, self.0, self.1.0);
        HookId(self.0).push(stack)
    }
}

#[derive(Clone, Copy)]
enum Removed {
    Before,
    Now(HookKey),
    Soon,
}

impl Returned for Removed {
    fn type_names() -> Vec<String> {
        bool::type_names()
    }

    fn push(self, stack: Stack) -> Result<c_int, String> {
        if let Self::Now(key) = self {
            hooks::forget_handler(stack, key);
        }
        (!matches!(self, Self::Before)).push(stack)
    }
}
