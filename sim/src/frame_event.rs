//! The loader's frame event: each mod's own work, once a frame and in load order.

use bevy_ecs::prelude::*;

use crate::{Ledger, ModId, Purpose, as_mod};

type Listener = Box<dyn FnMut(&mut World) + Send + Sync>;

#[derive(Resource, Default)]
pub(crate) struct Listeners(Vec<(ModId, Listener)>);

/// Calls `work` in every frame between updating and drawing, and charges it to the mod `owner`.
/// This is not a hook, so the loader adds no cost.
pub fn on_frame(
    world: &mut World,
    owner: ModId,
    work: impl FnMut(&mut World) + Send + Sync + 'static,
) {
    world.resource_mut::<Listeners>().0.push((owner, Box::new(work)));
}

pub(crate) fn raise(world: &mut World) {
    let mut listeners = std::mem::take(&mut world.resource_mut::<Listeners>().0);
    for (owner, work) in &mut listeners {
        let mut ledger = world.resource_mut::<Ledger>();
        let account = ledger.account(*owner, Purpose::OwnWork);
        if ledger.frames().checked_rem(ledger.calls_for_each_run(account)) == Some(0) {
            as_mod(world, *owner, work);
        }
    }
    let added_meanwhile = &mut world.resource_mut::<Listeners>().0;
    listeners.append(added_meanwhile);
    *added_meanwhile = listeners;
}
