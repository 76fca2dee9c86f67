//! Reads the hooks of a compiled mod, and runs none of its code.
//!
//! `files` finds the mod's assemblies, and `metadata` reads them into the types of `code`. `body` traces
//! the values in one method, and `program` follows them across methods. On that stand `subscriptions`,
//! which ties each hook to its handlers, and `reach`, which finds what a handler can do. `report`
//! gathers the results, from which `table` and `recorder` write their files.

mod body;
mod code;
mod files;
mod instructions;
mod metadata;
mod program;
mod reach;
mod recorder;
mod report;
mod start_up;
mod subscriptions;
mod table;

pub use metadata::references_framelab;
pub use recorder::{RECORDER_FILE, RECORDER_LINE};
pub use report::{Finding, Kind, Listed, Rate, Scan};
