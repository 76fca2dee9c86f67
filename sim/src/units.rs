//! Units of time and memory.

use derive_more::{Add, AddAssign, Sub, SubAssign, Sum};

/// A span of time in whole nanoseconds, so that sums are exact and runs repeat.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Add, AddAssign, Sub, SubAssign, Sum,
)]
pub struct Nanos(pub u64);

impl Nanos {
    /// No time.
    pub const ZERO: Self = Self(0);
    /// One second.
    pub const SECOND: Self = Self(1_000_000_000);

    /// Whole microseconds.
    pub const fn from_micros(micros: u64) -> Self {
        Self(micros * 1_000)
    }

    /// Whole milliseconds.
    pub const fn from_millis(millis: u64) -> Self {
        Self(millis * 1_000_000)
    }

    /// Rounds to the nearest nanosecond. A negative time or a NaN gives zero.
    pub fn from_seconds(seconds: f64) -> Self {
        Self((seconds * 1e9).round() as u64)
    }

    /// The same time as `duration`.
    pub fn from_duration(duration: std::time::Duration) -> Self {
        Self(duration.as_nanos() as u64)
    }

    /// In seconds.
    pub fn seconds(self) -> f64 {
        self.0 as f64 / 1e9
    }

    /// In milliseconds.
    pub fn millis(self) -> f64 {
        self.0 as f64 / 1e6
    }

    /// This time multiplied by `factor`, to the nearest nanosecond.
    pub fn scaled(self, factor: f64) -> Self {
        Self((self.0 as f64 * factor).round() as u64)
    }

    /// The difference, or zero if `other` is longer.
    pub const fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// Picoseconds, in which prices are added up, since a pixel costs less than a nanosecond.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Picos(pub(crate) u64);

impl Picos {
    pub(crate) fn from_micros(micros: f64) -> Self {
        Self((micros * 1e6).round() as u64)
    }

    pub(crate) fn from_nanos(time: Nanos) -> Self {
        Self(time.0.saturating_mul(1_000))
    }

    pub(crate) fn times(self, count: u64) -> Self {
        Self(self.0.saturating_mul(count))
    }

    pub(crate) fn scaled(self, factor: f64) -> Self {
        if factor == 1.0 { self } else { Self((self.0 as f64 * factor) as u64) }
    }

    pub(crate) fn add(&mut self, other: Self) {
        self.0 = self.0.saturating_add(other.0);
    }

    pub(crate) fn nanos(self) -> Nanos {
        Nanos(self.0 / 1_000)
    }
}

/// An amount of memory.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Add, AddAssign, Sub, SubAssign, Sum,
)]
pub struct Bytes(pub u64);

impl Bytes {
    /// No memory.
    pub const ZERO: Self = Self(0);

    /// Whole units of 1,024 bytes.
    pub(crate) const fn from_kib(kib: u64) -> Self {
        Self(kib << 10)
    }

    /// Whole units of 1,048,576 bytes.
    pub const fn from_mib(mib: u64) -> Self {
        Self(mib << 20)
    }

    /// In KB of 1,000 bytes, as the published tables count them.
    pub fn kb(self) -> f64 {
        self.0 as f64 / 1e3
    }

    /// This amount multiplied by `factor`, to the nearest byte.
    pub fn scaled(self, factor: f64) -> Self {
        Self((self.0 as f64 * factor).round() as u64)
    }

    pub(crate) fn times(self, count: u64) -> Self {
        Self(self.0.saturating_mul(count))
    }
}
