//! The pixel art of framelab's host game, painted in code.
//!
//! [`Art`] paints into an atlas and then finds each animation, a [`Clip`], by name.
//!
//! ```
//! use framelab_art::Art;
//! use framelab_render_soft::Atlas;
//!
//! let mut atlas = Atlas::default();
//! let art = Art::paint(&mut atlas);
//! let run = art.clip("hero.body.run").expect("a built-in clip");
//! assert_eq!(atlas.page_of(run.frame_at(0.2)), art.outfit_page());
//! ```
//!
//! Everything faces right, and is painted as it looks under full light: the light pass only
//! darkens.
//!
//! | Clips | Pivot |
//! |---|---|
//! | `hero.body.P`, `hero.scarf.P`, `hero.head.P`, drawn in that order. P: `idle`, `run`, `jump`, `fall`, `climb`, `attack`, `hurt`, `crouch` | between the feet |
//! | `NAME.P` for a dressed enemy. P: `idle`, `walk`, `windup`, `strike`, `hurt` | between the feet |
//! | `shadow`, `prop.*` | the middle of the base |
//! | `shot.*` | the centre |
//! | `scenery.*` | the top left corner of its cells |
//! | `hud.*` | the top left corner |
//!
//! [`Art::names`] lists them all, and `cargo run -p framelab-art --example sheet DIR` shows them.

mod art;
mod brush;
mod clip;
mod costume;
mod hud;
mod outline;
mod props;
mod puppet;
mod scenery;
mod stage;

pub use art::Art;
pub use clip::{Clip, Glow};
pub use costume::{Build, Costume, Gear, Head};
pub use outline::Outline;
pub use stage::{Stage, StageLayer};

/// The side of a cell, in pixels.
pub const CELL: i32 = 24;

/// The height of the game's view, in pixels.
pub const VIEW_HEIGHT: i32 = 400;
