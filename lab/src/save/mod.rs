//! Files that a command leaves behind.

mod pending;
mod picture;
mod saved_run;

pub(crate) use pending::PendingFile;
pub(crate) use picture::{create_png, encode_png};
pub(crate) use saved_run::{SavedRun, claim_folder, read_scenario, read_summary};
