//! How a console runs the DS's processors.

use serde::{Deserialize, Serialize};

/// The default is an interpreter, at the DS's own clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CpuOptions {
    /// The game's code is compiled for this machine as it is first run.
    pub recompiler: bool,
    /// The ARM9 has twice its cycles in each frame.
    pub double_clock: bool,
}
