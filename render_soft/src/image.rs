//! A picture in memory.

use crate::{Colour, Rect};

/// Rows of pixels, the top row first, with no padding.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image {
    width: i32,
    height: i32,
    pixels: Vec<Colour>,
}

impl Image {
    /// A clear image. A negative side counts as 0.
    pub fn new(width: i32, height: i32) -> Self {
        Self::filled(width, height, Colour::CLEAR)
    }

    /// An image of one colour.
    pub fn filled(width: i32, height: i32, colour: Colour) -> Self {
        let mut image = Self::default();
        image.reset(width, height, colour);
        image
    }

    /// An image with `colour_at(x, y)` in each pixel.
    pub fn from_fn(width: i32, height: i32, colour_at: impl Fn(i32, i32) -> Colour) -> Self {
        let mut image = Self::new(width, height);
        (0..height).for_each(|y| (0..width).for_each(|x| image.set(x, y, colour_at(x, y))));
        image
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> i32 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> i32 {
        self.height
    }

    /// Every pixel, row by row.
    pub fn pixels(&self) -> &[Colour] {
        &self.pixels
    }

    /// Every pixel, row by row, to change.
    pub fn pixels_mut(&mut self) -> &mut [Colour] {
        &mut self.pixels
    }

    /// The pixel at `x`, `y`. Everything outside the image is clear.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> Colour {
        self.index(x, y).map_or(Colour::CLEAR, |index| self.pixels[index])
    }

    /// Replaces the pixel at `x`, `y`, if that is inside the image.
    #[inline]
    pub fn set(&mut self, x: i32, y: i32, colour: Colour) {
        if let Some(index) = self.index(x, y) {
            self.pixels[index] = colour;
        }
    }

    /// Red, green, blue and straight alpha for each pixel, as a PNG holds them.
    pub fn to_rgba8(&self) -> Vec<u8> {
        self.pixels.iter().flat_map(|pixel| pixel.straight()).collect()
    }

    /// A copy in which each pixel is a square of `factor` pixels a side.
    pub fn scaled(&self, factor: i32) -> Self {
        Self::from_fn(self.width * factor, self.height * factor, |x, y| {
            self.get(x / factor, y / factor)
        })
    }

    /// Makes this an image of one colour, keeping its storage.
    pub(crate) fn reset(&mut self, width: i32, height: i32, colour: Colour) {
        (self.width, self.height) = (width.max(0), height.max(0));
        self.pixels.clear();
        self.pixels.resize(self.width as usize * self.height as usize, colour);
    }

    #[inline]
    pub(crate) fn rect(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    #[inline]
    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let inside = (x as u32) < self.width as u32 && (y as u32) < self.height as u32;
        inside.then(|| y as usize * self.width as usize + x as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outside_is_clear_and_cannot_be_set() {
        let mut image = Image::new(2, 2);
        image.set(2, 0, Colour::WHITE);
        image.set(-1, 1, Colour::WHITE);
        assert_eq!(image, Image::new(2, 2));
        assert_eq!(Image::filled(2, 2, Colour::WHITE).get(0, 2), Colour::CLEAR);
    }

    #[test]
    fn scaling_repeats_pixels() {
        let mut image = Image::new(2, 1);
        image.set(1, 0, Colour::rgb(1, 2, 3));
        let row = [[0; 4], [0; 4], [1, 2, 3, 255], [1, 2, 3, 255]].concat();
        assert_eq!(image.scaled(2).to_rgba8(), row.repeat(2));
    }
}
