//! One module for each command: its arguments, and what it does with them.

pub(crate) mod calibrate;
pub(crate) mod compare;
pub(crate) mod completions;
pub(crate) mod diff;
pub(crate) mod flow;
pub(crate) mod heap;
pub(crate) mod lesson;
pub(crate) mod level;
pub(crate) mod list;
pub(crate) mod machine;
pub(crate) mod merge;
pub(crate) mod new;
pub(crate) mod play;
pub(crate) mod repl;
pub(crate) mod replay;
pub(crate) mod reproduce;
pub(crate) mod run;
pub(crate) mod scan;
pub(crate) mod stats;
pub(crate) mod sweep;
