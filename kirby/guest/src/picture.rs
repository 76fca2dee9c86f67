//! Turns hardware sprites into pixels, the same way for every console.

use crate::Object;
use crate::object::{Sprite, TILE_BYTES, TILE_PIXELS};

/// The side of a [`Picture`], in pixels.
pub const PICTURE_SIZE: usize = 64;
/// The middle of the hero's feet in a [`Picture`], as (x, y) from its top left corner.
pub const PICTURE_PIVOT: (i32, i32) = (32, 56);
/// The middle of the hero's feet on the DS's screen, as (x, y). They are low, so that a
/// step that starts with the frame is over before the beam reaches his head.
pub const SCREEN_FEET: (i32, i32) = (128, 176);
/// The colour of the screen behind the hero: a magenta that he has none of.
pub const BACKDROP: u16 = 0x7C1F;
/// The bit that is set in every pixel of a [`Picture`] that is not clear.
pub const OPAQUE: u16 = 1 << 15;

/// Rows of 15-bit pixels from the top, with red in the low bits. A clear pixel is 0.
pub type Picture = [u16; PICTURE_SIZE * PICTURE_SIZE];

type Colours = [u16; 16];

/// Replaces `picture` with the part of the screen around [`SCREEN_FEET`].
///
/// `tiles` is sprite video memory and `palette` the sprite palette, each from its start. Earlier
/// objects cover later ones, whatever their priority. Affine, 256-colour, window and bitmap objects
/// are left out, and so are tiles and 16-colour palettes beyond the end of their slices.
pub fn draw_picture(objects: &[Object], tiles: &[u8], palette: &[u16], picture: &mut Picture) {
    picture.fill(0);
    let (tiles, _) = tiles.as_chunks();
    let (palettes, _) = palette.as_chunks();
    for sprite in objects.iter().rev().copied().filter_map(Sprite::unpack) {
        if let Some(colours) = palettes.get(sprite.palette) {
            draw_sprite(&sprite, tiles, colours, picture);
        }
    }
}

fn draw_sprite(
    sprite: &Sprite,
    tiles: &[[u8; TILE_BYTES]],
    colours: &Colours,
    picture: &mut Picture,
) {
    let left = sprite.left - SCREEN_FEET.0 + PICTURE_PIVOT.0;
    let top = sprite.top - SCREEN_FEET.1 + PICTURE_PIVOT.1;
    let (lines, _) = picture.as_chunks_mut::<PICTURE_SIZE>();
    let mut tiles = tiles.iter().skip(sprite.first_tile);
    for row in 0..sprite.rows {
        for (column, tile) in (0..sprite.columns).zip(&mut tiles) {
            let x = left + mirror(column, sprite.columns, sprite.flip_x) * TILE_PIXELS as i32;
            let y = top + mirror(row, sprite.rows, sprite.flip_y) * TILE_PIXELS as i32;
            for (down, &bytes) in tile.as_chunks().0.iter().enumerate() {
                let strip = u32::from_le_bytes(bytes);
                // A negative coordinate casts to a huge one, so one check clips both sides.
                let y = (y + mirror(down, TILE_PIXELS, sprite.flip_y)) as usize;
                if strip != 0
                    && let Some(line) = lines.get_mut(y)
                {
                    let strip = if sprite.flip_x { reverse_pixels(strip) } else { strip };
                    draw_strip(strip, x, colours, line);
                }
            }
        }
    }
}

/// Draws eight pixels of four bits, the leftmost in the low bits.
fn draw_strip(mut strip: u32, left: i32, colours: &Colours, line: &mut [u16; PICTURE_SIZE]) {
    let mut x = left as usize;
    while strip != 0 {
        let ink = (strip & 0xF) as usize;
        if ink != 0 && x < PICTURE_SIZE {
            line[x] = colours[ink] | OPAQUE;
        }
        strip >>= 4;
        x = x.wrapping_add(1);
    }
}

fn mirror(index: usize, count: usize, flip: bool) -> i32 {
    (if flip { count - 1 - index } else { index }) as i32
}

fn reverse_pixels(strip: u32) -> u32 {
    const LOW_HALVES: u32 = 0x0F0F_0F0F;
    let swapped = strip.swap_bytes();
    (swapped & LOW_HALVES) << 4 | (swapped >> 4) & LOW_HALVES
}
