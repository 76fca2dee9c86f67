//! Lua mods for framelab.
//!
//! Each mod has a Lua 5.4 state of its own. Its bindings follow the Stingray engine's: engine objects
//! are light userdata and vectors are temporaries, so the API never forces garbage on a script. Its
//! collector runs for a small slice of each frame.
//!
//! `api/` is what scripts see, `binding/` is how that is declared, and `vm/` is the border with Lua.
//! `actors/` spreads creatures' minds over further states.

#[cfg(not(target_pointer_width = "64"))]
compile_error!("a light userdata must hold 64 bits");

mod actors;
mod api;
mod bill;
mod binding;
mod hooks;
mod manual;
mod mods;
mod options;
mod pacer;
mod sandbox;
mod script;
mod source;
mod translation;
mod vm;

pub use manual::{Signature, api_page, definitions, signatures};
pub use mods::{Edit, edit, edits_on_disk, evaluate, files_run, load, loaded_mods, reload};
pub use options::{Bindings, Collector, OnError, Options};
pub use source::{Source, SourceError};
pub use translation::{ReadFile, Translation, Translator};
pub use vm::syntax_error_in;
