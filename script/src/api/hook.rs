use bevy_ecs::prelude::World;
use framelab_sim::{HookPoints, PointInfo};
use slotmap::{Key, KeyData};

use crate::binding::{Function, Tag, bindings, plain_object};
use crate::hooks::{self, HookKey, Hooks};

plain_object!(HookId(HookKey): Tag::Hook, |id| KeyData::from_ffi(id).into(), |key: HookKey| key.data().as_ffi());

bindings! {
    /// Handlers on the game's functions. Each call of a hooked function pays the loader's toll: a cost
    /// for crossing into the mod, whatever its handler does.
    mod Hook for Tag::Hook;

    /// Puts `handler` in front of the hook point `name`. It is called with `orig` and the point's
    /// arguments, and returns the point's results. It may call `orig`, with those or other arguments,
    /// or skip it. The handler added last runs first.
    fn add(stack, name: &str, handler: Function) -> HookId {
        let origin = stack.origin_of(handler.0);
        let add = |world: &mut World| Hooks::add(stack.script, world, point(world, name)?, origin);
        let key = stack.with_world(add)??;
        hooks::set_handler(stack, key, handler.0)?;
        HookId(key)
    }

    /// Removes a handler, and says whether it was there. The loader's detour stays, and every call
    /// still pays for it.
    fn remove(stack, id: HookId) -> bool {
        let (is_put_off, is_removed) = stack.with_world(|world| {
            let mut hooks = stack.script.hooks.borrow_mut();
            let is_put_off = hooks.put_off_removal(id.0);
            (is_put_off, !is_put_off && hooks.remove(world, id.0))
        })?;
        if is_removed {
            hooks::forget_handler(stack, id.0)?;
        }
        is_put_off || is_removed
    }

    /// Removes the loader's detour from a hook point that has no handler. Says whether the point now has no detour.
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
