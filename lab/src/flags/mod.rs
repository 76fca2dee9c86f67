//! Flags that several commands share.

mod capture;
mod gate;
mod scene;
mod variant;

pub(crate) use capture::CaptureFlags;
pub(crate) use gate::{GateFlags, VerdictFlags};
pub(crate) use scene::{ConsoleFlag, SceneFlags, resolve, seed, seeds};
pub(crate) use variant::{tried, variant};
