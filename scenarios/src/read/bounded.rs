//! Numbers with limits, checked as they are read so that an error has their place.

use serde::{Deserialize, Serialize};

/// A number from `LEAST` to `MOST`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub(crate) struct Bounded<const LEAST: u64, const MOST: u64, const IS_WHOLE: bool = false>(
    pub(crate) f64,
);

// Each limit is far above any real cost, and keeps a frame's sums within their integers.
pub(crate) type Microseconds = Bounded<0, 10_000_000>;
pub(crate) type Garbage = Bounded<0, 1_000_000>;

impl<const LEAST: u64, const MOST: u64, const IS_WHOLE: bool> Bounded<LEAST, MOST, IS_WHOLE> {
    pub(crate) fn whole(self) -> u64 {
        self.0.round() as u64
    }
}

impl<const LEAST: u64, const MOST: u64, const IS_WHOLE: bool> TryFrom<f64>
    for Bounded<LEAST, MOST, IS_WHOLE>
{
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        if (LEAST as f64..=MOST as f64).contains(&number) && !(IS_WHOLE && number.fract() > 0.0) {
            return Ok(Self(number));
        }
        let kind = if IS_WHOLE { "a whole number " } else { "" };
        Err(format!("this must be {kind}from {LEAST} to {MOST}, not {number:?}"))
    }
}

impl<const LEAST: u64, const MOST: u64, const IS_WHOLE: bool> From<Bounded<LEAST, MOST, IS_WHOLE>>
    for f64
{
    fn from(number: Bounded<LEAST, MOST, IS_WHOLE>) -> Self {
        number.0
    }
}
