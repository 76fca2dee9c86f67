//! Captures: the frame times that PresentMon and similar tools have recorded from a real game.
//! This crate reads them, compares them, and fits a profile to them.

#![expect(missing_docs, reason = "only framelab uses it, and the manual defines its JSON keys")]

mod answer;
mod beat;
mod calibrate;
mod cap;
mod capture;
mod clock;
mod collector;
mod comparison;
mod display;
mod folder;
mod generation;
mod hitch;
mod read;
mod spikes;
mod stats;
#[cfg(test)]
mod tests;

pub use calibrate::{Calibration, FittedJitter, ModCost, calibrate};
pub use capture::{Capture, Selection};
pub use collector::Collector;
pub use comparison::CaptureComparison;
pub use folder::holds_captures;
pub use read::is_capframex_json;
pub use stats::Stats;
