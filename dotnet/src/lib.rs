//! Real .NET for framelab: the loader's toll and the collector's pauses measured, and mods in C#.
//!
//! Nothing of .NET is linked. `sdk` finds it at run time, and `compile` builds `csharp/Framelab` with
//! it: our loader, and the API of mods. `clr` is the border with the runtime, `loader` is what the ledger
//! sees of it, and `mods` runs C# mods. `generate` writes their API from the registries that Lua uses.

#[expect(unsafe_code, reason = "this is the border with .NET")]
mod clr;
mod compile;
mod generate;
mod loader;
mod mods;
mod sdk;

pub use clr::exit_if_lost;
pub use compile::{Assembly, IMPLICIT_USINGS, LIBRARY_FILES};
pub use generate::generated_files;
pub use loader::{check_sizes, default_young_budget, start};
pub use mods::load;
pub use sdk::Sdk;
