//! Numbers with limits, checked as they are read so that an error has their place.

use serde::{Deserialize, Serialize};

/// A number from `LEAST` to `MOST`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub(crate) struct Bounded<const LEAST: u64, const MOST: u64>(pub(crate) f64);

// Each limit is far above any real cost, and keeps a frame's sums within their integers.
pub(crate) type Microseconds = Bounded<0, 10_000_000>;
pub(crate) type Garbage = Bounded<0, 1_000_000>;

impl<const LEAST: u64, const MOST: u64> Bounded<LEAST, MOST> {
    pub(crate) fn whole(self) -> u64 {
        self.0.round() as u64
    }
}

impl<const LEAST: u64, const MOST: u64> TryFrom<f64> for Bounded<LEAST, MOST> {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        if (LEAST as f64..=MOST as f64).contains(&number) {
            return Ok(Self(number));
        }
        Err(format!("this must be from {LEAST} to {MOST}, not {number:?}"))
    }
}

impl<const LEAST: u64, const MOST: u64> From<Bounded<LEAST, MOST>> for f64 {
    fn from(number: Bounded<LEAST, MOST>) -> Self {
        number.0
    }
}
