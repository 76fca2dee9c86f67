//! The level generator of framelab: from a biome's plan to tiles and a spawn list.

mod level;
mod tiles;

pub use level::{Level, Lock, LockId, Scenery, Spawn, SpawnKind};
pub use tiles::{Cell, Tile, TileMap};
