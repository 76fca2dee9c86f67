//! The level generator of framelab: from a biome's plan to tiles and a spawn list.
//!
//! Its goals, in rank: every level can be played through; a seed gives the same level on every
//! machine; a mistake in a biome is named, and never hangs the generator; speed.
//!
//! 1. The seed and the [`Biome`]'s plan give a graph: a main path, with side rooms and doors.
//! 2. Authored rooms are fitted to it, with backtracking. If that gets stuck, the reason is logged
//!    in [`Level::restarts`] and it starts again from a derived seed.
//! 3. The biome's builder lays the tiles.
//! 4. Doors, fixtures, enemies and props make the spawn list; lights and scenery follow.
//! 5. [`nav::check`] proves that the hero can finish.
//!
//! ```
//! use framelab_levelgen::{Biome, generate, nav};
//!
//! let (_, text) = Biome::built_in_files().next().unwrap();
//! let quarters: Biome = ron::from_str(text).unwrap();
//! let level = generate(&quarters, 174)?;
//! assert!(nav::find_path(&level.tiles, level.entrance, level.exit, |_| false).is_some());
//! # Ok::<(), framelab_levelgen::GenerateError>(())
//! ```
//!
//! A [`Generator`] does the same in slices, for a caller that draws a loading screen between them.

mod area;
mod biome;
mod builder;
mod draft;
mod error;
mod fitting;
mod furnish;
mod generator;
mod graph;
mod layout;
mod level;
pub mod nav;
mod random;
mod rejection;
mod template;
mod tiles;
mod validate;
mod work;

pub use area::{Area, Cell};
pub use biome::{Biome, Role};
pub use error::{BiomeError, GenerateError};
pub use generator::{Generator, Slice, generate};
pub use level::{Level, Link, Lock, LockId, Restart, Room, Scenery, Spawn, SpawnKind};
pub use tiles::{Tile, TileMap};
pub use work::Work;
