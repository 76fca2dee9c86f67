//! A limit on one figure of a run's summary.

use std::fmt;
use std::str::FromStr;

use crate::read::Document;

/// `KEY=MAX`: the run fails its check if the figure `key` is above `max`.
#[derive(Clone, Debug, PartialEq)]
pub struct Budget {
    /// The figure's key in the summary. Dots reach inner keys.
    pub key: String,
    /// The highest value that passes.
    pub max: f64,
    /// The flag or the line that set it, for messages.
    pub place: String,
}

impl Budget {
    /// Whether both limit the same figure, however they spell it.
    pub fn has_key_of(&self, other: &Self) -> bool {
        framelab_sim::same_name(&self.key, &other.key)
    }

    pub(crate) fn found_in(self, document: &Document) -> Self {
        Self { place: document.place_of(&self.key), ..self }
    }
}

impl FromStr for Budget {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (key, max) =
            text.rsplit_once('=').ok_or("expected KEY=MAX, such as frame_ms.p99=16.7")?;
        let max = max.trim().parse().ok().filter(|max: &f64| max.is_finite() && *max >= 0.0);
        let max = max.ok_or("the limit after `=` must be a finite number, from 0 up")?;
        Ok(Self { key: key.trim().to_owned(), max, place: format!("--budget {text}") })
    }
}

impl fmt::Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.key, self.max)
    }
}
