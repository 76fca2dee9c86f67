//! Files that a command leaves behind.

mod animation;
mod json;
mod pending;
mod picture;
mod saved_run;
mod trace;

pub(crate) use animation::{Animation, LONGEST_ANIMATION};
pub(crate) use json::read_versioned_json;
pub(crate) use pending::PendingFile;
pub(crate) use picture::{create_png, create_svg, encode_png};
pub(crate) use saved_run::{FRAMES, SUMMARY, SavedRun, claim_folder, read_scenario, read_summary};
pub(crate) use trace::DEFAULT_TRACE_FRAMES;
