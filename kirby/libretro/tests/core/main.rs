//! The console, through our own test core.

#[path = "../common/mod.rs"]
mod common;
mod cpu;
mod lifetime;
mod pictures;
mod playing;
mod refusals;
mod test_dir;
