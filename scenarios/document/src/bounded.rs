//! Numbers with limits, checked as they are read so that an error has their place.

use serde::{Deserialize, Serialize};

/// A number from `LEAST` to `MOST`.
#[derive(Clone, Copy, Debug, Default, PartialEq, derive_more::Into, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Bounded<const LEAST: u64, const MOST: u64, const IS_WHOLE: bool = false>(pub f64);

/// The time of one unit of work. This limit and the next are far above any real cost, and keep a frame's sums within their integers.
pub type Microseconds = Bounded<0, 10_000_000>;
/// Bytes of garbage from one unit of work.
pub type Garbage = Bounded<0, 1_000_000>;

impl<const LEAST: u64, const MOST: u64, const IS_WHOLE: bool> Bounded<LEAST, MOST, IS_WHOLE> {
    /// The nearest whole number.
    pub fn whole(self) -> u64 {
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
