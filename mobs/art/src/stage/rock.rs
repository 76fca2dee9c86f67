//! Solid cells: stonework at the surface, fading to darkness within one cell.

use framelab_render_soft::Image;

use super::look::Look;
use super::masonry::Masonry;
use super::moss::Moss;
use super::neighbours::Neighbours;
use crate::CELL;
use crate::brush::mix;
use crate::brush::palette::INK;

/// The columns and rows of cells after which the stonework repeats.
pub(super) const PATTERN: (i32, i32) = (5, 2);

pub(super) fn paint(
    look: &Look,
    stones: &Masonry,
    air: Neighbours,
    patch: (u8, u8),
    moss: Option<Moss>,
) -> Image {
    let (left, top) = (i32::from(patch.0) * CELL, i32::from(patch.1) * CELL);
    let mut tile = Image::from_fn(CELL, CELL, |x, y| {
        let depth = air.distance(x, y);
        let stone = stones.picture.get(left + x, top + y);
        // Each stone sinks into the dark at its own depth, which breaks up the gradient.
        let sunk = depth * (4 + stones.stone_mark(left + x, top + y) / 64) / 4;
        match depth {
            0 => mix(look.rock.deep, INK, 55),
            1 => mix(stone, look.rock.shine, 30),
            _ => mix(stone, look.darkness, DARKNESS[(sunk as usize / 4).min(DARKNESS.len() - 1)]),
        }
    });
    if air.above() {
        pave(&mut tile, look, air, left, moss);
    }
    tile
}

/// How dark the rock is, in percent, for each four pixels of depth.
const DARKNESS: [i32; 7] = [0, 18, 42, 63, 80, 92, 100];

fn pave(tile: &mut Image, look: &Look, air: Neighbours, left: i32, moss: Option<Moss>) {
    for x in 0..CELL {
        let at_end = (air.left() && x == 0) || (air.right() && x == CELL - 1);
        let moss = moss.map_or(0, |moss| moss.depth(x));
        for (y, floor) in (0..CELL).map_while(|y| Some((y, (look.floor)(left + x, y)?))) {
            let colour = match y {
                _ if at_end => mix(look.rock.deep, INK, 55),
                _ if y >= moss => floor,
                0 => look.growth.light,
                _ if y == moss - 1 => look.growth.shade,
                _ => look.growth.base,
            };
            tile.set(x, y, colour);
        }
    }
}
