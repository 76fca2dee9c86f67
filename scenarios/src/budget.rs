//! A limit on one figure of a run's summary.

use std::str::FromStr;

use crate::InputError;
use crate::settings::{OwnFiles, Source, Value, WordList, Words};

/// `KEY=MAX`: the run fails its check if the figure `key` is above `max`.
#[derive(Clone, Debug, PartialEq, derive_more::Display)]
#[display("{key}={max}")]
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

impl Value for Vec<Budget> {
    type Saved = WordList<Budget>;
    const REPEATS: bool = true;

    fn parse(words: Words) -> Result<Self, InputError> {
        words.parse_each(str::parse)
    }

    fn read(saved: &Self::Saved, source: Source) -> Result<Self, InputError> {
        let placed = |it: Budget| Budget { place: source.document.place_of(&it.key), ..it };
        Ok(saved.items().map(placed).collect())
    }

    fn save(&self, _: &mut OwnFiles) -> Option<Self::Saved> {
        Some(WordList::new(self))
    }

    fn describe(&self) -> String {
        self.iter().map(Budget::to_string).collect::<Vec<_>>().join(", ")
    }

    /// A new budget replaces only those of its key.
    fn change_to(&mut self, new: Self) {
        self.retain(|old| !new.iter().any(|it| it.has_key_of(old)));
        self.extend(new);
    }
}
