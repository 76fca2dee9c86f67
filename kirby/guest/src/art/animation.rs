//! Where each part of the puppet is, frame by frame.

use super::body::{BODY_SIDE, Body};
use super::limb::Limb::{
    Boot, BootDangling, BootKicking, Sprout, SproutLifted, SproutSwept, WingDown, WingOut, WingUp,
};
use super::limb::{LIMB_SIDE, Limb};
use super::sheet::{body_tile, limb_tile};
use crate::{Facing, Object, Pose, SCREEN_FEET, object};

/// How many hardware sprites show the hero.
pub const OBJECT_COUNT: usize = 6;

/// A limb, and how far ahead of the feet and above them its joint is.
#[derive(Clone, Copy)]
struct Pin(Limb, i32, i32);

#[derive(Clone, Copy)]
struct Frame {
    body: Body,
    /// The gap under the body.
    lift: i32,
    sprout: Pin,
    /// The far wing is its mirror image, behind the body.
    wing: Pin,
    /// The near one, then the far one.
    boots: [Pin; 2],
}

const STAND: Frame = Frame {
    body: Body::Calm,
    lift: 3,
    sprout: Pin(Sprout, 0, 27),
    wing: Pin(WingDown, -11, 15),
    boots: [Pin(Boot, -5, 0), Pin(Boot, 7, 0)],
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
};
const PASS: Frame = Frame {
    body: Body::Eager,
    lift: 3,
    sprout: Pin(Sprout, 1, 27),
    wing: Pin(WingDown, -10, 16),
    boots: [Pin(Boot, 0, 0), Pin(BootDangling, 3, 1)],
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
};

const DROP: Frame = Frame {
    body: Body::Startled,
    lift: 3,
    sprout: Pin(SproutLifted, 0, 29),
    wing: Pin(WingUp, -10, 15),
    boots: [Pin(BootKicking, -5, 0), Pin(BootKicking, 8, 1)],
};
const FLAIL: Frame = Frame { wing: Pin(WingOut, -9, 17), ..DROP };

const FLAP_UP: Frame = Frame {
    body: Body::Puffed,
    lift: 1,
    sprout: Pin(Sprout, 0, 31),
    wing: Pin(WingUp, -12, 18),
    boots: [Pin(BootDangling, -6, -2), Pin(BootDangling, 7, -2)],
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
};
const SHUDDER: Frame =
    Frame { lift: 2, sprout: Pin(SproutSwept, 0, 24), wing: Pin(WingOut, -11, 14), ..WINCE };

/// A pose's loop: each frame, and the steps that it lasts.
fn cycle(pose: Pose) -> &'static [(Frame, u32)] {
    match pose {
        Pose::Absent => &[],
        Pose::Idle => &[(STAND, 36), (BREATHE, 36), (STAND, 36), (BREATHE, 36), (BLINK, 8)],
        Pose::Run => &[(STRIDE, 6), (PASS, 4), (STRIDE_BACK, 6), (PASS_BACK, 4)],
        Pose::Jump | Pose::Swing | Pose::Inhale | Pose::Full | Pose::Spit => &[(RISE, 1)],
        Pose::Fall => &[(DROP, 6), (FLAIL, 4)],
        Pose::Float => &[(FLAP_DOWN, 5), (FLAP_OUT, 3), (FLAP_UP, 5), (FLAP_OUT, 2)],
        Pose::Hurt => &[(WINCE, 4), (SHUDDER, 4)],
    }
}

fn frame_at(pose: Pose, steps: u32) -> Option<&'static Frame> {
    let frames = cycle(pose);
    let moment = steps.checked_rem(frames.iter().map(|(_, lasts)| lasts).sum())?;
    let mut end = 0;
    frames.iter().find_map(|(frame, lasts)| {
        end += lasts;
        (moment < end).then_some(frame)
    })
}

/// The sprites after `steps` in a pose, front first; `None` if the pose shows nothing.
pub(crate) fn objects(pose: Pose, steps: u32, facing: Facing) -> Option<[Object; OBJECT_COUNT]> {
    let frame = frame_at(pose, steps)?;
    let flip = facing == Facing::Left;
    let side = BODY_SIDE as i32;
    Some([
        limb(frame.wing, flip),
        limb(frame.boots[0], flip),
        part(-side / 2, -side - frame.lift, BODY_SIDE, body_tile(frame.body), flip),
        limb(frame.sprout, flip),
        limb(frame.boots[1], flip),
        limb(frame.wing, !flip),
    ])
}

fn limb(Pin(limb, ahead, above): Pin, flip: bool) -> Object {
    let (joint_x, joint_y) = limb.joint();
    part(ahead - joint_x, -above - joint_y, LIMB_SIDE, limb_tile(limb), flip)
}

/// A part whose corner is given from the feet, as if he faced right.
fn part(left: i32, top: i32, side: usize, first_tile: usize, flip: bool) -> Object {
    let left = if flip { -left - side as i32 } else { left };
    object::square(SCREEN_FEET.0 + left, SCREEN_FEET.1 + top, side, first_tile, flip)
}
