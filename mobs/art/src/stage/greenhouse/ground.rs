//! What is walked and climbed on: turf over stony earth, iron catwalks and cane ladders.

use framelab_render_soft::Colour;
use glam::vec2;

use crate::CELL;
use crate::brush::palette::{INK, LEAF};
use crate::brush::{Canvas, Ramp, mix, roll, wave};
use crate::stage::carpentry;
use crate::stage::masonry::Masonry;
use crate::stage::neighbours::Neighbours;
use crate::stage::rock::PATTERN;

pub(super) const STONE: Ramp = Ramp::from_hex([0x34302e, 0x545448, 0x74765e, 0x929870, 0xb0b888]);
pub(super) const TURF: Ramp = Ramp::from_hex([0x244428, 0x447434, 0x70a440, 0xa8d058, 0xe0f08c]);
const SOIL: Ramp = Ramp::from_hex([0x2a1c1e, 0x4a3028, 0x5c3e2e, 0x785236, 0xa87c4c]);
const PAINTED_IRON: Ramp = Ramp::from_hex([0x3c4444, 0x78806c, 0xb4b48c, 0xdcd8a8, 0xfff4c8]);
const CANE: Ramp = Ramp::of(190, 156, 84);

pub(super) fn earth() -> Masonry {
    let (width, height) = (PATTERN.0 * CELL, PATTERN.1 * CELL);
    let mut earth = Masonry::cobbles(STONE, SOIL, (width, height), 12);
    for root in 0..6 {
        let top = roll(root, 0, 80, height);
        for step in 0..46 {
            let x = (root * 20 + step / 2 + (4.0 + 4.0 * wave(step as f32 / 23.0)) as i32) % width;
            let thickness = if step < 24 { 3 } else { 2 };
            for (across, tone) in [0, 4, 3].into_iter().take(thickness).enumerate() {
                let x = (x + width - across as i32) % width;
                earth.picture.set(x, (top + step * 2 / 3) % height, SOIL.tone(tone));
            }
        }
    }
    earth
}

pub(super) fn turf(x: i32, depth: i32) -> Option<Colour> {
    let fringe = 5 + roll(x / 3, 0, 81, 4) + roll(x, 0, 82, 2);
    Some(match depth {
        0 => TURF.tone(3 + roll(x / 2, 0, 83, 2)),
        1..=3 if depth <= 1 + roll(x, 0, 84, 3) => TURF.base,
        _ if depth < fringe => TURF.shade,
        _ if depth == fringe => TURF.deep,
        _ if depth == fringe + 1 => mix(SOIL.deep, INK, 40),
        _ => return None,
    })
}

pub(super) fn catwalk(canvas: &mut Canvas, rock: Neighbours, ends: [bool; 2]) {
    let iron = PAINTED_IRON;
    for x in [0, CELL / 2] {
        canvas.stamp(x, 7, "21........12 .21......12. ..12211221.. .....11.....", &[iron.dimmed()]);
    }
    let sides = [(rock.left(), 0.0, 1.0), (rock.right(), CELL as f32, -1.0)];
    for (_, edge, inwards) in sides.into_iter().filter(|side| side.0) {
        let (foot, head) = (vec2(edge, 22.0), vec2(edge + inwards * 17.0, 6.0));
        canvas.limb((foot, 1.2), (head, 1.2), iron.dimmed());
        canvas.ring(vec2(edge + inwards * 4.5, 11.5), 4.2, 1.2, iron.shade);
    }
    for (y, tone) in (0..).zip([4, 3, 1, 2, 2, 1]) {
        canvas.rect(0, y, CELL, 1, iron.tone(tone));
    }
    canvas.rect(0, 6, CELL, 1, INK);
    for x in (2..CELL).step_by(6) {
        canvas.rect(x, 3, 2, 2, iron.deep);
    }
    for (_, x) in ends.into_iter().zip([0, CELL - 10]).filter(|&(free, _)| free) {
        canvas.creeper(vec2(x as f32 + 5.0, 4.0), 15, 5.5, LEAF.brightened());
        let tuft = "3443334333 2332223222 1222112221 1121.11211 .11...11.. .1.....1..";
        canvas.stamp(x, 0, tuft, &[TURF]);
    }
}

pub(super) fn ladder(canvas: &mut Canvas) {
    carpentry::ladder(canvas, CANE);
    for (x, y, side) in [(3, 6, 1.0), (18, 15, -1.0)] {
        canvas.stamp(x, y, "..2 .21 21. 1..", &[TURF]);
        canvas.leaf(vec2(x as f32 + 1.5, y as f32), vec2(-side * 4.5, 4.0), TURF, 1);
    }
}
