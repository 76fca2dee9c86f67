//! Calling a hook point.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::chain::Chain;
use super::crossing::{cross, run_body};
use super::{HookPoint, Hooking, PointBody};
use crate::Ledger;
use crate::ledger::{CallCounter, Gate};

/// A place from which the point `P` is called.
///
/// It owns its instance of the body, so nothing stays borrowed from the world during a call,
/// and calls can nest.
#[derive(SystemParam)]
pub struct Hook<'s, P: HookPoint>(Local<'s, Site<P>>);

impl<P: HookPoint> Hook<'_, P> {
    /// Calls the point: its body directly, or through the loader if it has a detour.
    #[inline]
    pub fn call(&mut self, world: &mut World, args: P::Args) -> P::Out {
        let site = &mut *self.0;
        site.gate.calls.add_one();
        site.all_calls.add_one();
        if site.gate.detoured.load(Relaxed) {
            cross::<P>(world, &mut site.body, args)
        } else {
            run_body::<P>(world, &mut site.body, args)
        }
    }
}

/// A system that only calls `P`, as a process does for its own update.
pub fn call_point<P: HookPoint<Args = (), Out = ()>>(world: &mut World, mut point: Hook<P>) {
    point.call(world, ());
}

// Public only because the derived `SystemParam` names it.
#[doc(hidden)]
pub struct Site<P: HookPoint> {
    gate: Arc<Gate>,
    all_calls: Arc<CallCounter>,
    body: PointBody<P>,
}

impl<P: HookPoint> FromWorld for Site<P> {
    fn from_world(world: &mut World) -> Self {
        let gate = world.add_hook_point::<P>().resource::<Chain<P>>().gate.clone();
        let mut body = P::body();
        body.initialize(world);
        Self { gate, all_calls: world.resource::<Ledger>().call_counter(), body }
    }
}
