//! Where a sprite's pixels are in video memory, and what colours they are.

use framelab_guest::OPAQUE;

use super::memory::{Half, SpriteMemory, bit, bits};
use super::sprite::{Format, Sprite};

/// Every format keeps this many pixels of a row together: the width of a tile.
pub(super) const STRIP_PIXELS: usize = 8;

// The bits of DISPCNT that say how images are laid out.
const TILES_IN_A_ROW: u32 = 4;
const BITMAP_SHEET_IS_WIDE: u32 = 5;
const BITMAPS_IN_A_ROW: u32 = 6;
const TILE_BOUNDARY: u32 = 20;
const BITMAP_BOUNDARY: u32 = 22;
const EXTENDED_PALETTES: u32 = 31;

/// Tiles that are not in a row are cut from a sheet with this many bytes across.
const TILE_SHEET_BYTES: usize = 1024;

/// A sprite's image in video memory. Offsets and distances are in bytes.
pub(super) struct Image<'a> {
    memory: &'a SpriteMemory<'a>,
    format: Format,
    colours: &'a [Half],
    start: usize,
    strip_bytes: usize,
    to_next_strip: usize,
    to_next_row: usize,
    to_eighth_row: usize,
}

impl<'a> Image<'a> {
    pub(super) fn of(sprite: &Sprite, memory: &'a SpriteMemory<'a>) -> Self {
        let control = memory.display_control;
        let (strip_bytes, colours) = match sprite.format {
            Format::Tiles16Colours => (4, &memory.palette[16 * sprite.palette..]),
            Format::Tiles256Colours if bit(control, EXTENDED_PALETTES) => {
                (8, &memory.extended_palettes[256 * sprite.palette..])
            }
            Format::Tiles256Colours => (8, &memory.palette[..]),
            Format::Bitmap => (16, &[][..]),
        };
        let (start, to_next_strip, to_next_row, to_eighth_row) = if sprite.format == Format::Bitmap
        {
            let (start, row_bytes) = locate_bitmap(sprite, control);
            (start, strip_bytes, row_bytes, 8 * row_bytes)
        } else {
            let (start, tile_row_bytes) = locate_tiles(sprite, control, strip_bytes);
            (start, 8 * strip_bytes, strip_bytes, tile_row_bytes)
        };
        let format = sprite.format;
        Self {
            memory,
            format,
            colours,
            start,
            strip_bytes,
            to_next_strip,
            to_next_row,
            to_eighth_row,
        }
    }

    /// The strip that is `column` strips along row `y`, unless it is all zeros, and so clear.
    pub(super) fn strip(&self, column: usize, y: usize) -> Option<&'a [u8]> {
        let row = self.start + y / 8 * self.to_eighth_row + y % 8 * self.to_next_row;
        let strip = self.memory.bytes(row + column * self.to_next_strip, self.strip_bytes)?;
        strip.as_chunks().0.iter().any(|&word| word != [0; 4]).then_some(strip)
    }

    /// Pixel `x` of a strip, unless it is clear.
    pub(super) fn colour(&self, strip: &[u8], x: usize) -> Option<u16> {
        let ink = match self.format {
            Format::Tiles16Colours => strip[x / 2] >> (x % 2 * 4) & 0xF,
            Format::Tiles256Colours => strip[x],
            Format::Bitmap => {
                let colour = u16::from_le_bytes(strip.as_chunks().0[x]);
                return (colour & OPAQUE != 0).then_some(colour);
            }
        };
        (ink != 0).then(|| u16::from_le_bytes(self.colours[usize::from(ink)]) | OPAQUE)
    }
}

/// The first tile, and the distance from a row of tiles to the next.
fn locate_tiles(sprite: &Sprite, control: u32, strip_bytes: usize) -> (usize, usize) {
    if bit(control, TILES_IN_A_ROW) {
        let boundary = 32 << bits(control, TILE_BOUNDARY, 2);
        (sprite.first_tile * boundary, sprite.size.0 as usize * strip_bytes)
    } else {
        (sprite.first_tile * 32, TILE_SHEET_BYTES)
    }
}

/// The first pixel, and the distance from a row to the next.
fn locate_bitmap(sprite: &Sprite, control: u32) -> (usize, usize) {
    if bit(control, BITMAPS_IN_A_ROW) {
        let boundary = 128 << bits(control, BITMAP_BOUNDARY, 1);
        return (sprite.first_tile * boundary, 2 * sprite.size.0 as usize);
    }
    // The tile's number counts squares of 8 pixels across a sheet, and then down.
    let sheet_pixels = if bit(control, BITMAP_SHEET_IS_WIDE) { 256 } else { 128 };
    let squares = sheet_pixels / 8;
    let (x, y) = (sprite.first_tile % squares * 8, sprite.first_tile / squares * 8);
    (2 * (y * sheet_pixels + x), 2 * sheet_pixels)
}
