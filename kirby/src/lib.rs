//! The mod that framelab measures: a guest hero from a hidden console.
//!
//! It re-creates how Kirby's Dead Land works, from its author's published description, with a
//! guest of our own. It reaches the game only as any mod could: by hook points, the frame event
//! and the game's public components.

mod console;
mod controls;
mod core_system;
mod guest;
mod hooks;
mod install;
mod meters;
mod picture;
mod probes;

pub use console::{Console, ConsoleError, NativeConsole};
pub use guest::Guest;
pub use install::{HeroChoice, install};
pub use meters::GUEST_STEP_METER;
