//! Saved runs.

mod saved_run;
mod trace;

pub(crate) use saved_run::{SavedRun, read_scenario, read_summary};
pub(crate) use trace::DEFAULT_TRACE_FRAMES;
