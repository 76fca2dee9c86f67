//! Messages for the terminal beside the window.

use std::fmt::Display;
use std::io::Write;

/// Prints a line on standard error. A failure is ignored, as there is nowhere to report it.
pub(crate) fn tell(message: impl Display) {
    _ = writeln!(std::io::stderr(), "{message}");
}
