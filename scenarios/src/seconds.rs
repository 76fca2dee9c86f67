//! Times that a user gives.

use std::str::FromStr;

use framelab_sim::Nanos;
use serde::{Deserialize, Serialize};

/// The longest run.
pub(crate) const A_DAY: Nanos = Nanos::from_millis(86_400_000);
const LONGEST: f64 = (A_DAY.0 / Nanos::SECOND.0) as f64;

/// A number of seconds from 0 to a day.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Seconds(f64);

impl Seconds {
    /// In whole nanoseconds.
    pub fn nanos(self) -> Nanos {
        Nanos::from_seconds(self.0)
    }

    pub(crate) const fn whole(seconds: u16) -> Self {
        Self(seconds as f64)
    }

    /// `time`, or a day if it is longer.
    pub fn at_most_a_day(time: Nanos) -> Self {
        Self(time.seconds().min(LONGEST))
    }

    /// Refuses a length of nothing, where that means nothing.
    pub fn above_zero(self) -> Result<Self, String> {
        if self.nanos() > Nanos::ZERO {
            Ok(self)
        } else {
            Err("the time must be above 0".to_owned())
        }
    }
}

impl TryFrom<f64> for Seconds {
    type Error = String;

    fn try_from(seconds: f64) -> Result<Self, String> {
        if (0.0..=LONGEST).contains(&seconds) {
            return Ok(Self(seconds));
        }
        Err(format!("a time must be from 0 to {LONGEST} seconds, not {seconds:?}"))
    }
}

impl From<Seconds> for f64 {
    fn from(seconds: Seconds) -> Self {
        seconds.0
    }
}

impl FromStr for Seconds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse::<f64>().map_err(|_| "expected a number of seconds".to_owned())?.try_into()
    }
}

/// For a field that may be left out, and may not be zero.
pub(crate) fn some_length<'de, D: serde::Deserializer<'de>>(
    from: D,
) -> Result<Option<Seconds>, D::Error> {
    let seconds = Option::<Seconds>::deserialize(from)?;
    seconds.map(Seconds::above_zero).transpose().map_err(serde::de::Error::custom)
}
