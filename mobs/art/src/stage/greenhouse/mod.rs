//! An overgrown glasshouse in a moonlit forest.

mod forest;
mod glazing;
mod ground;

use framelab_render_soft::Colour;

use super::distance::BackdropLayer;
use super::look::{BackWall, Look};
use super::mural::Mural;

pub(super) const LOOK: Look = Look {
    name: "greenhouse",
    ambient: Colour::rgb(164, 194, 208),
    water: Colour::rgba(30, 156, 176, 92),
    foam: Colour::rgb(214, 255, 240),
    darkness: Colour::rgb(16, 20, 24),
    rock: ground::STONE,
    growth: ground::TURF,
    tufts_in_15_floors: 13,
    backdrop: &[
        BackdropLayer {
            picture: Mural { tiles: (10, 7), paint: forest::far },
            parallax: 0.1,
            has_horizon: true,
        },
        BackdropLayer {
            picture: Mural { tiles: (9, 6), paint: forest::near },
            parallax: 0.4,
            has_horizon: false,
        },
    ],
    wall: BackWall {
        plain: Mural { tiles: (21, 10), paint: glazing::wall },
        footing: Mural { tiles: (8, 1), paint: glazing::footing },
        pillar: None,
        pool_lining: Some(Mural { tiles: (8, 1), paint: glazing::pool_lining }),
        // The whole wall is a window.
        arches: &[],
        arch_gap: 0,
        opens_behind_fittings: false,
    },
    stones: ground::earth,
    floor: ground::turf,
    platform: ground::catwalk,
    ladder: ground::ladder,
};
