//! Teams, life, and the box in which an entity can be hit.

use bevy_ecs::prelude::*;
use framelab_sim::Area;
use glam::Vec2;

use super::{Body, Timer};

/// Whose side something is on. A strike hurts every side but its own.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Team {
    /// The player's side.
    Hero,
    /// The level's side: its enemies and breakable props.
    Level,
}

/// An entity's life.
#[derive(Component, Clone, Copy, Debug)]
pub struct Health {
    /// Life left.
    pub life: f32,
    /// Life when unhurt.
    pub full: f32,
    /// While this runs, nothing can hurt it.
    pub(crate) safe: Timer,
}

impl Health {
    pub(crate) fn new(full: f32) -> Self {
        Self { life: full, full, safe: Timer::default() }
    }

    /// The life left, from 0 to 1.
    pub(crate) fn share(&self) -> f32 {
        (self.life / self.full).clamp(0.0, 1.0)
    }

    pub(crate) fn heal(&mut self, share: f32) {
        self.life = (self.life + self.full * share).min(self.full);
    }
}

/// The box in which an entity can be hit. It hangs from the head, so a shorter box misses the legs.
#[derive(Component, Clone, Copy, Debug)]
pub struct Hurtbox {
    /// How far above the feet its top edge is, in pixels.
    pub top: f32,
    /// Its width and height.
    pub size: Vec2,
}

impl Hurtbox {
    pub(crate) const CREATURE: Self = Self { top: 46.0, size: Vec2::new(18.0, 46.0) };

    /// The box of an entity that has this `body`.
    pub fn area(&self, body: &Body) -> Area {
        let min = body.feet() - Vec2::new(self.size.x / 2.0, self.top);
        Area { min, max: min + self.size }
    }
}
