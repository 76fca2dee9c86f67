//! Frequencies, held exactly.

use std::fmt;

use crate::Nanos;

/// Nanoseconds times millihertz in one period.
pub(super) const ONE_PERIOD: u128 = 1_000_000_000_000;

/// A frequency, in whole millihertz. A period is seldom a whole number of
/// nanoseconds, so rates are multiplied and never inverted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rate {
    millihertz: u32,
}

impl Rate {
    /// The rate of `millihertz` thousandths of a hertz, and at least one.
    pub const fn from_millihertz(millihertz: u32) -> Self {
        Self { millihertz: if millihertz == 0 { 1 } else { millihertz } }
    }

    /// In hertz.
    pub fn hertz(self) -> f64 {
        f64::from(self.millihertz) / 1e3
    }

    /// The time that `count` periods take, rounded up.
    pub fn periods(self, count: u64) -> Nanos {
        Nanos((u128::from(count) * ONE_PERIOD).div_ceil(self.millihertz.into()) as u64)
    }

    /// The fewest periods that hold `time`, and at least one.
    pub fn periods_to_fit(self, time: Nanos) -> u64 {
        self.measure(time).div_ceil(ONE_PERIOD).max(1) as u64
    }

    /// `time` in units of which [`ONE_PERIOD`] make a period.
    pub(super) fn measure(self, time: Nanos) -> u128 {
        u128::from(time.0) * u128::from(self.millihertz)
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.hertz().fmt(f)
    }
}
