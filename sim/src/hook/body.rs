//! What runs when a hook point is called.

use bevy_ecs::prelude::*;
use bevy_ecs::system::BoxedSystem;

use super::HookPoint;
use crate::notices::record_failure;

/// The body of the point `P`. Every call site has its own instance, so it must keep no state of the
/// game's.
///
/// Most are a [`SystemBody`]. Bevy takes some 20 ns to start a system, so a point that is called
/// for every entity in every frame is better off with a body that is a plain function.
pub trait PointBody<P: HookPoint>: FromWorld + Send + Sync + 'static {
    /// Does the point's work.
    fn run(&mut self, world: &mut World, args: P::Args) -> P::Out;
}

/// A point whose body is an ordinary system, with no state in a `Local`, a `Changed` filter or a
/// message reader.
pub trait SystemPoint: HookPoint {
    /// A new instance of the point's system.
    fn system() -> BoxedSystem<In<Self::Args>, Self::Out>;
}

/// The [`PointBody`] of a [`SystemPoint`].
pub struct SystemBody<P: HookPoint> {
    system: BoxedSystem<In<P::Args>, P::Out>,
    has_commands: bool,
}

impl<P: SystemPoint> FromWorld for SystemBody<P> {
    fn from_world(world: &mut World) -> Self {
        let mut system = P::system();
        system.initialize(world);
        Self { has_commands: system.has_deferred(), system }
    }
}

impl<P: SystemPoint> PointBody<P> for SystemBody<P> {
    #[inline]
    fn run(&mut self, world: &mut World, args: P::Args) -> P::Out {
        let result = self.system.run_without_applying_deferred(args, world);
        if self.has_commands {
            self.system.apply_deferred(world);
        }
        // A system cannot start if a mod has removed something that it needs.
        result.unwrap_or_else(|error| {
            record_failure(world, "the host".to_owned(), P::NAME, &error);
            P::Out::default()
        })
    }
}
