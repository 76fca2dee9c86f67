//! The scenario files of framelab, and the game that each one assembles.
//!
//! ```
//! use framelab_scenarios::{Overrides, Scenario};
//!
//! let mut scenario = Scenario::load("walk")?;
//! scenario.apply(Overrides { seed: Some(7), ..Overrides::default() })?;
//! let mut app = scenario.assemble()?;
//! app.update(); // One frame.
//! # Ok::<(), framelab_scenarios::StartError>(())
//! ```
//!
//! The features `lua` (Lua mods and Flow graphs), `libretro` (a user's core, and consoles in other
//! processes), `dotnet` (real .NET) and `desmume` (the embedded emulator) are off by default. Without
//! them, the crate builds for wasm32.

mod assemble;
mod budget;
mod built_in;
mod change;
mod choice;
mod console;
mod declared;
mod error;
mod game_loop;
mod limits;
mod loaded;
mod loader;
mod lua;
mod mods;
mod plan;
mod profile;
mod read;
mod recording;
mod repricing;
mod runtime;
mod scenario;
mod seconds;
mod settings;
mod what_if;

pub use budget::Budget;
pub use built_in::{Catalogue, Entry, Reference};
pub use change::Change;
pub use choice::Choice;
pub use console::{ConsoleChoice, host_consoles};
pub use declared::{
    Column, DeclaredRanges, Played, RateRule, declared_hook_warnings, declared_ranges,
};
pub use error::{InputError, StartError};
#[cfg(feature = "lua")]
pub use framelab_flow::Flow;
pub use framelab_kirby::{
    Fix, Fixes, GUEST_STEP_METER, Guest, HeroChoice, NAME as BUILT_IN_MOD, fixes_in_use,
};
pub use framelab_script::{Bindings, Collector, OnError};
pub use framelab_sim::Threads;
pub use loaded::Loaded;
pub use lua::{files_run, loaded_mods};
#[cfg(feature = "dotnet")]
pub use mods::scan;
pub use mods::{Mod, is_fixture, register_mod};
pub use read::{LARGEST_FILE, read_text};
pub use recording::Recorder;
pub use runtime::Runtime;
pub use seconds::Seconds;
pub use settings::{
    Assignment, Assignments, Overrides, SETTINGS, Scenario, Setting, SettingPath,
    parse_whole_number,
};
pub use what_if::WhatIf;
