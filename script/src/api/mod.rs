//! What scripts see: a file for each global table.

mod actor;
mod application;
mod camera;
mod canvas;
mod cost;
mod fx;
mod gui;
mod hook;
mod keyboard;
mod script;
mod unit;
mod vector;
mod vector_box;
mod world;

use glam::{DVec3, Vec2};

pub(crate) use canvas::Canvas;

use crate::binding::{Module, Vector};

/// Every module, in the manual's order.
pub(crate) const MODULES: &[Module] = &[
    hook::MODULE,
    cost::MODULE,
    world::MODULE,
    unit::MODULE,
    actor::MODULE,
    camera::MODULE,
    keyboard::MODULE,
    gui::MODULE,
    fx::MODULE,
    application::MODULE,
    vector::MODULE,
    vector_box::MODULE,
    script::MODULE,
];

/// The largest coordinate, in pixels: beyond any level, yet small enough that no sum of pixels overflows.
const MAX_COORDINATE: f64 = 1e6;

impl Vector {
    /// The vector in the game's two dimensions, without z.
    pub(crate) fn flat(self) -> Result<Vec2, String> {
        let flat = self.0.truncate();
        if flat.is_finite() {
            Ok(flat.map(|it| it.clamp(-MAX_COORDINATE, MAX_COORDINATE)).as_vec2())
        } else {
            Err(format!("the game needs a finite vector, not ({}, {})", flat.x, flat.y))
        }
    }
}

impl From<Vec2> for Vector {
    fn from(flat: Vec2) -> Self {
        Self(DVec3::new(flat.x.into(), flat.y.into(), 0.0))
    }
}
