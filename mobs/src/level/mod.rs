//! The Level process: everything that lives in the level, and when it is updated.

mod crowding;
mod culling;
mod enter;
mod gate;
mod hashing;
mod roster;
mod update;

use bevy_app::App;
use bevy_ecs::prelude::*;
use framelab_levelgen::TileMap;
use framelab_sim::{Accumulator, Ledger, Meter, Nanos, Rate};

pub(crate) use culling::{Nearby, wake_area};
pub use enter::{CurrentLevel, check_biome, enter_level, level_is_running};
pub(crate) use enter::{LevelProcess, OnLevel, bring_to_life};
pub use gate::{EntityCanUpdate, MobCanUpdate, Presence};
pub(crate) use roster::join;
pub use roster::{Class, MOST_ENTITIES, Roster};
pub use update::{LevelPostUpdate, LevelUpdate};

/// The meter that counts fixed steps.
pub const FIXED_STEP_METER: &str = "level.fixed_step";

const STEPS_PER_SECOND: u32 = 30;
/// The time that one fixed step simulates.
pub const STEP_SECONDS: f32 = 1.0 / STEPS_PER_SECOND as f32;
const MOST_STEPS_PER_FRAME: u32 = 4;
/// Below this many frames a second, the game slows down rather than catches up.
pub const SLOWEST_FULL_SPEED_HZ: f64 = STEPS_PER_SECOND as f64 / MOST_STEPS_PER_FRAME as f64;

/// The nearest whole number of fixed steps.
pub(crate) const fn steps(seconds: f32) -> u16 {
    (seconds * STEPS_PER_SECOND as f32 + 0.5) as u16
}

/// The level's tiles as they are now: a shut door is solid.
#[derive(Resource, Debug)]
pub struct Terrain {
    /// The tiles.
    pub tiles: TileMap,
}

/// The level's own time, which stops while it is paused.
#[derive(Resource, Debug)]
pub(crate) struct LevelClock {
    pub(crate) accumulator: Accumulator,
    /// Since the level began.
    pub(crate) steps: u64,
    pub(crate) elapsed: Nanos,
}

impl Default for LevelClock {
    fn default() -> Self {
        let rate = Rate::from_millihertz(STEPS_PER_SECOND * 1_000);
        let accumulator = Accumulator::new(rate, MOST_STEPS_PER_FRAME);
        Self { accumulator, steps: 0, elapsed: Nanos::ZERO }
    }
}

impl LevelClock {
    /// How many times a beat of this `period` fell in the last `dt`. Effects that come by it are
    /// as many at any frame rate.
    pub(crate) fn ticks(&self, period: Nanos, dt: Nanos) -> u64 {
        self.elapsed.0 / period.0 - self.elapsed.saturating_sub(dt).0 / period.0
    }
}

#[derive(Resource, Clone, Copy)]
pub(crate) struct LevelMeters {
    fixed_step: Meter,
    overlap: Meter,
    spawn: Meter,
    pub(crate) hit: Meter,
}

impl FromWorld for LevelMeters {
    fn from_world(world: &mut World) -> Self {
        let mut ledger = world.resource_mut::<Ledger>();
        Self {
            fixed_step: ledger.meter(FIXED_STEP_METER),
            overlap: ledger.meter("level.overlap"),
            spawn: ledger.meter("level.spawn"),
            hit: ledger.meter("level.hit"),
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(Terrain { tiles: TileMap::solid(0, 0) })
        .init_resource::<LevelClock>()
        .init_resource::<LevelMeters>()
        .init_resource::<Nearby>()
        .init_resource::<Roster>()
        .add_plugins((update::plugin, enter::plugin));
}
