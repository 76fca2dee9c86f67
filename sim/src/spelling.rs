//! Matching the names that people type.

use std::fmt;

/// More valid names than this make a message harder to read, not easier.
const MOST_NAMES_LISTED: usize = 24;

fn normalised(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| !matches!(c, '-' | '_')).flat_map(char::to_lowercase)
}

/// Whether two names differ at most in letter case, `-` and `_`.
pub fn same_name(a: &str, b: &str) -> bool {
    normalised(a).eq(normalised(b))
}

/// The one of `names` that `typed` is closest to.
pub fn nearest_name<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing is quadratic, and no name is this long.
    let typed: String = normalised(typed).take(100).collect();
    let likeness = |name: &str| {
        let name = String::from_iter(normalised(name));
        strsim::normalized_damerau_levenshtein(&typed, &name) + strsim::jaro_winkler(&typed, &name)
    };
    let scored = names.into_iter().map(|name| (likeness(name), name));
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, name)| name)
}

/// The error for a name that is not valid. Its message suggests the nearest valid name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    kind: &'static str,
    typed: String,
    valid: Vec<String>,
}

impl UnknownName {
    /// `typed` should have named a `kind` of thing, such as a "scene", from among `valid`.
    #[doc(hidden)]
    pub fn new(
        kind: &'static str,
        typed: &str,
        valid: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self { kind, typed: typed.to_owned(), valid: valid.into_iter().map(Into::into).collect() }
    }

    /// The kind of thing that should have been named, such as "scene".
    pub fn kind(&self) -> &'static str {
        self.kind
    }

    /// The name as it was typed.
    pub fn typed(&self) -> &str {
        &self.typed
    }

    /// The value that `typed` names among `choices`, by [`same_name`].
    #[doc(hidden)]
    pub fn choose<'a, T>(
        kind: &'static str,
        typed: &str,
        choices: impl IntoIterator<Item = (&'a str, T)>,
    ) -> Result<T, Self> {
        let mut valid = Vec::new();
        for (name, value) in choices {
            if same_name(name, typed) {
                return Ok(value);
            }
            valid.push(name);
        }
        Err(Self::new(kind, typed, valid))
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown {} `{}`", self.kind, self.typed)?;
        if let Some(nearest) = nearest_name(&self.typed, self.valid.iter().map(String::as_str)) {
            write!(f, "; the nearest is `{nearest}`")?;
        }
        if (2..=MOST_NAMES_LISTED).contains(&self.valid.len()) {
            write!(f, " (one of: {})", self.valid.join(", "))?;
        }
        Ok(())
    }
}

impl std::error::Error for UnknownName {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_separators_do_not_matter() {
        let choices = [("no-finalizer", 1), ("cached", 2)];
        assert_eq!(UnknownName::choose("loader", "No_Finalizer", choices), Ok(1));
    }

    #[test]
    fn the_message_names_the_nearest_choice() {
        let error = UnknownName::choose("loader", "cahced", [("dccm", 1), ("cached", 2)]);
        assert_eq!(
            error.unwrap_err().to_string(),
            "unknown loader `cahced`; the nearest is `cached` (one of: dccm, cached)"
        );
    }
}
