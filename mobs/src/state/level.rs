//! The running level: its tiles, locks, processes and meters.

use bevy_ecs::prelude::*;
use framelab_levelgen::{Level, LockId, TileMap};
use framelab_sim::{Ledger, Meter, MeterKind, Process};

/// The meter that counts fixed steps.
pub const FIXED_STEP_METER: &str = "level.fixed_step";
/// The span of each step.
pub const FIXED_STEP_SPAN: &str = "fixed step";

/// Marks an entity that is despawned when the level ends.
#[derive(Component)]
pub(crate) struct OnLevel;

/// The level as it was generated. The resource changes each time that a level is entered.
#[derive(Resource, Debug)]
pub struct CurrentLevel(pub Level);

/// The level's tiles as they are now: a shut door is solid.
#[derive(Resource, Debug)]
pub struct Terrain {
    /// The tiles.
    pub tiles: TileMap,
}

/// The switches that have been pressed in this level.
#[derive(Resource, Debug, Default)]
pub(crate) struct Locks {
    pub(crate) released: Vec<LockId>,
}

/// The parent of the controller, the level, the camera and the HUD.
#[derive(Resource, Clone, Copy, Debug)]
pub(crate) struct GameProcess(pub(crate) Entity);

/// The Level process, while there is one.
#[derive(Resource, Clone, Copy, Debug)]
pub(crate) struct LevelProcess(pub(crate) Entity);

/// Whether there is a level, and time passes in it.
pub fn level_is_running(world: &World) -> bool {
    world.get_resource::<LevelProcess>().is_some_and(|level| Process::is_running(world, level.0))
}

#[derive(Resource, Clone, Copy)]
pub(crate) struct LevelMeters {
    pub(crate) fixed_step: Meter,
    pub(crate) overlap: Meter,
    pub(crate) spawn: Meter,
    pub(crate) mob_appears: Meter,
    pub(crate) hit: Meter,
    pub(crate) first_wound: Meter,
}

impl FromWorld for LevelMeters {
    fn from_world(world: &mut World) -> Self {
        let mut ledger = world.resource_mut::<Ledger>();
        Self {
            fixed_step: ledger.meter_of(MeterKind::FixedStep, FIXED_STEP_METER),
            overlap: ledger.meter_of(MeterKind::Crowding, "level.overlap"),
            spawn: ledger.meter_of(MeterKind::FixedStep, "level.spawn"),
            mob_appears: ledger.meter_of(MeterKind::FixedStep, "level.mob_appears"),
            hit: ledger.meter_of(MeterKind::FixedStep, "level.hit"),
            first_wound: ledger.meter_of(MeterKind::FixedStep, "level.first_wound"),
        }
    }
}
