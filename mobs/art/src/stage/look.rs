//! A look: the visual theme of one kind of level.

use framelab_levelgen::Cell;
use framelab_render_soft::{Colour, Image};

use super::distance::BackdropLayer;
use super::masonry::Masonry;
use super::mural::Mural;
use super::neighbours::Neighbours;
use crate::brush::{Canvas, Ramp};

/// The colours of one kind of level, and the painters of its parts.
#[derive(Debug)]
pub(crate) struct Look {
    pub(crate) name: &'static str,
    pub(super) ambient: Colour,
    pub(super) water: Colour,
    /// The colour of the line along the top of water.
    pub(super) foam: Colour,
    /// The colour that rock fades to, away from the air.
    pub(super) darkness: Colour,
    pub(super) rock: Ramp,
    pub(super) growth: Ramp,
    pub(super) tufts_in_15_floors: i32,
    /// The layers behind the wall, furthest first.
    pub(super) backdrop: &'static [BackdropLayer],
    pub(super) wall: BackWall,
    /// The inside of the rock, [`PATTERN`](super::rock::PATTERN) cells in size.
    pub(super) stones: fn() -> Masonry,
    /// The floor's colour at a place along the rock's pattern and a depth, or `None` below the
    /// floor. It is the brightest of the terrain, so that floors stand out.
    pub(super) floor: fn(i32, i32) -> Option<Colour>,
    /// Paints a cell of platform, given the rock around it and whether its ends are free.
    pub(super) platform: fn(&mut Canvas, Neighbours, [bool; 2]),
    pub(super) ladder: fn(&mut Canvas),
}

/// The pictures that a back wall's tiles are cut from.
#[derive(Debug)]
pub(super) struct BackWall {
    /// The plain wall, which repeats both ways.
    pub(super) plain: Mural,
    /// The strip along the foot of the wall, one cell high.
    pub(super) footing: Mural,
    /// A capital, a length of shaft and a base, a cell each.
    pub(super) pillar: Option<Mural>,
    /// What stands behind water, if the plain wall could not hold it.
    pub(super) pool_lining: Option<Mural>,
    /// The kinds of arch, with the preferred one first.
    pub(super) arches: &'static [Arch],
    /// The least number of cells between two arches.
    pub(super) arch_gap: i32,
    /// Whether platforms and ladders may cross in front of an arch.
    pub(super) opens_behind_fittings: bool,
}

/// An opening in the back wall.
#[derive(Debug)]
pub(super) struct Arch {
    /// The opening's size in columns and rows.
    pub(super) size: (i32, i32),
    pub(super) picture: fn((i32, i32)) -> Image,
    /// Whether the plain wall's pattern has a place for its bottom left cell and size.
    pub(super) may_stand: fn(Cell, (i32, i32)) -> bool,
}
