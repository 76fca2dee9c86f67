//! A mob's work in each frame. It is that of any entity, but a mod can hook it for mobs alone.

use bevy_ecs::prelude::*;
use framelab_sim::{CallSite, HookPoint, PointBody, hook_point};

use crate::points::{EntityPostUpdate, EntityPreUpdate};

hook_point! {
    /// A mob's work in each frame, before any fixed step.
    MobPreUpdate = "Mob.preUpdate", (Entity) -> (), run by Inherited<EntityPreUpdate>,
    called by "Level.update"
}

hook_point! {
    /// A mob's work in each frame, after every update.
    MobPostUpdate = "Mob.postUpdate", (Entity) -> (), run by Inherited<EntityPostUpdate>,
    called by "Level.postUpdate"
}

/// A body that only calls the function `Base` of the class above.
pub struct Inherited<Base: HookPoint>(CallSite<Base>);

impl<Base: HookPoint> FromWorld for Inherited<Base> {
    fn from_world(world: &mut World) -> Self {
        Self(CallSite::from_world(world))
    }
}

impl<P: HookPoint, Base: HookPoint<Args = P::Args, Out = P::Out>> PointBody<P> for Inherited<Base> {
    #[inline]
    fn run(&mut self, world: &mut World, args: P::Args) -> P::Out {
        self.0.call(world, args)
    }
}
