//! Open cells: the shadow of nearby rock, grass, platforms, ladders and the surface of water.

use framelab_levelgen::{Cell, Tile, TileMap};
use framelab_render_soft::{Image, Rect};

use super::look::Look;
use super::moss::Moss;
use super::neighbours::Neighbours;
use crate::CELL;
use crate::brush::Canvas;
use crate::brush::palette::INK;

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
            canvas.rect(0, 7, CELL, 3, INK.faded(80));
            canvas.rect(0, 10, CELL, 3, INK.faded(36));
            (look.platform)(&mut canvas, rock, ends);
            if has_ladder {
                (look.ladder)(&mut canvas);
            }
        }
        Some(Fitting::Ladder) => (look.ladder)(&mut canvas),
        Some(Fitting::WaterSurface) => {
            canvas.rect(0, 0, CELL, 1, look.foam.faded(220));
            canvas.rect(0, 1, CELL, 2, look.foam.faded(60));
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
