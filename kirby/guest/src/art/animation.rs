//! Picks the frame to show, and turns it into hardware sprites.

use super::body::BODY_SIDE;
use super::flourish::{FLOURISH_SIDE, Flourish};
use super::frames::{Frame, Pin, cycle};
use super::limb::LIMB_SIDE;
use super::sheet::{body_tile, flourish_tile, limb_tile};
use crate::object::HIDDEN;
use crate::{Facing, Object, Pose, SCREEN_FEET, object};

/// How many hardware sprites show the hero.
pub const OBJECT_COUNT: usize = 7;

fn frame_at(pose: Pose, is_walking: bool, steps: u32) -> Option<&'static Frame> {
    let frames = cycle(pose, is_walking);
    let moment = steps.checked_rem(frames.iter().map(|(_, lasts)| lasts).sum())?;
    let mut end = 0;
    frames.iter().find_map(|(frame, lasts)| {
        end += lasts;
        (moment < end).then_some(frame)
    })
}

/// The sprites after `steps` in a pose, front first; `None` if the pose shows nothing.
pub(crate) fn objects(
    pose: Pose,
    is_walking: bool,
    steps: u32,
    facing: Facing,
) -> Option<[Object; OBJECT_COUNT]> {
    let frame = frame_at(pose, is_walking, steps)?;
    // These poses do not slow him, so his feet must keep running.
    let boots = match pose {
        Pose::Swing | Pose::Spit if is_walking => frame_at(Pose::Run, true, steps)?.boots,
        _ => frame.boots,
    };
    let flip = facing == Facing::Left;
    let side = BODY_SIDE as i32;
    Some([
        frame.flourish.map_or(HIDDEN, |shown| flourish(shown, flip)),
        limb(frame.wing, flip),
        limb(boots[0], flip),
        part(-side / 2, -side - frame.lift, BODY_SIDE, body_tile(frame.body), flip),
        limb(frame.sprout, flip),
        limb(boots[1], flip),
        limb(frame.wing, !flip),
    ])
}

fn limb(Pin(limb, ahead, above): Pin, flip: bool) -> Object {
    let (joint_x, joint_y) = limb.joint();
    part(ahead - joint_x, -above - joint_y, LIMB_SIDE, limb_tile(limb), flip)
}

fn flourish(flourish: Flourish, flip: bool) -> Object {
    let (left, top) = Flourish::CORNER;
    part(left, top, FLOURISH_SIDE, flourish_tile(flourish), flip)
}

/// A part whose corner is given from the feet, as if he faced right.
fn part(left: i32, top: i32, side: usize, first_tile: usize, flip: bool) -> Object {
    let left = if flip { -left - side as i32 } else { left };
    object::square(SCREEN_FEET.0 + left, SCREEN_FEET.1 + top, side, first_tile, flip)
}
