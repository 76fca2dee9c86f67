//! The part of the level that is in view.

use bevy_ecs::prelude::*;
use framelab_sim::Area;
use glam::{IVec2, Vec2};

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

    pub(crate) fn cut_to(&mut self, feet: Vec2) {
        self.focus = feet + REST_OFFSET;
    }
}
