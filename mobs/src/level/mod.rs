//! The Level process: everything that lives in the level, and when it is updated.

mod can_update;
mod crowding;
mod culling;
mod enter;
mod hashing;
mod removal;
mod update;

use bevy_app::App;
use framelab_levelgen::TileMap;

pub use can_update::{EntityCanUpdate, MobCanUpdate};
pub(crate) use enter::start_level;
pub use enter::{check_biome, enter_level};
pub use update::{LevelPostUpdate, LevelUpdate};

use crate::state::{LevelClock, LevelMeters, Nearby, Roster, Terrain};

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(Terrain { tiles: TileMap::solid(0, 0) })
        .init_resource::<LevelClock>()
        .init_resource::<LevelMeters>()
        .init_resource::<Nearby>()
        .init_resource::<Roster>()
        .add_plugins((update::plugin, enter::plugin));
}
