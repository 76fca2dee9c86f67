//! The standard streams: results on one, and everything else on the other.

use std::fmt::Display;
use std::io::{ErrorKind, IsTerminal, Write};

use framelab_study::Error;
use serde::Serialize;

pub(crate) fn print(result: &str) -> Result<(), Error> {
    check_written(std::io::stdout().write_all(result.as_bytes()))
}

/// Checks a write to standard output. A reader that has stopped listening, as `head` does, is no error.
pub(crate) fn check_written(outcome: std::io::Result<()>) -> Result<(), Error> {
    match outcome.and_then(|()| std::io::stdout().flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::input("standard output", format!("cannot write there: {error}")))
        }
        _ => Ok(()),
    }
}

/// Prints a message on standard error. If that fails, there is nowhere left to report it.
pub(crate) fn tell(message: impl Display) {
    let (mut stderr, message) = (std::io::stderr(), format!("{message}\n"));
    // A log keeps each message on its line, to be searched.
    let message =
        if stderr.is_terminal() { framelab_pages::text::fitted(&message) } else { message };
    _ = stderr.write_all(message.as_bytes());
}

pub(crate) fn warn(warnings: impl IntoIterator<Item = impl Display>) {
    warnings.into_iter().for_each(|warning| tell(format_args!("warning: {warning}")));
}

pub(crate) fn to_json(value: &impl Serialize) -> String {
    // Only a map with keys that are not strings could fail, and no output has one.
    serde_json::to_string_pretty(value).unwrap_or_default() + "\n"
}
