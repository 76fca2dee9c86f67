//! Large pictures that are cut into tiles.

use std::sync::{Arc, LazyLock};

use framelab_render_soft::{Atlas, Image, PageId, TileLayer};

/// A picture, whose size is known before it is painted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mural<F = fn() -> Image> {
    /// Its columns and rows of tiles.
    pub(super) tiles: (i32, i32),
    pub(super) paint: F,
}

impl<F: FnOnce() -> Image + Send + 'static> Mural<F> {
    /// A repeating layer of tiles `size` pixels a side. It is painted when one of them is first seen.
    pub(super) fn cut(self, atlas: &mut Atlas, page: PageId, size: i32) -> TileLayer {
        let Self { tiles: (columns, rows), paint } = self;
        let picture = Arc::new(LazyLock::new(move || {
            let picture = paint();
            assert_eq!((picture.width(), picture.height()), (columns * size, rows * size));
            picture
        }));
        let layer = TileLayer::from_fn(columns, rows, size, |column, row| {
            let picture = picture.clone();
            let tile = move || {
                let picture: &Image = &picture;
                Image::from_fn(size, size, |x, y| picture.get(column * size + x, row * size + y))
            };
            Some(atlas.add_later(page, (size, size), (0, 0), tile))
        });
        layer.repeating()
    }
}
