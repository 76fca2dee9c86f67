//! A list that needs no brackets around a single element.

use serde::{Deserialize, Serialize};

/// One path, or a list of them.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a path or a name in quotes, or a list of them")]
pub enum OneOrMore {
    /// Written without brackets.
    One(String),
    /// Written as a list.
    More(Vec<String>),
}

impl Default for OneOrMore {
    fn default() -> Self {
        Self::More(Vec::new())
    }
}

impl OneOrMore {
    /// The elements, however they were written.
    pub fn as_list(&self) -> &[String] {
        match self {
            Self::One(one) => std::slice::from_ref(one),
            Self::More(more) => more,
        }
    }
}
