//! Calling a hook point.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::chain::Chain;
use super::crossing::{Route, cross};
use super::{HookPoint, Hooking, PointBody};
use crate::Ledger;
use crate::ledger::{Gate, Till};

/// A system's [`CallSite`] for the point `P`.
#[derive(SystemParam)]
pub struct Hook<'s, P: HookPoint>(Local<'s, CallSite<P>>);

impl<P: HookPoint> Hook<'_, P> {
    /// As [`CallSite::call`].
    #[inline]
    pub fn call(&mut self, world: &mut World, args: P::Args) -> P::Out {
        self.0.call(world, args)
    }
}

/// A system that only calls `P`, as a process does for its own update.
pub fn call_point<P: HookPoint<Args = (), Out = ()>>(world: &mut World, mut point: Hook<P>) {
    point.call(world, ());
}

/// A place from which the point `P` is called.
///
/// It owns its instance of the body, so nothing stays borrowed from the world during a call,
/// and calls can nest.
pub struct CallSite<P: HookPoint> {
    gate: Arc<Gate>,
    till: Arc<Till>,
    body: P::Body,
    /// The chain as it was at the last crossing, and the gate's count of changes then.
    route: Route<P>,
    changes: u64,
}

impl<P: HookPoint> CallSite<P> {
    /// Calls the point: its body directly, or through the loader if it has a detour.
    #[inline]
    pub fn call(&mut self, world: &mut World, args: P::Args) -> P::Out {
        self.gate.calls.add_one();
        self.till.calls.add_one();
        if self.gate.detoured.load(Relaxed) {
            self.take_detour(world, args)
        } else {
            self.body.run(world, args)
        }
    }

    #[inline(never)]
    fn take_detour(&mut self, world: &mut World, args: P::Args) -> P::Out {
        if self.changes != self.gate.changes.get() {
            self.route.clone_from(&world.resource::<Chain<P>>().route);
            self.changes = self.gate.changes.get();
        }
        if self.gate.tab.get() > 0 {
            self.gate.tab.add_one();
        } else {
            world.resource_mut::<Ledger>().bill_crossing(&self.gate, &self.route.fare);
        }
        cross(world, &self.route, &self.till, &mut self.body, args)
    }
}

impl<P: HookPoint> FromWorld for CallSite<P> {
    fn from_world(world: &mut World) -> Self {
        let chain = world.add_hook_point::<P>().resource::<Chain<P>>();
        let (gate, route) = (chain.gate.clone(), chain.route.clone());
        let (changes, till) = (gate.changes.get(), world.resource::<Ledger>().till());
        Self { gate, till, body: P::Body::from_world(world), route, changes }
    }
}
