//! A libretro core that plays framelab's guest with no emulator, for tests.
//!
//! It is as fussy as the real ones: it loads no game unless its options are answered, its network
//! is off, and it has a log and a folder for its save. It pads its rows, repeats a frame with a null
//! pointer, and wipes each frame as soon as it has shown it.
//!
//! Name this crate as a dev-dependency, and open [`core_path`]. The game that it is given may ask
//! for a [`Quirk`], and a copy of the library may be a [`Variant`].
//!
//! It shares no declarations with `framelab-libretro`, so that each checks the other.

mod ds;
mod exports;
mod host;
mod quirk;
mod variant;
mod video;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::PathBuf;

pub use quirk::{FAULTY_FRAME, PRINTED, Quirk};
pub use variant::Variant;
pub use video::BOTTOM_COLOUR;

/// The name and version that the core reports.
pub const TITLE: &str = "Test core 1.0";

/// The core that was built with the calling test.
///
/// Cargo puts it beside the test, with no hash in its name, in the run of the compiler that makes
/// the rlib. The copy one folder up is refreshed only by `cargo build`, so it may be stale.
///
/// # Panics
///
/// If it is not there, as in a doctest.
pub fn core_path() -> PathBuf {
    let test = std::env::current_exe().expect("a test should know its own file");
    let core = test.with_file_name(format!("{DLL_PREFIX}{}{DLL_SUFFIX}", env!("CARGO_CRATE_NAME")));
    assert!(core.is_file(), "cargo should have built {}", core.display());
    core
}
