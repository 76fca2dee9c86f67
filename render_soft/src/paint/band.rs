//! A band: some whole rows of the picture. Each band is painted completely before the next.

use crate::{Colour, Image, Rect};

/// At 1280 columns this is 200 KB, so every step after the first finds its pixels in the cache.
pub(super) const BAND_ROWS: usize = 40;

pub(super) struct Band<'a> {
    /// Where the band is in the picture.
    pub(super) area: Rect,
    pub(super) pixels: &'a mut [Colour],
}

impl<'a> Band<'a> {
    /// Splits `image` into bands of `rows` rows, from the top.
    pub(super) fn split(image: &'a mut Image, rows: usize) -> impl Iterator<Item = Self> + Send {
        let width = image.width().max(1);
        let tops = (0..).step_by(rows);
        tops.zip(image.pixels_mut().chunks_mut(rows * width as usize)).map(move |(top, pixels)| {
            Self { area: Rect::new(0, top, width, pixels.len() as i32 / width), pixels }
        })
    }

    /// `length` pixels of the picture's row `y`, from column `x`. They must all be in the band.
    #[inline]
    pub(super) fn run_mut(&mut self, x: i32, y: i32, length: i32) -> &mut [Colour] {
        let start = (y - self.area.y) as usize * self.area.width as usize + x as usize;
        &mut self.pixels[start..start + length as usize]
    }
}
