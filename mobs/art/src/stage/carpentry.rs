//! Platforms and ladders, in the materials that a look chooses.

use glam::vec2;

use super::neighbours::Neighbours;
use crate::CELL;
use crate::brush::palette::INK;
use crate::brush::{Canvas, Ramp, mix};

/// A plank, propped where it meets `rock` and capped with `metal` at its free `ends`.
pub(super) fn platform(
    canvas: &mut Canvas,
    timber: Ramp,
    metal: Ramp,
    rock: Neighbours,
    ends: [bool; 2],
) {
    let sides = [(rock.left(), ends[0], 0.0, 1.0), (rock.right(), ends[1], CELL as f32, -1.0)];
    for (against_rock, free, edge, inwards) in sides {
        if against_rock {
            let (foot, head) = (vec2(edge, 20.0), vec2(edge + inwards * 15.0, 5.0));
            canvas.line(foot + vec2(0.0, 3.0), head + vec2(0.0, 3.0), INK);
            canvas.limb((foot, 2.0), (head, 2.0), timber.dimmed());
        } else if free {
            let corbel = (edge + inwards * 8.0) as i32 - 3;
            canvas.stamp(corbel, 7, "#0000# #1210# #1210# #110#. .#10#. .#0#.. ..#...", &[timber]);
        }
    }
    canvas.block(0, 0, CELL, 6, timber);
    canvas.rect(0, 0, CELL - 1, 1, timber.shine);
    canvas.rect(0, 1, CELL - 1, 1, timber.light);
    canvas.rect(0, 6, CELL, 1, INK);
    for (x, y, length) in [(5, 3, 7), (13, 4, 6), (15, 2, 3)] {
        canvas.rect(x, y, length, 1, mix(timber.base, timber.shade, 70));
    }
    for x in [2, CELL - 4] {
        canvas.dot(x, 3, timber.deep);
    }
    for (_, x) in ends.into_iter().zip([0, CELL - 3]).filter(|&(free, _)| free) {
        canvas.block(x, 0, 3, 6, metal);
    }
}

pub(super) fn ladder(canvas: &mut Canvas, material: Ramp) {
    for y in [2, 10, 18] {
        canvas.rect(6, y + 2, 12, 2, INK.faded(150));
        canvas.rect(6, y, 12, 1, material.shine);
        canvas.rect(6, y + 1, 12, 1, material.base);
    }
    for x in [3, 18] {
        canvas.rect(x - 1, 0, 5, CELL, INK.faded(190));
        for (offset, tone) in [3, 2, 1].into_iter().enumerate() {
            canvas.rect(x + offset as i32, 0, 1, CELL, material.tone(tone));
        }
        for y in [2, 10, 18] {
            canvas.dot(x + 1, y, material.deep);
        }
    }
}
