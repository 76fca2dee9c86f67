//! Hook points: the host's functions, as a mod loader lets mods get between them and their callers.

mod body;
mod by_name;
mod chain;
mod crossing;
mod declared;
mod loader;
mod point;
mod site;
mod what_if;
mod wire;

pub use body::{PointBody, SystemBody, SystemPoint};
pub use by_name::{HookPoints, PointInfo};
pub use chain::{HandlerId, Hooking};
pub use crossing::{HandlerError, Original};
pub use declared::{DeclaredHandler, DeclaredPoint};
pub use loader::Loader;
pub(crate) use loader::Tolls;
pub use point::HookPoint;
pub use site::{CallSite, Hook, call_point};
pub use what_if::WhatIf;
pub use wire::{Value, Values, Wire};
