//! The inside of a clock tower, high over a town at sunset.

mod framing;
mod openings;
mod town;

use framelab_render_soft::Colour;

use super::carpentry;
use super::distance::BackdropLayer;
use super::look::{Arch, BackWall, Look};
use super::masonry::Masonry;
use super::mural::Mural;
use super::neighbours::Neighbours;
use super::rock::PATTERN;
use super::wall_plan::BAY;
use crate::CELL;
use crate::brush::palette::{BRASS, INK, OAK, STRAW};
use crate::brush::{Canvas, Ramp, mix, roll};

const LIMESTONE: Ramp = Ramp::from_hex([0x645058, 0xa08c80, 0xc8b498, 0xe0d0ac, 0xf8ecc8]);
const BOARDS: Ramp = Ramp::from_hex([0x54302c, 0x94582e, 0xc4823e, 0xe4a858, 0xffd890]);

pub(super) const LOOK: Look = Look {
    name: "belfry",
    ambient: Colour::rgb(204, 188, 196),
    water: Colour::rgba(80, 130, 190, 110),
    foam: Colour::WHITE,
    darkness: Colour::rgb(30, 20, 26),
    rock: LIMESTONE,
    growth: STRAW,
    tufts_in_15_floors: 0,
    backdrop: &[
        BackdropLayer {
            picture: Mural { tiles: (10, 8), paint: town::roofs },
            parallax: 0.08,
            has_horizon: true,
        },
        BackdropLayer {
            picture: Mural { tiles: (8, 6), paint: town::clouds },
            parallax: 0.22,
            has_horizon: false,
        },
    ],
    wall: BackWall {
        plain: Mural { tiles: (2 * BAY, 12), paint: framing::wall },
        footing: Mural { tiles: (4, 1), paint: framing::wainscot },
        pillar: Some(Mural { tiles: (1, 3), paint: framing::post }),
        pool_lining: None,
        arches: &[
            Arch { size: (6, 6), picture: openings::clock_face, may_stand: framing::holds_clock },
            window(4, 5),
            window(2, 5),
            window(2, 4),
            window(2, 3),
        ],
        arch_gap: 0,
        // A tower is full of landings, and would have few views otherwise.
        opens_behind_fittings: true,
    },
    stones: || Masonry::lay(LIMESTONE, PATTERN.0 * CELL, &[12; 4], 20..30),
    floor: floorboards,
    platform: landing,
    ladder: |canvas| carpentry::ladder(canvas, BRASS.brightened()),
};

const fn window(columns: i32, rows: i32) -> Arch {
    Arch { size: (columns, rows), picture: openings::window, may_stand: framing::holds_window }
}

/// Boards, on joists whose ends show.
fn floorboards(x: i32, depth: i32) -> Option<Colour> {
    let (along, joist) = ((x + 9) % 40, x % 12);
    Some(match depth {
        0 => BOARDS.shine,
        1..=4 if along == 0 => BOARDS.deep,
        2 if along == 3 || along == 37 => BOARDS.deep,
        1 => BOARDS.light,
        2..=3 if roll((x + depth * 3) / 6, depth, 120, 4) == 0 => {
            mix(BOARDS.base, BOARDS.shade, 55)
        }
        2..=3 => BOARDS.base,
        4 => BOARDS.shade,
        6..=8 if (4..9).contains(&joist) => OAK.tone(if joist == 4 { 4 } else { 9 - depth }),
        5..=9 => mix(OAK.deep, INK, 40),
        _ => return None,
    })
}

fn landing(canvas: &mut Canvas, rock: Neighbours, ends: [bool; 2]) {
    canvas.rect(0, 7, CELL, 2, OAK.deep);
    canvas.rect(0, 9, CELL, 1, mix(OAK.deep, INK, 40));
    carpentry::platform(canvas, BOARDS, BRASS.brightened(), rock, ends);
    canvas.block(10, 1, 4, 9, BRASS);
    canvas.rivet(11, 4, BRASS);
}
