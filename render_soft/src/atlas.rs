//! Where sprites' pixels live.
//!
//! A page holds its images end to end, not side by side as a GPU's texture would: no space is
//! lost, and the processor reads a sprite from consecutive addresses.

use std::num::NonZeroU32;

use crate::{Colour, Image, Rect};

/// A page of an [`Atlas`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PageId(u32);

/// An image in an [`Atlas`]. It means nothing to any other atlas, which may panic on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// Counted from 1, so that an empty cell of a tile layer takes no extra space.
pub struct RegionId(NonZeroU32);

/// Every image that a [`DrawList`](crate::DrawList) can name, grouped into pages.
#[derive(Clone, Debug, Default)]
pub struct Atlas {
    pages: Vec<Page>,
    regions: Vec<Region>,
}

/// What a page held before it was blanked.
#[derive(Clone, Debug)]
pub struct SavedPage {
    id: PageId,
    page: Page,
}

#[derive(Clone, Debug, Default)]
struct Page {
    pixels: Vec<Colour>,
    spans: Vec<Span>,
}

#[derive(Clone, Copy, Debug)]
struct Region {
    page: PageId,
    first_pixel: usize,
    first_span: usize,
    width: i32,
    height: i32,
    pivot: (i32, i32),
}

/// The columns of a row that are left when its clear ends are trimmed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) start: i32,
    pub(crate) end: i32,
    /// Whether they can be copied instead of blended.
    pub(crate) opaque: bool,
}

/// A region as the painter reads it: one span a row.
#[derive(Clone, Copy)]
pub(crate) struct Texels<'a> {
    pub(crate) width: i32,
    pub(crate) pixels: &'a [Colour],
    pub(crate) spans: &'a [Span],
}

impl Atlas {
    /// Starts an empty page.
    pub fn add_page(&mut self) -> PageId {
        self.pages.push(Page::default());
        PageId(self.pages.len() as u32 - 1)
    }

    /// Copies `image` onto `page`. The `pivot` is the point by which a sprite is placed, measured
    /// from the image's top left corner; it may lie outside the image.
    pub fn add(&mut self, page: PageId, image: &Image, pivot: (i32, i32)) -> RegionId {
        let id = RegionId(NonZeroU32::MIN.saturating_add(self.regions.len() as u32));
        let Page { pixels, spans } = &mut self.pages[page.0 as usize];
        self.regions.push(Region {
            page,
            first_pixel: pixels.len(),
            first_span: spans.len(),
            width: image.width(),
            height: image.height(),
            pivot,
        });
        pixels.extend_from_slice(image.pixels());
        spans.extend(spans_of(image));
        id
    }

    /// Gives `region` the pixels of `image`, without allocating.
    ///
    /// # Panics
    ///
    /// If the two differ in size.
    pub fn replace(&mut self, region: RegionId, image: &Image) {
        let region = *self.region(region);
        assert_eq!(
            (image.width(), image.height()),
            (region.width, region.height),
            "a region can only be replaced by an image of its own size"
        );
        let page = &mut self.pages[region.page.0 as usize];
        page.pixels[region.first_pixel..][..image.pixels().len()].copy_from_slice(image.pixels());
        for (slot, span) in page.spans[region.first_span..].iter_mut().zip(spans_of(image)) {
            *slot = span;
        }
    }

    /// Makes every pixel of `page` clear. Its regions keep their sizes, so drawing them counts
    /// as much as before. Gives what the page held.
    pub fn blank_page(&mut self, id: PageId) -> SavedPage {
        let page = &mut self.pages[id.0 as usize];
        let saved = SavedPage { id, page: page.clone() };
        page.pixels.fill(Colour::CLEAR);
        page.spans.fill(Span::default());
        saved
    }

    /// Undoes [`Self::blank_page`].
    pub fn restore_page(&mut self, saved: &SavedPage) {
        let page = &mut self.pages[saved.id.0 as usize];
        page.pixels[..saved.page.pixels.len()].copy_from_slice(&saved.page.pixels);
        page.spans[..saved.page.spans.len()].copy_from_slice(&saved.page.spans);
    }

    /// Where `region` lands when its pivot is at `x`, `y`. Mirroring is about the pivot.
    #[inline]
    pub fn bounds(&self, region: RegionId, x: i32, y: i32, mirrored: bool) -> Rect {
        let &Region { width, height, pivot, .. } = self.region(region);
        let left_of_pivot = if mirrored { width - pivot.0 } else { pivot.0 };
        Rect::new(x.saturating_sub(left_of_pivot), y.saturating_sub(pivot.1), width, height)
    }

    /// The page that holds `region`.
    #[inline]
    pub fn page_of(&self, region: RegionId) -> PageId {
        self.region(region).page
    }

    /// A copy of the pixels of `region`.
    pub fn image(&self, region: RegionId) -> Image {
        let texels = self.texels(region);
        let mut image = Image::new(texels.width, texels.spans.len() as i32);
        image.pixels_mut().copy_from_slice(texels.pixels);
        image
    }

    #[inline]
    pub(crate) fn texels(&self, region: RegionId) -> Texels<'_> {
        let region = self.region(region);
        let page = &self.pages[region.page.0 as usize];
        let rows = region.height as usize;
        Texels {
            width: region.width,
            pixels: &page.pixels[region.first_pixel..][..rows * region.width as usize],
            spans: &page.spans[region.first_span..][..rows],
        }
    }

    #[inline]
    fn region(&self, region: RegionId) -> &Region {
        &self.regions[region.0.get() as usize - 1]
    }
}

fn spans_of(image: &Image) -> impl Iterator<Item = Span> {
    let width = image.width() as usize;
    (0..image.height() as usize).map(move |y| {
        let row = &image.pixels()[y * width..][..width];
        let shows = |pixel: &Colour| *pixel != Colour::CLEAR;
        let end = row.iter().rposition(shows).map_or(0, |last| last + 1);
        let start = row[..end].iter().position(shows).unwrap_or(0);
        let common_bits = row[start..end].iter().fold(u32::MAX, |bits, pixel| bits & pixel.0);
        Span { start: start as i32, end: end as i32, opaque: Colour(common_bits).alpha() == 255 }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mirroring_is_about_the_pivot() {
        let mut atlas = Atlas::default();
        let page = atlas.add_page();
        let region = atlas.add(page, &Image::new(10, 6), (3, 6));
        assert_eq!(atlas.bounds(region, 100, 50, false), Rect::new(97, 44, 10, 6));
        assert_eq!(atlas.bounds(region, 100, 50, true), Rect::new(93, 44, 10, 6));
    }

    #[test]
    fn blanking_a_page_spares_the_others() {
        let white = Image::filled(3, 2, Colour::WHITE);
        let mut atlas = Atlas::default();
        let pages = [atlas.add_page(), atlas.add_page()];
        let [blanked, spared] = pages.map(|page| atlas.add(page, &white, (0, 0)));
        atlas.blank_page(pages[0]);
        assert_eq!(atlas.image(blanked), Image::new(3, 2));
        assert_eq!(atlas.image(spared), white);
    }

    #[test]
    fn replacing_trims_the_rows_again_and_spares_the_neighbours() {
        let white = Image::filled(4, 1, Colour::WHITE);
        let mut atlas = Atlas::default();
        let page = atlas.add_page();
        let [before, replaced, after] = [(); 3].map(|()| atlas.add(page, &white, (0, 0)));
        let mut dot = Image::new(4, 1);
        dot.set(2, 0, Colour::WHITE.faded(9));
        atlas.replace(replaced, &dot);
        assert_eq!(atlas.image(replaced), dot);
        assert_eq!(atlas.texels(replaced).spans, [Span { start: 2, end: 3, opaque: false }]);
        assert_eq!([atlas.image(before), atlas.image(after)], [white.clone(), white]);
    }

    #[test]
    #[should_panic(expected = "an image of its own size")]
    fn replacing_with_another_size_panics() {
        let mut atlas = Atlas::default();
        let page = atlas.add_page();
        let region = atlas.add(page, &Image::new(2, 3), (0, 0));
        atlas.replace(region, &Image::new(3, 2));
    }
}
