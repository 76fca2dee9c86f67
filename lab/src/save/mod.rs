//! Saved runs and saved sweeps.

mod run;
mod runs_csv;
mod steps;
mod sweep;
mod trace;

pub(crate) use run::{SavedRun, read_frames, read_scenario, read_stored_scenario, read_summary};
pub(crate) use steps::compare_steps;
pub(crate) use sweep::{SweepFolder, holds_sweep, read_sweep};
pub(crate) use trace::DEFAULT_TRACE_FRAMES;
