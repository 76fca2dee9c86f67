//! Fixed-point lengths: the DS has no floating-point unit.

use bytemuck::{Pod, Zeroable};

use crate::STEP_MILLIHERTZ;

/// A length in host pixels, with 8 fraction bits.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
pub struct Fixed(i32);

impl Fixed {
    /// No length.
    pub const ZERO: Self = Self(0);
    /// The raw value of one pixel.
    pub const RAW_PER_PIXEL: i32 = 256;

    /// A whole number of pixels. Saturates beyond about 8 million.
    pub const fn from_pixels(pixels: i32) -> Self {
        Self(pixels.saturating_mul(Self::RAW_PER_PIXEL))
    }

    /// A length from 256ths of a pixel.
    pub const fn from_raw(raw: i32) -> Self {
        Self(raw)
    }

    /// The length in 256ths of a pixel.
    pub const fn raw(self) -> i32 {
        self.0
    }

    /// The length in whole pixels, rounded down.
    pub const fn pixels(self) -> i32 {
        self.0.div_euclid(Self::RAW_PER_PIXEL)
    }

    /// This length, kept within `limit` of zero.
    pub(crate) fn limited(self, limit: Self) -> Self {
        self.clamp(-limit, limit)
    }

    /// This length, moved towards `target` by at most `change`.
    pub(crate) fn towards(self, target: Self, change: Self) -> Self {
        self + (target - self).limited(change)
    }

    pub(crate) fn distance(self, other: Self) -> Self {
        (self - other).max(other - self)
    }
}

/// A speed in pixels a second, as pixels a step.
pub(crate) const fn per_second(pixels: i32) -> Fixed {
    Fixed::from_raw(pixels * Fixed::RAW_PER_PIXEL * 1000 / STEP_MILLIHERTZ as i32)
}

// The operators saturate, so that debug and release builds agree on every input.
impl core::ops::Add for Fixed {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl core::ops::Sub for Fixed {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl core::ops::Neg for Fixed {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

/// A position in pixels, or a velocity in pixels a step.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
pub struct Vector {
    /// Grows to the right.
    pub x: Fixed,
    /// Grows downwards.
    pub y: Fixed,
}

impl Vector {
    /// The origin, or rest.
    pub const ZERO: Self = Self::from_pixels(0, 0);

    /// A vector of whole pixels.
    pub const fn from_pixels(x: i32, y: i32) -> Self {
        Self { x: Fixed::from_pixels(x), y: Fixed::from_pixels(y) }
    }

    /// This vector with each axis kept within `limit` of zero.
    pub(crate) fn limited(self, limit: Fixed) -> Self {
        Self { x: self.x.limited(limit), y: self.y.limited(limit) }
    }
}
