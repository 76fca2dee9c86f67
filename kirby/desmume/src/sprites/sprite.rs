//! An OAM entry, unpacked.
//!
//! | Attribute | Bits |
//! |---|---|
//! | 0 | 0-7 y, 8 affine, 9 hidden or else double size, 10-11 mode, 13 256 colours, 14-15 shape |
//! | 1 | 0-8 x, 12 flip x and 13 flip y or else 9-13 matrix, 14-15 size |
//! | 2 | 0-9 first tile, 10-11 priority, 12-15 palette, or a bitmap's opacity |

use super::memory::{SpriteMemory, bit, bits};

const WINDOW_MODE: usize = 2;
const BITMAP_MODE: usize = 3;

/// Width and height, by shape and then size. The fourth shape is not defined.
const SIZES: [[(i32, i32); 4]; 4] = [
    [(8, 8), (16, 16), (32, 32), (64, 64)],
    [(16, 8), (32, 8), (32, 16), (64, 32)],
    [(8, 16), (8, 32), (16, 32), (32, 64)],
    [(8, 8); 4],
];

pub(super) struct Sprite {
    /// The top left corner of its box on the screen. Rows wrap from 255 to 0.
    pub(super) corner: (i32, i32),
    /// The width and height of its image, in pixels.
    pub(super) size: (i32, i32),
    pub(super) transform: Transform,
    pub(super) format: Format,
    pub(super) first_tile: usize,
    pub(super) palette: usize,
    /// 0 is in front.
    pub(super) priority: u8,
}

#[derive(Clone, Copy)]
pub(super) enum Transform {
    Flip {
        x: bool,
        y: bool,
    },
    Affine {
        /// The matrix from screen to image coordinates, by rows, in 256ths.
        matrix: [i32; 4],
        /// Whether the box is twice the image's size.
        is_doubled: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Tiles16Colours,
    Tiles256Colours,
    Bitmap,
}

impl Sprite {
    /// `None` if the sprite shows nothing: hidden, a window's mask, or a bitmap with no opacity.
    pub(super) fn unpack(memory: &SpriteMemory, index: usize) -> Option<Self> {
        let [first, second, third, _] = memory.objects.get(index)?.map(u16::from_le_bytes);
        let transform = match (bit(first, 8), bit(first, 9)) {
            (false, true) => return None,
            (false, false) => Transform::Flip { x: bit(second, 12), y: bit(second, 13) },
            (true, is_doubled) => {
                Transform::Affine { matrix: matrix(memory, bits(second, 9, 5)), is_doubled }
            }
        };
        let palette = bits(third, 12, 4);
        let format = match bits(first, 10, 2) {
            WINDOW_MODE => return None,
            BITMAP_MODE if palette == 0 => return None,
            BITMAP_MODE => Format::Bitmap,
            _ if bit(first, 13) => Format::Tiles256Colours,
            _ => Format::Tiles16Colours,
        };
        let left = bits(second, 0, 8) as i32 - if bit(second, 8) { 256 } else { 0 };
        Some(Self {
            corner: (left, bits(first, 0, 8) as i32),
            size: SIZES[bits(first, 14, 2)][bits(second, 14, 2)],
            transform,
            format,
            first_tile: bits(third, 0, 10),
            palette,
            priority: bits(third, 10, 2) as u8,
        })
    }

    /// The width and height of the part of the screen that it may cover.
    pub(super) fn box_size(&self) -> (i32, i32) {
        match self.transform {
            Transform::Affine { is_doubled: true, .. } => (2 * self.size.0, 2 * self.size.1),
            _ => self.size,
        }
    }
}

fn matrix(memory: &SpriteMemory, index: usize) -> [i32; 4] {
    std::array::from_fn(|cell| i16::from_le_bytes(memory.objects[4 * index + cell][3]).into())
}
