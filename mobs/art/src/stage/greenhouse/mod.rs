//! An overgrown glasshouse in a moonlit forest.

mod forest;
mod glazing;
mod ground;

use framelab_render_soft::Colour;

use super::distance::BackdropLayer;
use super::look::{BackWall, Look};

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
        BackdropLayer { picture: forest::far, parallax: 0.1, height: Some(forest::FAR_HEIGHT) },
        BackdropLayer { picture: forest::near, parallax: 0.4, height: None },
    ],
    wall: BackWall {
        plain: glazing::wall,
        footing: glazing::footing,
        pillar: None,
        pool_lining: Some(glazing::pool_lining),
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
