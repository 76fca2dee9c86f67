//! Bad input, with its place and its cause.

use std::fmt::Display;

/// Something that the user gave cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct InputError {
    /// A file with its line and column, or a flag.
    place: String,
    cause: String,
}

impl InputError {
    /// `cause` is wrong at `place`.
    pub fn new(place: impl Display, cause: impl Display) -> Self {
        Self { place: place.to_string(), cause: cause.to_string() }
    }
}
