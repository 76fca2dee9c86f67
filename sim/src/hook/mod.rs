//! Hook points: functions of the host whose calls a mod can intercept.
//!
//! A mod adds a *handler* to a point. The first one writes a *detour*, and each call that takes
//! the detour is a *crossing*. What the loader itself costs in a crossing is its *toll*. A detour
//! with no handler left is *bare*, and to *lift* it is to remove it.
//!
//! Start with `site.rs`, which follows one call from start to end.

mod body;
mod by_name;
mod chain;
mod declared;
mod hooking;
mod loader;
mod nesting;
mod point;
mod site;
mod what_if;
mod wire;

pub use body::{PointBody, SystemBody, SystemPoint};
pub use by_name::{HookPoints, PointInfo};
pub use chain::{HandlerError, HandlerId};
pub use declared::{DeclaredHandler, DeclaredPoint, STATIC_CALL_METER};
pub use hooking::Hooking;
pub use loader::Loader;
pub use nesting::{ENDLESS_RECURSION, recursing_mod};
pub use point::HookPoint;
pub use site::{CallSite, Hook, Original, call_point};
pub use what_if::WhatIf;
pub use wire::{Value, Values, Wire};
