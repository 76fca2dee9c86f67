//! An image as the painter reads it: blocks of eight pixels, listed by their opacity.
//!
//! Clear blocks are not listed, opaque ones are copied and the rest are blended. So drawing is two
//! flat loops, with no branch that depends on the shape.

use std::ops::Range;

use crate::{Colour, Image};

/// The pixels in a block, and in one SIMD vector.
pub(crate) const LANES: usize = 8;

#[derive(Clone, Debug, Default)]
pub(crate) struct Blocks {
    /// The opaque blocks and the partly clear ones, each from the top row down.
    lists: [List; 2],
}

#[derive(Clone, Debug, Default)]
struct List {
    pixels: Vec<[u32; LANES]>,
    /// Each block's first column and its row.
    places: Vec<[i32; 2]>,
    /// For each row and for the end, how many blocks come before it.
    starts: Vec<u32>,
}

/// Consecutive blocks of one list: their places and their pixels.
pub(crate) type BlockRun<'a> = (&'a [[i32; 2]], &'a [[u32; LANES]]);

impl Blocks {
    /// Replaces the blocks with those of `image`.
    pub(crate) fn set(&mut self, image: &Image) {
        for list in &mut self.lists {
            list.pixels.clear();
            list.places.clear();
            list.starts.clear();
        }
        let width = image.width() as usize;
        for y in 0..image.height() {
            self.mark_row();
            let row = &image.pixels()[y as usize * width..][..width];
            for (x, pixels) in (0..).step_by(LANES).zip(row.chunks(LANES)) {
                let block: [u32; LANES] = pixels.try_into().map_or_else(
                    |_| std::array::from_fn(|lane| pixels.get(lane).map_or(0, |it| it.0)),
                    |whole: [Colour; LANES]| whole.map(|it| it.0),
                );
                if block.iter().fold(0, |any, pixel| any | pixel) != 0 {
                    let common_bits = block.iter().fold(u32::MAX, |all, pixel| all & pixel);
                    let list = &mut self.lists[usize::from(Colour(common_bits).alpha() < 255)];
                    list.pixels.push(block);
                    list.places.push([x, y]);
                }
            }
        }
        self.mark_row();
    }

    /// Makes room for any image of the same size as `image`.
    pub(crate) fn reserve(&mut self, image: &Image) {
        let most = (image.width() as usize).div_ceil(LANES) * image.height() as usize;
        for list in &mut self.lists {
            list.pixels.reserve_exact(most - list.pixels.len());
            list.places.reserve_exact(most - list.places.len());
        }
    }

    /// The opaque blocks of `rows`, and the partly clear ones.
    #[inline(always)]
    pub(crate) fn in_rows(&self, rows: Range<usize>) -> [BlockRun<'_>; 2] {
        [self.lists[0].in_rows(rows.clone()), self.lists[1].in_rows(rows)]
    }

    pub(crate) fn opaque_pixels(&self) -> usize {
        LANES * self.lists[0].pixels.len()
    }

    /// Writes the blocks' pixels into `image`, which must be clear.
    pub(crate) fn copy_to(&self, image: &mut Image) {
        for List { places, pixels, .. } in &self.lists {
            for (&[left, y], block) in places.iter().zip(pixels) {
                (left..).zip(block).for_each(|(x, &pixel)| image.set(x, y, Colour(pixel)));
            }
        }
    }

    fn mark_row(&mut self) {
        self.lists.iter_mut().for_each(|list| list.starts.push(list.pixels.len() as u32));
    }
}

impl List {
    #[inline(always)]
    fn in_rows(&self, rows: Range<usize>) -> BlockRun<'_> {
        let run = self.starts[rows.start] as usize..self.starts[rows.end] as usize;
        (&self.places[run.clone()], &self.pixels[run])
    }
}
