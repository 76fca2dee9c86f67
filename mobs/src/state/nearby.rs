//! The quadtree of entities, and which of them are near the screen.

use bevy_ecs::prelude::*;
use framelab_sim::{Area, Quadtree};
use glam::Vec2;

use super::{CELL, Camera};

/// Entities wake this far outside the view, so that none is seen standing frozen.
const WAKE_MARGIN: Vec2 = Vec2::new(2.0 * CELL, 3.0 * CELL);

/// Where the level's entities stood when this frame began.
#[derive(Resource, Default)]
pub(crate) struct Nearby {
    pub(crate) tree: Quadtree<Member>,
    /// The entities that are near the screen.
    pub(crate) awake: Vec<Entity>,
    /// The area that counts as near the screen.
    pub(crate) wake_area: Area,
}

impl Nearby {
    /// Fills `found` with the entities whose feet were in `area`, in spawn order.
    pub(crate) fn find(&self, area: Area, found: &mut Vec<(u32, Entity)>) {
        found.clear();
        self.tree.for_each_in(area, |_, member| found.push((member.place, member.entity)));
        found.sort_unstable_by_key(|&(place, _)| place);
    }
}

/// An entity in the quadtree.
#[derive(Clone, Copy)]
pub(crate) struct Member {
    pub(crate) entity: Entity,
    /// Its index in the roster.
    pub(crate) place: u32,
    pub(crate) is_mob: bool,
}

pub(crate) fn wake_area(camera: &Camera) -> Area {
    camera.view().grown(WAKE_MARGIN)
}
