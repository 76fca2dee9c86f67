//! Lua mods for framelab.
//!
//! Each mod has a Lua 5.4 state of its own. Its bindings follow the Stingray engine's: engine objects
//! are light userdata and vectors are temporaries, so the API never forces garbage on a script. Its
//! collector runs for a small slice of each frame.
//!
//! `api/` is what scripts see, `binding/` is how that is declared, and `vm/` is the border with Lua.
//! `actors/` spreads creatures' scripted minds over further states, and `reloading/` undoes what a file did
//! before it runs again.
//!
//! Without the `lua` feature, the crate has only the data that describes a mod, and builds no C.
#![cfg_attr(not(feature = "lua"), expect(dead_code, reason = "only a running mod uses these"))]

mod encoding;
mod options;
mod source;
mod translation;

pub use options::{Bindings, Collector, OnError, Options};
pub use source::{Edit, Source, SourceError};
pub use translation::{ReadFile, Translation, Translator};

#[cfg(feature = "lua")]
pub use lua::*;

/// Everything that needs Lua. Its files are in this folder.
#[cfg(feature = "lua")]
#[path = "."]
mod lua {
    pub(crate) mod actors;
    pub(crate) mod api;
    pub(crate) mod bill;
    pub(crate) mod binding;
    pub(crate) mod foreign;
    pub(crate) mod hooks;
    pub(crate) mod manual;
    pub(crate) mod mods;
    pub(crate) mod outline;
    pub(crate) mod pacer;
    pub(crate) mod reloading;
    pub(crate) mod sandbox;
    pub(crate) mod script;
    pub(crate) mod standard;
    pub(crate) mod vm;

    pub use foreign::{ApiValue, ForeignApi};
    pub use manual::{Signature, api_page, definitions, signatures};
    pub use mods::{edit, edits_on_disk, evaluate, files_run, load, loaded_mods, reload};
    pub use vm::syntax_error_in;
}
