//! The software renderer of framelab: sprites, a draw list and pixels.
//!
//! The sprite pass makes one [`HSpriteDraw`] call for each [`Sprite`] in view.
//! A frame is first a [`DrawList`], which is cheap to build and knows how many pixels it covers.
//! A [`Painter`] turns it into an [`Image`] only when the picture is wanted. All arithmetic is in
//! integers, so a list gives the same picture on every machine.
//!
//! ```
//! use framelab_render_soft::{Atlas, Colour, DrawList, Image, Painter, SpriteDraw};
//!
//! let red = Colour::rgb(255, 0, 0);
//! let mut atlas = Atlas::default();
//! let page = atlas.add_page();
//! let square = atlas.add(page, &Image::filled(4, 4, red), (0, 0));
//!
//! let mut list = DrawList::default();
//! list.begin(16, 16, Colour::BLACK);
//! list.sprite(&atlas, SpriteDraw::new(square, 14, 0));
//! assert_eq!(list.counts().sprite_pixels, 8); // Half of it is off screen.
//!
//! let mut picture = Image::default();
//! Painter::default().paint(&list, &atlas, &mut picture);
//! assert_eq!(picture.get(15, 0), red);
//! ```

mod atlas;
mod blocks;
mod colour;
mod draw_list;
mod font;
mod image;
mod paint;
mod pass;
mod rect;
mod tile_layer;

pub use atlas::{Atlas, PageId, RegionId, SavedPage};
pub use colour::Colour;
#[doc(hidden)]
pub use draw_list::Op;
pub use draw_list::{DrawCounts, DrawList, Light, SpriteDraw};
pub use font::{GLYPH_HEIGHT, GLYPH_WIDTH, text_bounds};
pub use image::Image;
pub use paint::Painter;
pub use pass::{
    DrawSet, HSpriteDraw, Layer, PIXEL_METERS, Screen, Sprite, Still, StillSprites,
    draw_sprites_up_to, plugin,
};
pub use rect::Rect;
pub use tile_layer::TileLayer;
