//! An enemy in the level.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use framelab_levelgen::LockId;

use super::{Body, Figure, Kind, Mind, Pose, Stance, Timer};

const ELITE_DAMAGE: f32 = 1.5;

/// An enemy.
#[derive(Component, Debug)]
pub struct Mob {
    /// The entity that it is chasing.
    pub target: Option<Entity>,
    /// What it is doing.
    pub stance: Stance,
    /// While its mind is locked, it notices no target and does not patrol.
    pub is_mind_locked: bool,
    /// A mod sets its speed, so the ground does not slow it.
    pub is_steered: bool,
    /// Until the stance ends.
    pub(crate) timer: Timer,
    pub(crate) kind: Arc<Kind>,
    pub(crate) mind: &'static dyn Mind,
    pub(crate) is_elite: bool,
    /// The challenge door that stays shut while it lives.
    pub(crate) guards: Option<LockId>,
}

impl Mob {
    /// The name of its kind in the bestiary.
    pub fn species(&self) -> &str {
        &self.kind.name
    }

    /// A hit interrupts whatever it was doing, unless it is an elite.
    pub(crate) fn reel(&mut self, figure: &mut Figure) {
        if !self.is_elite {
            self.take_stance(Stance::Reeling, 0.35);
            figure.set_pose(Pose::Hurt);
        }
    }

    /// Whether it stops a hit that would knock it towards `side`.
    pub(crate) fn blocks(&self, body: &Body, side: f32) -> bool {
        side * body.facing < 0.0 && self.mind.guards_its_front(self.stance)
    }

    pub(crate) fn take_stance(&mut self, stance: Stance, seconds: f32) {
        (self.stance, self.timer) = (stance, Timer::of(seconds));
    }

    pub(crate) fn damage(&self) -> f32 {
        self.kind.damage * if self.is_elite { ELITE_DAMAGE } else { 1.0 }
    }
}
