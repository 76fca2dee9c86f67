//! A pixel, and the plain blending arithmetic that the SIMD kernels must match.

use bytemuck::{Pod, Zeroable};

/// A colour as `0xAARRGGBB`, with red, green and blue already multiplied by alpha.
///
/// A channel above alpha adds light to what is behind it; blending saturates.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Colour(pub u32);

impl Colour {
    /// Fully transparent: blending it changes no pixel.
    pub const CLEAR: Self = Self(0);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Opaque white: as a tint, it changes no pixel.
    pub const WHITE: Self = Self::rgb(255, 255, 255);

    /// An opaque colour.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self::from_channels([red, green, blue, 255])
    }

    /// A colour from straight (not premultiplied) channels.
    pub const fn rgba(red: u8, green: u8, blue: u8, alpha: u8) -> Self {
        Self::rgb(red, green, blue).faded(alpha)
    }

    /// The colour with these premultiplied channels: red, green, blue and alpha.
    #[doc(hidden)]
    #[inline]
    pub const fn from_channels([red, green, blue, alpha]: [u8; 4]) -> Self {
        Self(u32::from_be_bytes([alpha, red, green, blue]))
    }

    /// The premultiplied channels: red, green, blue and alpha.
    #[inline]
    pub const fn channels(self) -> [u8; 4] {
        self.0.rotate_left(8).to_be_bytes()
    }

    /// The colour's opacity, from 0 to 255.
    #[inline]
    pub const fn alpha(self) -> u8 {
        (self.0 >> 24) as u8
    }

    /// This colour at `opacity` / 255 of its strength.
    #[inline]
    pub const fn faded(self, opacity: u8) -> Self {
        self.multiply(Self::from_channels([opacity; 4]))
    }

    /// The product of two colours, channel by channel.
    #[doc(hidden)]
    #[inline]
    pub const fn multiply(self, other: Self) -> Self {
        let (a, b) = (self.channels(), other.channels());
        Self::from_channels([
            product(a[0], b[0]),
            product(a[1], b[1]),
            product(a[2], b[2]),
            product(a[3], b[3]),
        ])
    }

    /// This colour laid over `behind`: Porter and Duff's OVER.
    #[doc(hidden)]
    #[inline]
    pub fn over(self, behind: Self) -> Self {
        self.saturating_add(behind.faded(255 - self.alpha()))
    }

    /// The sum of two colours, channel by channel, stopping at 255.
    #[doc(hidden)]
    #[inline]
    pub fn saturating_add(self, other: Self) -> Self {
        let (a, b) = (self.channels(), other.channels());
        Self::from_channels(std::array::from_fn(|i| a[i].saturating_add(b[i])))
    }

    /// The channels with alpha divided out again, as image files hold them.
    pub(crate) fn straight(self) -> [u8; 4] {
        let [red, green, blue, alpha] = self.channels();
        if alpha == 0 || alpha == 255 {
            return self.channels();
        }
        let divisor = u32::from(alpha);
        let restore = |value: u8| ((u32::from(value) * 255 + divisor / 2) / divisor).min(255) as u8;
        [restore(red), restore(green), restore(blue), alpha]
    }
}

impl std::fmt::Debug for Colour {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Colour({:#010x})", self.0)
    }
}

/// `a * b / 255`, rounded to the nearest.
#[inline]
const fn product(a: u8, b: u8) -> u8 {
    ((a as u16 * b as u16 + 127) / 255) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn straight_alpha_is_premultiplied_and_restored() {
        let half_orange = Colour::rgba(255, 128, 0, 128);
        assert_eq!(half_orange, Colour(0x8080_4000));
        assert_eq!(half_orange.straight(), [255, 128, 0, 128]);
    }

    #[test]
    fn over_keeps_what_the_front_colour_lets_through() {
        let blue = Colour::rgb(0, 0, 255);
        assert_eq!(Colour::CLEAR.over(blue), blue);
        assert_eq!(Colour::WHITE.over(blue), Colour::WHITE);
        assert_eq!(Colour::rgba(255, 0, 0, 51).over(blue), Colour::rgb(51, 0, 204));
    }
}
