//! One module for each command: its arguments, and what it does with them.

pub(crate) mod heap;
pub(crate) mod level;
pub(crate) mod list;
pub(crate) mod play;
pub(crate) mod run;
