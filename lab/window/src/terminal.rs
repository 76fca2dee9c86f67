//! Messages for the terminal beside the window.

use std::fmt::Display;
use std::io::Write;

/// Prints a line on standard error. If even that cannot be done, nobody is left to tell.
pub(crate) fn tell(message: impl Display) {
    _ = writeln!(std::io::stderr(), "{message}");
}
