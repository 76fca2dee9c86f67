//! Looking at the world between two phases of a frame.

use bevy_ecs::prelude::World;

use crate::{Ledger, Phase};

/// A callback that sees the world each time a phase has ended and another is about to run.
///
/// It may block for as long as it likes: its time counts on neither the model clock nor the wall
/// clock. It cannot change the world.
pub struct PhaseObserver(Box<dyn FnMut(&World, Phase)>);

impl PhaseObserver {
    /// Makes `observe` the world's one observer. It is told which phase has ended.
    pub fn install(world: &mut World, observe: impl FnMut(&World, Phase) + 'static) {
        world.insert_non_send(Self(Box::new(observe)));
    }

    pub(crate) fn notify(world: &mut World, ended: Phase) {
        if !world.contains_non_send::<Self>() {
            return;
        }
        let Some(mut observer) = world.remove_non_send::<Self>() else { return };
        let stopped_at = world.resource::<Ledger>().elapsed();
        observer.0(world, ended);
        world.resource_mut::<Ledger>().turn_wall_clock_back(stopped_at);
        world.insert_non_send(observer);
    }
}
