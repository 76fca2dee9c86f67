//! Bad input, with its place and its cause.

use std::fmt;

/// Something that the user gave cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    /// A file with its line and column, or a flag.
    place: String,
    cause: String,
    /// The offending line, with a mark under it.
    excerpt: Option<String>,
}

impl InputError {
    /// `cause` is wrong at `place`.
    pub fn new(place: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self { place: place.to_string(), cause: cause.to_string(), excerpt: None }
    }

    pub(crate) fn with_excerpt(self, excerpt: String) -> Self {
        Self { excerpt: Some(excerpt), ..self }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.cause)?;
        self.excerpt.iter().try_for_each(|excerpt| write!(f, "\n{excerpt}"))
    }
}

impl std::error::Error for InputError {}
