//! A torch-lit stone prison.

mod architecture;
mod backdrop;

use framelab_render_soft::Colour;

use super::carpentry;
use super::distance::BackdropLayer;
use super::look::{Arch, BackWall, Look};
use super::masonry::Masonry;
use super::mural::Mural;
use super::rock::PATTERN;
use crate::CELL;
use crate::brush::palette::{IRON, MOSS, WOOD};
use crate::brush::{Ramp, mix, roll};

const ROCK: Ramp = Ramp::of(142, 126, 122);
const PAVING: Ramp = Ramp::of(196, 186, 170);
const WALL: Ramp = Ramp::from_hex([0x383046, 0x504654, 0x645860, 0x786a6c, 0x96847c]);
/// The distance, from its nearest silhouettes to its brightest haze.
const MIST: Ramp = Ramp::from_hex([0x263e58, 0x34667c, 0x54a0ac, 0x7cd4d0, 0xaef6e8]);

pub(super) const LOOK: Look = Look {
    name: "prison",
    ambient: Colour::rgb(116, 134, 182),
    water: Colour::rgba(48, 150, 160, 110),
    foam: Colour::WHITE,
    darkness: Colour::rgb(22, 18, 30),
    rock: ROCK,
    growth: MOSS,
    tufts_in_15_floors: 3,
    backdrop: &[BackdropLayer {
        picture: Mural { tiles: (3, 2), paint: backdrop::paint },
        parallax: 0.35,
        has_horizon: false,
    }],
    wall: BackWall {
        plain: Mural { tiles: (10, 6), paint: architecture::wall },
        footing: Mural { tiles: (6, 1), paint: architecture::footing },
        pillar: Some(Mural { tiles: (1, 3), paint: architecture::pillar }),
        pool_lining: None,
        arches: &[
            Arch { size: (4, 5), picture: architecture::arch, may_stand: |_, _| true },
            Arch { size: (3, 4), picture: architecture::arch, may_stand: |_, _| true },
        ],
        arch_gap: 3,
        opens_behind_fittings: false,
    },
    stones: || Masonry::lay(ROCK, PATTERN.0 * CELL, &[7, 9, 8, 8, 7, 9], 10..20),
    floor: flagstones,
    platform: |canvas, rock, ends| carpentry::platform(canvas, WOOD, IRON, rock, ends),
    ladder: |canvas| carpentry::ladder(canvas, WOOD),
};

fn flagstones(x: i32, depth: i32) -> Option<Colour> {
    let (at_joint, worn) = ((x + 7) % 20 == 0, roll(x / 2, depth, 5, 7) == 0);
    Some(match depth {
        7.. => return None,
        0 => PAVING.tone(if at_joint { 2 } else { 4 }),
        _ if at_joint => PAVING.deep,
        1 => PAVING.tone(if worn { 2 } else { 3 }),
        2..=3 if !worn => PAVING.base,
        2..=4 => mix(PAVING.base, PAVING.shade, 55),
        5 => PAVING.shade,
        _ => mix(ROCK.deep, Colour::BLACK, 30),
    })
}
