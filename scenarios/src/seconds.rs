//! Times that a user gives.

use std::str::FromStr;

use derive_more::Into;
use framelab_sim::Nanos;
use serde::{Deserialize, Serialize};

use crate::InputError;
use crate::settings::{OwnFiles, Source, Value, Words};

/// The longest run.
pub(crate) const A_DAY: Nanos = Nanos::from_millis(86_400_000);
const LONGEST: f64 = (A_DAY.0 / Nanos::SECOND.0) as f64;

/// A number of seconds from 0 to a day.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Into, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Seconds(f64);

impl Seconds {
    /// In whole nanoseconds.
    pub fn nanos(self) -> Nanos {
        Nanos::from_seconds(self.0)
    }

    /// `time`, or a day if it is longer.
    pub fn at_most_a_day(time: Nanos) -> Self {
        Self(time.seconds().min(LONGEST))
    }

    /// Refuses zero, for a time that is a length or an interval.
    pub fn above_zero(self) -> Result<Self, String> {
        (self.nanos() > Nanos::ZERO).then_some(self).ok_or("the time must be above 0".to_owned())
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

impl FromStr for Seconds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse::<f64>().map_err(|_| "expected a number of seconds".to_owned())?.try_into()
    }
}

/// A time in a file that may not be zero.
#[derive(Clone, Copy, Debug, PartialEq, Into, Serialize, Deserialize)]
#[serde(try_from = "Seconds", into = "Seconds")]
pub(crate) struct Length(pub(crate) Seconds);

impl TryFrom<Seconds> for Length {
    type Error = String;

    fn try_from(seconds: Seconds) -> Result<Self, String> {
        seconds.above_zero().map(Self)
    }
}

/// As a setting, a time is a length.
impl Value for Seconds {
    type Saved = Length;
    const SAVES_NONE: bool = true;

    fn parse(words: Words) -> Result<Self, InputError> {
        words.parse_one(|word| word.parse::<Self>()?.above_zero())
    }

    fn read(saved: &Length, _: Source) -> Result<Self, InputError> {
        Ok(saved.0)
    }

    fn save(&self, _: &mut OwnFiles) -> Option<Length> {
        Some(Length(*self))
    }

    fn describe(&self) -> String {
        self.0.to_string()
    }
}
