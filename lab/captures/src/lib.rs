//! Captures: the frame times that PresentMon and similar tools have recorded from a real game.
//! This crate reads them, compares them, and fits a profile to them.

#![expect(missing_docs, reason = "only framelab uses it, and the manual defines its JSON keys")]

mod answer;
mod beat;
mod calibrate;
mod cap;
mod capture;
mod comparison;
mod dialect;
mod plain;
mod processes;
mod row_checks;
mod rows;
mod stats;
#[cfg(test)]
mod tests;

pub use calibrate::{Calibration, FittedJitter, ModCost, calibrate};
pub use capture::{Capture, Selection};
pub use comparison::CaptureComparison;
pub use stats::Stats;
