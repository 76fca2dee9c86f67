//! The pose, tint and flash that an entity's sprites share.

use bevy_ecs::prelude::*;
use framelab_art::Glow;
use framelab_render_soft::Colour;

/// What an entity is seen to be doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pose {
    Idle,
    Run,
    Jump,
    Fall,
    Climb,
    Crouch,
    WindUp,
    Attack,
    Hurt,
    /// A prop that is open, pressed or lit.
    Active,
}

/// The pose that an entity's sprites share.
#[derive(Component, Debug)]
pub(crate) struct Figure {
    pose: Pose,
    pub(crate) seconds_in_pose: f32,
    pub(crate) flash_seconds: f32,
    /// Whether the animation is paused.
    pub(crate) is_held: bool,
    pub(crate) tint: Colour,
    /// The light that the present pose gives off.
    pub(crate) glow: Option<Glow>,
}

impl Default for Figure {
    fn default() -> Self {
        Self {
            pose: Pose::Idle,
            seconds_in_pose: 0.0,
            flash_seconds: 0.0,
            is_held: false,
            tint: Colour::WHITE,
            glow: None,
        }
    }
}

impl Figure {
    pub(crate) fn pose(&self) -> Pose {
        self.pose
    }

    pub(crate) fn set_pose(&mut self, pose: Pose) {
        if pose != self.pose {
            (self.pose, self.seconds_in_pose) = (pose, 0.0);
        }
    }
}
