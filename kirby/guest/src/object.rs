//! The bits of a DS hardware sprite.
//!
//! | Attribute | Bits |
//! |---|---|
//! | 0 | 0-7 y, 8 affine, 9 hidden, 10-11 mode, 13 256 colours, 14-15 shape |
//! | 1 | 0-8 x, 12 flip x, 13 flip y, 14-15 size |
//! | 2 | 0-9 first tile, 10-11 priority, 12-15 palette |

/// The three attributes of an OAM entry, for 4-bit tiles in 1D mapping with a 32-byte boundary.
pub type Object = [u16; 3];

/// The side of a tile, in pixels.
pub(crate) const TILE_PIXELS: usize = 8;
/// Two pixels a byte, the left one in the low bits.
pub(crate) const TILE_BYTES: usize = TILE_PIXELS * TILE_PIXELS / 2;
pub(crate) const HIDDEN: Object = [HIDE, 0, 0];

const AFFINE: u16 = 1 << 8;
const HIDE: u16 = 1 << 9;
const WINDOW_OR_BITMAP: u16 = 1 << 11;
const FULL_COLOUR: u16 = 1 << 13;
const FLIP_X: u16 = 1 << 12;
const FLIP_Y: u16 = 1 << 13;

/// Tiles across and down, by shape and then size. The fourth shape is not defined.
const TILE_GRIDS: [[(usize, usize); 4]; 3] = [
    [(1, 1), (2, 2), (4, 4), (8, 8)],
    [(2, 1), (4, 1), (4, 2), (8, 4)],
    [(1, 2), (1, 4), (2, 4), (4, 8)],
];

/// A square object of 8, 16, 32 or 64 pixels, in the first palette.
pub(crate) fn square(left: i32, top: i32, side: usize, first_tile: usize, flip_x: bool) -> Object {
    let size = (side / TILE_PIXELS).trailing_zeros() as u16;
    let flip = if flip_x { FLIP_X } else { 0 };
    [top as u16 & 0xFF, left as u16 & 0x1FF | flip | size << 14, first_tile as u16]
}

/// An object's attributes, unpacked.
pub(crate) struct Sprite {
    pub(crate) left: i32,
    pub(crate) top: i32,
    pub(crate) columns: usize,
    pub(crate) rows: usize,
    pub(crate) flip_x: bool,
    pub(crate) flip_y: bool,
    pub(crate) first_tile: usize,
    pub(crate) palette: usize,
}

impl Sprite {
    /// `None` unless the object is a visible, untransformed 16-colour sprite.
    pub(crate) fn unpack([first, second, third]: Object) -> Option<Self> {
        if first & (AFFINE | HIDE | WINDOW_OR_BITMAP | FULL_COLOUR) != 0 {
            return None;
        }
        let (columns, rows) = TILE_GRIDS.get(usize::from(first >> 14))?[usize::from(second >> 14)];
        Some(Self {
            // Coordinates wrap at the screen's edges, which is too far from the picture to matter.
            left: i32::from(second & 0x1FF),
            top: i32::from(first & 0xFF),
            columns,
            rows,
            flip_x: second & FLIP_X != 0,
            flip_y: second & FLIP_Y != 0,
            first_tile: usize::from(third & 0x3FF),
            palette: usize::from(third >> 12),
        })
    }
}
