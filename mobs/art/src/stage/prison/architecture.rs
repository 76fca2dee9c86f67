//! The pictures that the back wall's tiles are cut from.

use framelab_render_soft::{Colour, Image, Rect};

use super::{MIST, WALL};
use crate::CELL;
use crate::brush::palette::{INK, IRON, MOSS};
use crate::brush::{Canvas, mix, patches, roll};
use crate::stage::masonry::Masonry;

const WALL_SIZE: (i32, i32) = (10 * CELL, 6 * CELL);

/// Plain wall, stained by damp.
pub(super) fn wall() -> Image {
    let courses = [CELL / 2; WALL_SIZE.1 as usize / (CELL as usize / 2)];
    let mut picture = Masonry::lay(WALL, WALL_SIZE.0, &courses, 17..31).picture;
    let stain = mix(WALL.deep, MOSS.shade, 45);
    // Stains are worked out for each 2 x 2 pixels: they look coarser, and cost a quarter as much.
    for y in (0..WALL_SIZE.1).step_by(2) {
        for x in (0..WALL_SIZE.0).step_by(2) {
            let damp = patches(x, y, CELL, WALL_SIZE, 30) + roll(x, y / 4, 31, 30);
            let percent = (damp - 150) / 26 * 11;
            if percent > 0 {
                for (x, y) in [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)] {
                    picture.set(x, y, mix(picture.get(x, y), stain, percent));
                }
            }
        }
    }
    picture
}

/// Large blocks under a moulding, along the foot of the wall.
pub(super) fn footing() -> Image {
    let width = 6 * CELL;
    let blocks = Masonry::lay(WALL, width, &[5, CELL - 5], 26..40).picture;
    let mut canvas = Canvas::new(width, CELL);
    canvas.shade(Rect::new(0, 0, width, CELL), |x, y| {
        Some(match y {
            0..4 => mix(blocks.get(x, y), WALL.shine, 35),
            4..7 => mix(blocks.get(x, y), INK, 45),
            _ => mix(blocks.get(x, y), WALL.deep, 22),
        })
    });
    canvas.into_image()
}

/// A capital, a length of shaft and a base, one above the other.
pub(super) fn pillar() -> Image {
    const FLUTES: &[u8; CELL as usize] = b"002344343333232221211000";
    let mut canvas = Canvas::new(CELL, 3 * CELL);
    canvas.shade(Rect::new(0, 0, CELL, 3 * CELL), |x, y| {
        let stone = WALL.tone((FLUTES[x as usize] - b'0').into());
        Some(match y % CELL {
            _ if x == 1 || x >= CELL - 3 => mix(stone, INK, 40),
            11 => mix(stone, WALL.deep, 70),
            _ if roll(x, y % CELL / 2, 32, 11) == 0 => mix(stone, WALL.deep, 22),
            _ => stone,
        })
    });
    for (inset, y, height) in [(0, 0, 8), (1, 9, 4), (1, 56, 4), (0, 61, 11)] {
        canvas.rect(0, y - 1, CELL, height + 3, INK.faded(110));
        canvas.block(inset, y, CELL - 2 * inset, height, WALL.brightened());
    }
    canvas.into_image()
}

/// A railed opening in a frame of dressed stone, `columns` by `rows` cells.
pub(super) fn arch((columns, rows): (i32, i32)) -> Image {
    const RING: i32 = 8;
    let (width, height) = (columns * CELL, rows * CELL);
    let stone = WALL.brightened();
    let courses = vec![CELL / 2; 2 * rows as usize];
    let wall = Masonry::lay(WALL, width, &courses, 17..31).picture;
    let mut canvas = Canvas::new(width, height);
    canvas.paste(&wall);

    let area = Rect::new(0, 2, width, height - 2);
    canvas.arch_stones(area, RING, stone);
    canvas.arch(area, RING..width, |_, _, inside| match inside - RING {
        0..3 => mix(WALL.deep, INK, 30),
        3 => MIST.shade,
        _ => Colour::CLEAR,
    });
    let bar = mix(IRON.deep, INK, 40);
    let opening = Rect::new(RING, 0, width - 2 * RING, height);
    let mut railed = canvas.clone();
    railed.shade(opening, |x, y| {
        // Only a railing, so that the view stays open.
        let colour = match ((x - width / 2 + 1).rem_euclid(8), height - y) {
            (_, 22) | (0, ..=29) => IRON.shade,
            (_, 21) | (1, ..=28) | (2 | 7, 26) => bar,
            _ => return None,
        };
        (canvas.get(x, y) == Colour::CLEAR).then_some(colour)
    });
    let springing = area.y + width / 2;
    for x in [0, width - RING - 2] {
        railed.rect(x, springing + 4, RING + 2, 2, INK.faded(120));
        railed.block(x, springing, RING + 2, 4, stone);
    }
    railed.rect(width / 2 - 5, 0, 10, RING + 6, WALL.deep);
    railed.block(width / 2 - 4, 0, 8, RING + 5, stone);
    railed.block(0, height - 6, width, 5, stone);
    railed.rect(0, height - 1, width, 1, WALL.deep);
    railed.into_image()
}
