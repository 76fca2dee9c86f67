//! A what-if about one hook point, as a user writes it.

use std::fmt;
use std::str::FromStr;

use framelab_sim::WhatIf;

use crate::Choice;

/// `drop:HOOK`, `lift:HOOK` or `merge:HOOK`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Supposition {
    /// What is supposed.
    pub what_if: WhatIf,
    /// The point's name, which is checked when the game is assembled.
    pub point: String,
}

impl Choice for WhatIf {
    const KIND: &'static str = "what-if";
    const ALL: &'static [(&'static str, Self)] =
        &[("drop", Self::Drop), ("lift", Self::Lift), ("merge", Self::Merge)];
}

impl FromStr for Supposition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (verb, point) =
            text.split_once(':').ok_or("expected drop:HOOK, lift:HOOK or merge:HOOK")?;
        let what_if = WhatIf::named(verb.trim()).map_err(|unknown| unknown.to_string())?;
        Ok(Self { what_if, point: point.trim().to_owned() })
    }
}

impl fmt::Display for Supposition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.what_if.name(), self.point)
    }
}
