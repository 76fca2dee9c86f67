//! The running level's tile layers, pools and lamps.

use bevy_ecs::prelude::*;
use framelab_art::{Glow, Stage};
use framelab_render_soft::Rect;
use framelab_sim::Area;
use glam::IVec2;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

/// A light that stays where it is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lamp {
    pub(crate) at: IVec2,
    pub(crate) glow: Glow,
    pub(crate) flickers: bool,
}

/// The running level's art.
#[derive(Resource)]
pub(crate) struct LevelArt {
    pub(crate) stage: Stage,
    pub(crate) pools: Vec<Rect>,
    pub(crate) lamps: RTree<GeomWithData<Rectangle<[f32; 2]>, Lamp>>,
}

impl LevelArt {
    pub(crate) fn lamps_reaching(&self, view: Area) -> impl Iterator<Item = Lamp> {
        let envelope = AABB::from_corners(view.min.to_array(), view.max.to_array());
        self.lamps.locate_in_envelope_intersecting(envelope).map(|lamp| lamp.data)
    }
}

/// A time offset that depends on position, so that neighbouring flames do not flicker together.
pub(crate) fn phase_offset(at: IVec2) -> f32 {
    (at.x * 7 + at.y * 13).rem_euclid(101) as f32 / 37.0
}
