//! Lays the parts out in sprite video memory: the bodies, the limbs, then the flourishes.

use super::body::{BODY_SIDE, Body};
use super::canvas::Canvas;
use super::flourish::{FLOURISH_SIDE, Flourish};
use super::limb::{LIMB_SIDE, Limb};
use crate::object::TILE_BYTES;

const BODY_TILES: usize = Body::ALL.len() * Canvas::<BODY_SIDE>::TILES;
const LIMB_TILES: usize = Limb::ALL.len() * Canvas::<LIMB_SIDE>::TILES;
const FLOURISH_TILES: usize = Flourish::ALL.len() * Canvas::<FLOURISH_SIDE>::TILES;
const SHEET_BYTES: usize = (BODY_TILES + LIMB_TILES + FLOURISH_TILES) * TILE_BYTES;

pub(super) const fn body_tile(body: Body) -> usize {
    body as usize * Canvas::<BODY_SIDE>::TILES
}

pub(super) const fn limb_tile(limb: Limb) -> usize {
    BODY_TILES + limb as usize * Canvas::<LIMB_SIDE>::TILES
}

pub(super) const fn flourish_tile(flourish: Flourish) -> usize {
    BODY_TILES + LIMB_TILES + flourish as usize * Canvas::<FLOURISH_SIDE>::TILES
}

/// Every 4-bit 8 x 8 tile, to be copied once to the start of sprite video memory.
pub static TILES: [u8; SHEET_BYTES] = {
    let mut sheet = [0; SHEET_BYTES];
    let mut bodies = Body::ALL.as_slice();
    while let [body, rest @ ..] = bodies {
        body.draw().pack(&mut sheet, body_tile(*body));
        bodies = rest;
    }
    let mut limbs = Limb::ALL.as_slice();
    while let [limb, rest @ ..] = limbs {
        limb.draw().pack(&mut sheet, limb_tile(*limb));
        limbs = rest;
    }
    let mut flourishes = Flourish::ALL.as_slice();
    while let [flourish, rest @ ..] = flourishes {
        flourish.draw().pack(&mut sheet, flourish_tile(*flourish));
        flourishes = rest;
    }
    sheet
};
