//! Where each part of the puppet is, frame by frame.

use super::body::Body;
use super::flourish::Flourish;
use super::limb::Limb;
use super::limb::Limb::{
    Boot, BootDangling, BootKicking, Sprout, SproutLifted, SproutSwept, WingDown, WingOut, WingUp,
};
use crate::Pose;

/// A limb, and how far ahead of the feet and above them its joint is.
#[derive(Clone, Copy)]
pub(super) struct Pin(pub(super) Limb, pub(super) i32, pub(super) i32);

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) body: Body,
    /// The gap under the body.
    pub(super) lift: i32,
    pub(super) sprout: Pin,
    /// The near wing. The far wing is its mirror image, behind the body.
    pub(super) wing: Pin,
    /// The near boot, then the far one.
    pub(super) boots: [Pin; 2],
    pub(super) flourish: Option<Flourish>,
}

const STAND: Frame = Frame {
    body: Body::Calm,
    lift: 3,
    sprout: Pin(Sprout, 0, 27),
    wing: Pin(WingDown, -11, 15),
    boots: [Pin(Boot, -5, 0), Pin(Boot, 7, 0)],
    flourish: None,
};
const BREATHE: Frame =
    Frame { lift: 2, sprout: Pin(Sprout, 0, 26), wing: Pin(WingDown, -11, 14), ..STAND };
const BLINK: Frame = Frame { body: Body::Blinking, ..STAND };

const STRIDE: Frame = Frame {
    body: Body::Eager,
    lift: 5,
    sprout: Pin(SproutSwept, 1, 29),
    wing: Pin(WingOut, -9, 17),
    boots: [Pin(BootKicking, 8, 1), Pin(BootDangling, -10, 2)],
    flourish: None,
};
const PASS: Frame = Frame {
    body: Body::Eager,
    lift: 3,
    sprout: Pin(Sprout, 1, 27),
    wing: Pin(WingDown, -10, 16),
    boots: [Pin(Boot, 0, 0), Pin(BootDangling, 3, 1)],
    flourish: None,
};
const STRIDE_BACK: Frame =
    Frame { boots: [Pin(BootDangling, -9, 1), Pin(BootKicking, 10, 2)], ..STRIDE };
const PASS_BACK: Frame = Frame { boots: [Pin(BootDangling, -2, 1), Pin(Boot, 3, 0)], ..PASS };

const RISE: Frame = Frame {
    body: Body::Leaping,
    lift: 4,
    sprout: Pin(SproutSwept, 1, 31),
    wing: Pin(WingDown, -11, 17),
    boots: [Pin(BootDangling, -5, -1), Pin(BootKicking, 9, 3)],
    flourish: None,
};

const DROP: Frame = Frame {
    body: Body::Startled,
    lift: 3,
    sprout: Pin(SproutLifted, 0, 29),
    wing: Pin(WingUp, -10, 15),
    boots: [Pin(BootKicking, -5, 0), Pin(BootKicking, 8, 1)],
    flourish: None,
};
const FLAIL: Frame = Frame { wing: Pin(WingOut, -9, 17), ..DROP };

const FLAP_UP: Frame = Frame {
    body: Body::Puffed,
    lift: 1,
    sprout: Pin(Sprout, 0, 31),
    wing: Pin(WingUp, -12, 18),
    boots: [Pin(BootDangling, -6, -2), Pin(BootDangling, 7, -2)],
    flourish: None,
};
const FLAP_OUT: Frame = Frame { wing: Pin(WingOut, -11, 19), ..FLAP_UP };
const FLAP_DOWN: Frame =
    Frame { lift: 2, sprout: Pin(SproutLifted, 0, 32), wing: Pin(WingDown, -13, 19), ..FLAP_UP };

const WINCE: Frame = Frame {
    body: Body::Wincing,
    lift: 3,
    sprout: Pin(SproutLifted, -1, 25),
    wing: Pin(WingUp, -12, 14),
    boots: [Pin(BootKicking, -4, 0), Pin(BootKicking, 11, 2)],
    flourish: None,
};
const SHUDDER: Frame =
    Frame { lift: 2, sprout: Pin(SproutSwept, 0, 24), wing: Pin(WingOut, -11, 14), ..WINCE };

const WIND_UP: Frame = Frame {
    body: Body::Fierce,
    sprout: Pin(SproutLifted, -1, 27),
    wing: Pin(WingUp, -11, 14),
    flourish: Some(Flourish::BladeRaised),
    ..STAND
};
const CUT: Frame = Frame {
    body: Body::Fierce,
    lift: 2,
    sprout: Pin(SproutSwept, 1, 26),
    wing: Pin(WingOut, -10, 15),
    boots: [Pin(BootDangling, -9, 0), Pin(Boot, 9, 0)],
    flourish: Some(Flourish::BladeCutting),
};
const FOLLOW_THROUGH: Frame = Frame { flourish: Some(Flourish::BladeThrough), ..CUT };
const RECOVER: Frame = Frame { body: Body::Eager, flourish: Some(Flourish::BladeLowered), ..STAND };

const GASP: Frame = Frame {
    body: Body::Gaping,
    lift: 2,
    sprout: Pin(SproutLifted, -1, 30),
    wing: Pin(WingUp, -11, 15),
    boots: [Pin(Boot, -8, 0), Pin(BootKicking, 9, 0)],
    flourish: Some(Flourish::WindFar),
};
const GULP: Frame =
    Frame { sprout: Pin(SproutSwept, 0, 30), flourish: Some(Flourish::WindMidway), ..GASP };
const GUZZLE: Frame = Frame { flourish: Some(Flourish::WindNear), ..GASP };

const BULGE: Frame = Frame {
    body: Body::Stuffed,
    lift: 3,
    sprout: Pin(Sprout, 0, 29),
    wing: Pin(WingDown, -13, 15),
    boots: [Pin(Boot, -7, 0), Pin(Boot, 8, 0)],
    flourish: None,
};
const SAG: Frame =
    Frame { lift: 2, sprout: Pin(Sprout, 0, 28), wing: Pin(WingDown, -13, 14), ..BULGE };
const WADDLE: Frame = Frame {
    lift: 4,
    sprout: Pin(SproutSwept, 1, 30),
    wing: Pin(WingOut, -11, 16),
    boots: STRIDE.boots,
    ..BULGE
};
const WADDLE_BACK: Frame = Frame { boots: STRIDE_BACK.boots, ..WADDLE };
const PLOD: Frame = Frame { boots: PASS.boots, ..SAG };
const PLOD_BACK: Frame = Frame { boots: PASS_BACK.boots, ..SAG };

const SPEW: Frame = Frame {
    body: Body::Spitting,
    lift: 2,
    sprout: Pin(SproutSwept, 0, 25),
    wing: Pin(WingUp, -11, 16),
    boots: [Pin(Boot, -8, 0), Pin(BootKicking, 8, 0)],
    flourish: Some(Flourish::Burst),
};
const RECOIL: Frame = Frame {
    sprout: Pin(Sprout, 0, 25),
    wing: Pin(WingDown, -12, 14),
    flourish: Some(Flourish::BurstFading),
    ..SPEW
};

/// A pose's loop: each frame, and the steps that it lasts.
pub(super) fn cycle(pose: Pose, is_walking: bool) -> &'static [(Frame, u32)] {
    match pose {
        Pose::Absent => &[],
        Pose::Idle => &[(STAND, 36), (BREATHE, 36), (STAND, 36), (BREATHE, 36), (BLINK, 8)],
        Pose::Run => &[(STRIDE, 6), (PASS, 4), (STRIDE_BACK, 6), (PASS_BACK, 4)],
        Pose::Jump => &[(RISE, 1)],
        Pose::Fall => &[(DROP, 6), (FLAIL, 4)],
        Pose::Float => &[(FLAP_DOWN, 5), (FLAP_OUT, 3), (FLAP_UP, 5), (FLAP_OUT, 2)],
        Pose::Hurt => &[(WINCE, 4), (SHUDDER, 4)],
        Pose::Swing => &[(WIND_UP, 3), (CUT, 4), (FOLLOW_THROUGH, 4), (RECOVER, 7)],
        Pose::Inhale => &[(GASP, 3), (GULP, 3), (GUZZLE, 3)],
        Pose::Full if is_walking => &[(WADDLE, 7), (PLOD, 5), (WADDLE_BACK, 7), (PLOD_BACK, 5)],
        Pose::Full => &[(SAG, 24), (BULGE, 24)],
        Pose::Spit => &[(SPEW, 6), (RECOIL, 6)],
    }
}
