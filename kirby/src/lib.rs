//! The mod that framelab measures: a guest hero from a hidden console.
//!
//! It re-creates how Kirby's Dead Land works, from its author's published description, with a
//! guest of our own. It reaches the game only as any mod could: by hook points, the frame event
//! and the game's public components.

mod arrival;
mod compiling;
mod console_thread;
mod controls;
mod core_system;
mod exchange;
mod fixes;
mod guest;
mod guest_clock;
mod hooks;
mod install;
mod meters;
mod pairing;
mod picture;
mod probes;
mod surroundings;

pub use arrival::begin_arrival;
pub use fixes::{Fix, Fixes};
pub use guest::Guest;
pub use install::{GuestThread, HeroChoice, NAME, Options, apply_fixes, fixes_in_use, install};
pub use meters::GUEST_STEP_METER;
pub use probes::PROBES_NAME;
