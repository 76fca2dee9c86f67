//! A square of palette indices to draw on at compile time.

use super::palette::ink;
use crate::object::{TILE_BYTES, TILE_PIXELS};

/// Rows of letters from the palette.
pub(super) type TextArt = &'static [&'static str];

pub(super) struct Canvas<const SIDE: usize>([[u8; SIDE]; SIDE]);

impl<const SIDE: usize> Canvas<SIDE> {
    pub(super) const TILES: usize = (SIDE / TILE_PIXELS).pow(2);
    pub(super) const CLEAR: Self = Self([[0; SIDE]; SIDE]);

    pub(super) const fn plot(&mut self, x: usize, y: usize, letter: u8) {
        if letter != b'.' {
            self.0[y][x] = ink(letter);
        }
    }

    pub(super) const fn stamp(&mut self, left: usize, top: usize, art: TextArt) {
        let mut y = 0;
        while y < art.len() {
            let letters = art[y].as_bytes();
            let mut x = 0;
            while x < letters.len() {
                self.plot(left + x, top + y, letters[x]);
                x += 1;
            }
            y += 1;
        }
    }

    /// Packs the canvas into `sheet` in 1D mapping: tile after tile, in reading order.
    pub(super) const fn pack(&self, sheet: &mut [u8], first_tile: usize) {
        let mut pixel = 0;
        while pixel < SIDE * SIDE {
            let (x, y) = (pixel % SIDE, pixel / SIDE);
            let tile = first_tile + y / TILE_PIXELS * (SIDE / TILE_PIXELS) + x / TILE_PIXELS;
            let within = y % TILE_PIXELS * TILE_PIXELS + x % TILE_PIXELS;
            sheet[tile * TILE_BYTES + within / 2] = self.0[y][x + 1] << 4 | self.0[y][x];
            pixel += 2;
        }
    }
}
