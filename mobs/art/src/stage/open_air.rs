//! Open cells: the shadow of nearby rock, grass, platforms, ladders and the surface of water.

use framelab_levelgen::{Cell, Tile, TileMap};
use framelab_render_soft::{Colour, Image, Rect};
use glam::vec2;

use super::look::Look;
use super::moss::Moss;
use super::neighbours::Neighbours;
use crate::CELL;
use crate::brush::palette::{INK, IRON};
use crate::brush::{Canvas, mix};

/// The opacity of the rock's shadow, for each three pixels of distance.
const SHADOW: [u8; 5] = [120, 84, 54, 30, 12];

/// What an open cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Fitting {
    /// `ends` says whether the platform stops at this cell's left and right.
    Platform {
        ends: [bool; 2],
        ladder: bool,
    },
    Ladder,
    WaterSurface,
}

impl Fitting {
    pub(super) fn in_cell(map: &TileMap, cell: Cell) -> Option<Self> {
        match map.get(cell) {
            tile @ (Tile::Platform | Tile::LadderTop) => Some(Self::Platform {
                ends: [-1, 1].map(|side| !map.get(cell.offset(side, 0)).is_floor()),
                ladder: tile.is_ladder(),
            }),
            Tile::Ladder => Some(Self::Ladder),
            Tile::Water => {
                let covered = matches!(map.get(cell.offset(0, -1)), Tile::Water | Tile::Solid);
                (!covered).then_some(Self::WaterSurface)
            }
            Tile::Air | Tile::Solid => None,
        }
    }
}

pub(super) fn paint(
    look: &Look,
    rock: Neighbours,
    fitting: Option<Fitting>,
    moss: Option<Moss>,
) -> Image {
    let mut canvas = Canvas::new(CELL, CELL);
    let shadows = SHADOW.map(|opacity| INK.faded(opacity));
    canvas.shade(Rect::new(0, 0, CELL, CELL), |x, y| {
        // A floor casts less shadow than a wall, and leaves what stands on it readable.
        let nearness = rock.distance(x, y.min(CELL - 7));
        shadows.get(nearness as usize / 3).copied()
    });
    match fitting {
        Some(Fitting::Platform { ends, ladder: has_ladder }) => {
            platform(&mut canvas, look, rock, ends);
            if has_ladder {
                ladder(&mut canvas, look);
            }
        }
        Some(Fitting::Ladder) => ladder(&mut canvas, look),
        Some(Fitting::WaterSurface) => {
            canvas.rect(0, 0, CELL, 1, Colour::WHITE.faded(220));
            canvas.rect(0, 1, CELL, 2, Colour::WHITE.faded(60));
        }
        None => {}
    }
    if let Some(moss) = moss {
        for x in 0..CELL {
            let height = moss.blade_height(x);
            canvas.rect(x, CELL - height, 1, height, look.growth.tone(1 + height % 2));
        }
    }
    canvas.into_image()
}

fn platform(canvas: &mut Canvas, look: &Look, rock: Neighbours, ends: [bool; 2]) {
    let timber = look.timber;
    canvas.rect(0, 7, CELL, 3, INK.faded(80));
    canvas.rect(0, 10, CELL, 3, INK.faded(36));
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
        canvas.block(x, 0, 3, 6, IRON);
    }
}

fn ladder(canvas: &mut Canvas, look: &Look) {
    for y in [2, 10, 18] {
        canvas.rect(6, y + 2, 12, 2, INK.faded(150));
        canvas.rect(6, y, 12, 1, look.timber.shine);
        canvas.rect(6, y + 1, 12, 1, look.timber.base);
    }
    for x in [3, 18] {
        canvas.rect(x - 1, 0, 5, CELL, INK.faded(190));
        for (offset, tone) in [3, 2, 1].into_iter().enumerate() {
            canvas.rect(x + offset as i32, 0, 1, CELL, look.timber.tone(tone));
        }
        for y in [2, 10, 18] {
            canvas.dot(x + 1, y, look.timber.deep);
        }
    }
}
