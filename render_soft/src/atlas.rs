//! The texture atlas, which holds every sprite's pixels.

use std::num::NonZeroU32;
use std::sync::Arc;

use crate::blocks::Blocks;
use crate::{Image, Rect};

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
    pages: u32,
    regions: Vec<Region>,
    /// Each region's pixels. Kept apart from `regions`, which even an unpainted frame reads, and shared
    /// with the atlas's clones.
    blocks: Vec<Arc<Blocks>>,
}

/// What a page held before it was blanked.
#[derive(Clone, Debug)]
pub struct SavedPage(Vec<(usize, Arc<Blocks>)>);

#[derive(Clone, Copy, Debug)]
struct Region {
    page: PageId,
    width: i32,
    height: i32,
    pivot: (i32, i32),
}

/// A region as the painter reads it.
#[derive(Clone, Copy)]
pub(crate) struct Texels<'a> {
    pub(crate) width: i32,
    pub(crate) height: i32,
    pub(crate) blocks: &'a Blocks,
}

impl RegionId {
    #[inline]
    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl Atlas {
    /// Whether it has no page yet.
    pub fn is_empty(&self) -> bool {
        self.pages == 0
    }

    /// Starts an empty page.
    pub fn add_page(&mut self) -> PageId {
        self.pages += 1;
        PageId(self.pages - 1)
    }

    /// Copies `image` onto `page`. The `pivot` is the point by which a sprite is placed, measured
    /// from the image's top left corner; it may lie outside the image.
    pub fn add(&mut self, page: PageId, image: &Image, pivot: (i32, i32)) -> RegionId {
        let id = RegionId(NonZeroU32::MIN.saturating_add(self.regions.len() as u32));
        self.regions.push(Region { page, width: image.width(), height: image.height(), pivot });
        Arc::make_mut(self.blocks.push_mut(Arc::default())).set(image);
        id
    }

    /// Gives `region` the pixels of `image`. Only the first time allocates.
    ///
    /// # Panics
    ///
    /// If the two differ in size.
    pub fn replace(&mut self, region: RegionId, image: &Image) {
        let Region { width, height, .. } = self.regions[region.index()];
        assert_eq!(
            (image.width(), image.height()),
            (width, height),
            "a region can only be replaced by an image of its own size"
        );
        let blocks = Arc::make_mut(&mut self.blocks[region.index()]);
        blocks.reserve(image);
        blocks.set(image);
    }

    /// Makes every pixel of `page` clear. Its regions keep their sizes, so drawing them costs
    /// as much as before. Gives what the page held.
    pub fn blank_page(&mut self, page: PageId) -> SavedPage {
        let on_page = (0..self.regions.len()).filter(|&index| self.regions[index].page == page);
        let saved: Vec<_> = on_page.map(|index| (index, self.blocks[index].clone())).collect();
        saved.iter().for_each(|&(index, _)| Arc::make_mut(&mut self.blocks[index]).clear());
        SavedPage(saved)
    }

    /// Undoes [`Self::blank_page`].
    pub fn restore_page(&mut self, saved: &SavedPage) {
        saved.0.iter().for_each(|(index, blocks)| self.blocks[*index].clone_from(blocks));
    }

    /// Where `region` lands when its pivot is at `x`, `y`. Mirroring is about the pivot.
    #[inline]
    pub fn bounds(&self, region: RegionId, x: i32, y: i32, mirrored: bool) -> Rect {
        let Region { width, height, pivot, .. } = self.regions[region.index()];
        let left_of_pivot = if mirrored { width - pivot.0 } else { pivot.0 };
        Rect::new(x.saturating_sub(left_of_pivot), y.saturating_sub(pivot.1), width, height)
    }

    /// The page that holds `region`.
    #[inline]
    pub fn page_of(&self, region: RegionId) -> PageId {
        self.regions[region.index()].page
    }

    /// A copy of the pixels of `region`.
    pub fn image(&self, region: RegionId) -> Image {
        let Texels { width, height, blocks } = self.texels(region);
        let mut image = Image::new(width, height);
        blocks.copy_to(&mut image);
        image
    }

    #[inline]
    pub(crate) fn texels(&self, region: RegionId) -> Texels<'_> {
        let Region { width, height, .. } = self.regions[region.index()];
        Texels { width, height, blocks: &self.blocks[region.index()] }
    }

    /// Whether `region` is a fully opaque square, `side` pixels wide.
    #[inline]
    pub(crate) fn is_opaque_square(&self, region: RegionId, side: i32) -> bool {
        let Texels { width, height, blocks } = self.texels(region);
        (width, height) == (side, side) && blocks.opaque_pixels() == (side * side) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Colour;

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
    fn replacing_spares_the_neighbours() {
        let white = Image::filled(4, 1, Colour::WHITE);
        let mut atlas = Atlas::default();
        let page = atlas.add_page();
        let [before, replaced, after] = [(); 3].map(|()| atlas.add(page, &white, (0, 0)));
        let mut dot = Image::new(4, 1);
        dot.set(2, 0, Colour::WHITE.faded(9));
        atlas.replace(replaced, &dot);
        assert_eq!(atlas.image(replaced), dot);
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
