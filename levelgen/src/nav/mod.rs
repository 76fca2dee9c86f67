//! Where the hero can go.
//!
//! He rests in *standing cells* and gets between them by [`Move`]s. The moves ask less of him
//! than his physics allow, so that an autopilot can follow them.
//!
//! ```
//! use framelab_levelgen::nav::{MoveKind, find_path};
//! use framelab_levelgen::{Cell, TileMap};
//!
//! let tiles = TileMap::from_rows(&["...", "...", "...", "..#"]);
//! let path = find_path(&tiles, Cell::new(0, 3), Cell::new(2, 2), |_| false).unwrap();
//! let kinds: Vec<_> = path.iter().map(|step| step.kind).collect();
//! assert_eq!(kinds, [MoveKind::Walk, MoveKind::Jump]);
//! ```

mod check;
mod move_graph;
mod moves;
mod path;

pub(crate) use check::MAX_SWITCHES;
pub use check::{Flaw, Route, check};
pub(crate) use move_graph::MoveGraph;
pub(crate) use moves::JUMP_HEIGHT;
pub use moves::{Move, MoveKind, is_standing, moves_from};
pub use path::find_path;
