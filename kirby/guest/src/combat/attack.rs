//! What B and R make the hero do.

use core::ops::Range;

use super::Crowd;
use crate::hero::{Gait, Hero};
use crate::keys::Pad;
use crate::{Keys, Pose, Terrain};

const SWING_STEPS: u8 = 18;
/// The steps of a swing in which its arc is on show.
const CUTTING_STEPS: Range<u8> = 3..11;
const SPIT_STEPS: u8 = 12;

/// The hero's attack. An `age` is the steps since it began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attack {
    Ready,
    Swinging { age: u8 },
    Inhaling { age: u8 },
    Full,
    Spitting { age: u8 },
}

impl Attack {
    /// The attack for this step, chosen before he moves.
    pub(crate) fn next(self, pad: Pad, hero: &Hero, mouth_is_full: bool) -> Self {
        match self {
            _ if !hero.can_attack() => Self::Ready,
            Self::Swinging { age } if age + 1 < SWING_STEPS => Self::Swinging { age: age + 1 },
            Self::Spitting { age } if age + 1 < SPIT_STEPS => Self::Spitting { age: age + 1 },
            _ if mouth_is_full && (pad.pressed(Keys::B) || pad.pressed(Keys::R)) => {
                Self::Spitting { age: 0 }
            }
            _ if mouth_is_full => Self::Full,
            _ if pad.pressed(Keys::B) => Self::Swinging { age: 0 },
            _ if !pad.held(Keys::R) => Self::Ready,
            Self::Inhaling { age } => Self::Inhaling { age: age.saturating_add(1) },
            _ => Self::Inhaling { age: 0 },
        }
    }

    /// Applies the attack to the enemies once the hero has moved. Gives his attack after the step.
    pub(crate) fn land(self, hero: &Hero, terrain: &Terrain, crowd: &mut Crowd) -> Self {
        if !matches!(self, Self::Inhaling { .. }) {
            crowd.stop_pulling();
        }
        match self {
            // He puffed up in this very step.
            _ if !hero.can_attack() => return Self::Ready,
            Self::Swinging { age: 0 } => crowd.begin_swing(),
            Self::Swinging { age } if CUTTING_STEPS.contains(&age) => crowd.cut(hero, terrain),
            // Not at once, so that the host always hears of a release before a new pull.
            Self::Inhaling { age: 1.. } => crowd.inhale(hero, terrain),
            Self::Spitting { age: 0 } => crowd.spit(hero),
            _ => {}
        }
        if crowd.fills_mouth() { Self::Full } else { self }
    }

    pub(crate) fn begins_swing(self) -> bool {
        self == Self::Swinging { age: 0 }
    }

    pub(crate) fn gait(self) -> Gait {
        match self {
            Self::Ready | Self::Swinging { .. } | Self::Spitting { age: 1.. } => Gait::Light,
            Self::Inhaling { .. } => Gait::Rooted,
            // The enemy leaves his mouth only after he has moved.
            Self::Full | Self::Spitting { age: 0 } => Gait::Laden,
        }
    }

    /// The pose that replaces that of his movement, if any.
    pub(crate) fn pose(self) -> Option<Pose> {
        match self {
            Self::Ready => None,
            Self::Swinging { .. } => Some(Pose::Swing),
            Self::Inhaling { .. } => Some(Pose::Inhale),
            Self::Full => Some(Pose::Full),
            Self::Spitting { .. } => Some(Pose::Spit),
        }
    }
}
