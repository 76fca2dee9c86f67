//! The texture atlas, which holds every sprite's pixels.

use std::num::NonZeroU32;
use std::sync::{Arc, LazyLock};

use crate::blocks::Blocks;
use crate::{Image, Rect};

/// A page of an [`Atlas`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PageId(u32);

/// An image in an [`Atlas`]. It means nothing to any other atlas, which may panic on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
// Counted from 1, so that an empty cell of a tile layer takes no extra space.
pub struct RegionId(NonZeroU32);

/// Every image that a [`DrawList`](crate::DrawList) can name, grouped into pages.
#[derive(Clone, Debug, Default)]
pub struct Atlas {
    pages: u32,
    regions: Vec<Region>,
    /// Each region's pixels. Kept apart from `regions`, which even an unpainted frame reads, and shared
    /// with the atlas's clones.
    pixels: Vec<Arc<Pixels>>,
    /// The furthest that any region's edge is from its pivot.
    reach: i32,
}

/// They are painted when a picture first shows them, which in most runs is never.
type Pixels = LazyLock<Blocks, Box<dyn FnOnce() -> Blocks + Send>>;

fn later(size: (i32, i32), paint: impl FnOnce() -> Image + Send + 'static) -> Arc<Pixels> {
    Arc::new(LazyLock::new(Box::new(move || {
        let (image, mut blocks) = (paint(), Blocks::default());
        assert_eq!((image.width(), image.height()), size, "a region's image must have its size");
        blocks.set(&image);
        blocks
    })))
}

/// What a page held before it was blanked.
#[derive(Clone, Debug)]
pub struct SavedPage(Vec<(usize, Arc<Pixels>)>);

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
        let (size, image) = ((image.width(), image.height()), image.clone());
        self.add_later(page, size, pivot, || image)
    }

    /// Like [`Self::add`], for an image that `paint` makes when it is first needed, with this `size`.
    pub fn add_later(
        &mut self,
        page: PageId,
        size @ (width, height): (i32, i32),
        pivot: (i32, i32),
        paint: impl FnOnce() -> Image + Send + 'static,
    ) -> RegionId {
        let id = RegionId(NonZeroU32::MIN.saturating_add(self.regions.len() as u32));
        self.regions.push(Region { page, width, height, pivot });
        self.pixels.push(later(size, paint));
        let to_edges = [pivot.0, width - pivot.0, pivot.1, height - pivot.1];
        self.reach = to_edges.into_iter().map(i32::abs).fold(self.reach, i32::max);
        id
    }

    /// Paints every image now, so that no later picture has to.
    pub fn paint_all(&self) {
        self.pixels.iter().for_each(|it| _ = LazyLock::force(it));
    }

    /// Gives `region` the pixels of `image`. Once the region is this atlas's own and has been replaced, this
    /// allocates nothing.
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
        let pixels = &mut self.pixels[region.index()];
        if let Some(blocks) = Arc::get_mut(pixels).map(LazyLock::force_mut) {
            blocks.reserve(image);
            blocks.set(image);
        } else {
            let image = image.clone();
            *pixels = later((width, height), || image);
        }
    }

    /// Makes every pixel of `page` clear. Its regions keep their sizes, so drawing them costs
    /// as much as before. Gives what the page held.
    pub fn blank_page(&mut self, page: PageId) -> SavedPage {
        let on_page = self.regions.iter().enumerate().filter(|(_, it)| it.page == page);
        let blank = |(index, &Region { width, height, .. }): (usize, &Region)| {
            let clear = later((width, height), move || Image::new(width, height));
            (index, std::mem::replace(&mut self.pixels[index], clear))
        };
        SavedPage(on_page.map(blank).collect())
    }

    /// Undoes [`Self::blank_page`].
    pub fn restore_page(&mut self, saved: &SavedPage) {
        saved.0.iter().for_each(|(index, pixels)| self.pixels[*index].clone_from(pixels));
    }

    /// Where `region` lands when its pivot is at `x`, `y`. Mirroring is about the pivot.
    #[inline]
    pub fn bounds(&self, region: RegionId, x: i32, y: i32, mirrored: bool) -> Rect {
        let Region { width, height, pivot, .. } = self.regions[region.index()];
        let left_of_pivot = if mirrored { width - pivot.0 } else { pivot.0 };
        Rect::new(x.saturating_sub(left_of_pivot), y.saturating_sub(pivot.1), width, height)
    }

    /// No sprite has a pixel further than this from its pivot, across or down.
    pub(crate) fn reach(&self) -> i32 {
        self.reach
    }

    /// The regions of `page`, in order.
    pub fn regions_on(&self, page: PageId) -> impl Iterator<Item = RegionId> {
        let ids = (0..).map(|index| RegionId(NonZeroU32::MIN.saturating_add(index)));
        self.regions.iter().zip(ids).filter(move |(it, _)| it.page == page).map(|(_, id)| id)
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
        Texels { width, height, blocks: &self.pixels[region.index()] }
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
    fn an_image_is_painted_only_once_its_pixels_are_needed() {
        let (mut atlas, (painted, was_painted)) = (Atlas::default(), std::sync::mpsc::channel());
        let page = atlas.add_page();
        let region = atlas.add_later(page, (3, 2), (0, 0), move || {
            painted.send(()).unwrap();
            Image::filled(3, 2, Colour::WHITE)
        });
        let saved = atlas.blank_page(page);
        atlas.restore_page(&saved);
        assert_eq!(atlas.bounds(region, 0, 0, false).area(), 6);
        assert!(was_painted.try_recv().is_err());
        assert_eq!(atlas.image(region), Image::filled(3, 2, Colour::WHITE));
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
