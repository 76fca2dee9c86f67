//! The part of the level that is in view, and the entities that are near it.

use bevy_ecs::prelude::*;
use framelab_sim::{Area, LoopSettings, Quadtree};
use glam::{IVec2, Vec2};

use super::CELL;

/// The view's width and height in pixels.
pub const VIEW_SIZE: IVec2 = IVec2::new(720, framelab_art::VIEW_HEIGHT);
/// The camera rests above the hero's feet, since there is more to see over a floor than in it.
pub(crate) const REST_OFFSET: Vec2 = Vec2::new(0.0, -60.0);

/// What part of the level is in view.
#[derive(Resource, Debug, Default)]
pub struct Camera {
    /// The middle of the view, in pixels.
    pub focus: Vec2,
}

impl Camera {
    /// The part of the level that is in view.
    pub fn view(&self) -> Area {
        Area::around(self.focus, VIEW_SIZE.as_vec2() / 2.0)
    }
}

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

/// Entities wake outside the view, so that none is seen standing frozen. They are found by their
/// feet and are taller than wide, so the margin is a cell more above and below.
pub(crate) fn wake_area(camera: &Camera, settings: &LoopSettings) -> Area {
    camera.view().grown(Vec2::new(0.0, CELL) + settings.wake_margin)
}
