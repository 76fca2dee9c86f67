//! A pose says where hands and feet are; the skeleton works out the joints between.

use glam::{Vec2, vec2};

use crate::Build;
use crate::brush::{Canvas, heading, wave};
use crate::clip::Timing;

/// The height, in pixels, of the puppet that poses are written for.
const STANDARD_HEIGHT: f32 = 48.0;
const LEG_BONE: f32 = 10.4;
const ARM_BONE: f32 = 7.4;
const SPINE: f32 = 12.5;
const ANKLE_HEIGHT: f32 = 2.5;

/// The index of the limb on the far side of the body.
pub(super) const FAR: usize = 0;
/// The index of the limb on the viewer's side.
pub(super) const NEAR: usize = 1;

/// One frame of movement. `y` grows downwards from the ground, and angles are in degrees.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub(super) hip: Vec2,
    /// How far the spine tips forward.
    pub(super) lean: f32,
    pub(super) feet: [Vec2; 2],
    /// Each hand, measured from its shoulder.
    pub(super) hands: [Vec2; 2],
    /// Where the thing in hand points, clockwise from straight ahead.
    pub(super) aim: f32,
    /// How hard loose cloth is blown backwards (`x`) and upwards (`y`), each up to 1.
    pub(super) wind: Vec2,
    /// The place in the cloth's flutter, from 0 to 1.
    pub(super) flutter: f32,
    /// Seen from behind, as on a ladder.
    pub(super) turned_away: bool,
    /// The angles between which the weapon has just swept.
    pub(super) sweep: Option<(f32, f32)>,
}

/// A named run of poses.
pub(super) struct Move {
    pub(super) name: &'static str,
    pub(super) timing: Timing,
    pub(super) poses: Vec<Pose>,
}

impl Move {
    pub(super) fn new(
        name: &'static str,
        timing: Timing,
        poses: impl IntoIterator<Item = Pose>,
    ) -> Self {
        Self { name, timing, poses: poses.into_iter().collect() }
    }
}

impl Pose {
    pub(super) const STANDING: Self = Self {
        hip: vec2(-0.5, -22.0),
        lean: 3.0,
        feet: [vec2(4.5, 0.0), vec2(-5.0, 0.0)],
        hands: [vec2(3.0, 12.5), vec2(0.0, 13.0)],
        aim: 0.0,
        wind: Vec2::ZERO,
        flutter: 0.0,
        turned_away: false,
        sweep: None,
    };

    /// Standing, `phase` of the way through a breath.
    pub(super) fn breathing(phase: f32) -> Self {
        let sink = (0.5 - 0.6 * wave(phase + 0.25)).round();
        Self { hip: Self::STANDING.hip + vec2(0.0, sink), flutter: phase, ..Self::STANDING }
    }

    /// The feet `phase` of the way through two steps, each `reach` either way and `lift` high.
    pub(super) fn stepping(phase: f32, reach: f32, lift: f32) -> [Vec2; 2] {
        // A foot is in the air while it moves forward, and highest just after it leaves the ground.
        [phase + 0.5, phase].map(|phase| {
            vec2(reach * wave(phase), -lift * (wave(phase + 0.31) * 0.8 + 0.2).max(0.0))
        })
    }

    /// A key frame: hip and lean, then far and near feet, then far and near hands.
    pub(super) fn key(hip: (i8, i8), lean: i8, feet: [(i8, i8); 2], hands: [(i8, i8); 2]) -> Self {
        let point = |(x, y): (i8, i8)| vec2(x.into(), y.into());
        Self {
            hip: point(hip),
            lean: lean.into(),
            feet: feet.map(point),
            hands: hands.map(point),
            ..Self::STANDING
        }
    }

    pub(super) fn aiming(self, aim: f32) -> Self {
        Self { aim, ..self }
    }

    pub(super) fn sweeping(self, from: f32, to: f32) -> Self {
        Self { sweep: Some((from, to)), ..self }
    }

    pub(super) fn blown(self, back: f32, up: f32, flutter: f32) -> Self {
        Self { wind: vec2(back, up), flutter, ..self }
    }
}

/// An arm or a leg: shoulder, elbow and hand, or hip, knee and ankle.
#[derive(Clone, Copy)]
pub(super) struct Limb {
    pub(super) root: Vec2,
    pub(super) joint: Vec2,
    pub(super) end: Vec2,
}

/// Every joint of one body in one pose, in pixels from the point between its feet.
pub(super) struct Skeleton {
    pub(super) pose: Pose,
    pub(super) hip: Vec2,
    /// The unit vector up the spine.
    pub(super) up: Vec2,
    pub(super) chest: Vec2,
    pub(super) neck: Vec2,
    pub(super) arms: [Limb; 2],
    pub(super) legs: [Limb; 2],
    /// Multiplies lengths.
    pub(super) scale: f32,
    /// Multiplies thicknesses.
    pub(super) girth: f32,
}

impl Skeleton {
    pub(super) fn new(pose: Pose, build: Build) -> Self {
        let within =
            |value: f32, least, most| if value.is_nan() { least } else { value.clamp(least, most) };
        let scale = within(build.height, 32.0, 96.0) / STANDARD_HEIGHT;
        let girth = within(build.girth, 0.6, 2.0) * scale;
        let hunch = within(build.hunch, 0.0, 45.0);

        // A hunched body keeps its balance by sitting back.
        let hip = (pose.hip + vec2(-0.1, 0.04) * hunch) * scale;
        let up = heading(pose.lean + hunch - 90.0);
        let chest = hip + up * (SPINE - 3.0) * scale;
        let neck = hip + up * (SPINE + 2.0) * scale;
        let sides = [1.0, -1.0];
        let legs = [FAR, NEAR].map(|side| {
            let root = hip + vec2(sides[side] * 1.5 * girth, 0.0);
            let ankle = (pose.feet[side] - vec2(0.0, ANKLE_HEIGHT)) * scale;
            let bend = if pose.turned_away { -sides[side] * 0.45 } else { -1.0 };
            Limb::reaching(root, ankle, LEG_BONE * scale, bend)
        });
        let arms = [FAR, NEAR].map(|side| {
            let spread = if pose.turned_away { 4.0 } else { 2.6 };
            let root = hip + up * (SPINE - 1.0) * scale + up.perp() * sides[side] * spread * girth;
            let bend = if pose.turned_away { sides[side] * 0.7 } else { 1.0 };
            Limb::reaching(root, root + pose.hands[side] * scale, ARM_BONE * scale, bend)
        });
        Self { pose, hip, up, chest, neck, arms, legs, scale, girth }
    }

    /// A canvas with room for this body and anything that it swings.
    pub(super) fn canvas(&self) -> Canvas {
        Canvas::standing((104.0 * self.scale) as i32, (76.0 * self.scale) as i32)
    }
}

impl Limb {
    /// Two bones of one length, from `root` as near to `target` as they reach. The sign of `bend`
    /// picks the side that the joint goes to; less than 1 foreshortens it.
    fn reaching(root: Vec2, target: Vec2, bone: f32, bend: f32) -> Self {
        let span = (target - root).clamp_length_max(2.0 * bone);
        let sideways = (bone * bone - span.length_squared() / 4.0).max(0.0).sqrt();
        let joint = root + span / 2.0 + span.normalize_or_zero().perp() * sideways * bend;
        Self { root, joint, end: root + span }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bones_keep_their_length_whether_or_not_the_target_is_in_reach() {
        for target in [vec2(3.0, 9.0), vec2(-40.0, 5.0)] {
            let limb = Limb::reaching(Vec2::ZERO, target, 10.0, 1.0);
            assert!((limb.root.distance(limb.joint) - 10.0).abs() < 0.01);
            assert!((limb.joint.distance(limb.end) - 10.0).abs() < 0.01);
        }
    }

    #[test]
    fn knees_bend_forwards() {
        let crouch = Pose::key((0, -10), 0, [(0, 0); 2], [(0, 12); 2]);
        let skeleton = Skeleton::new(crouch, Build::default());
        assert!(skeleton.legs.iter().all(|leg| leg.joint.x > 5.0));
    }
}
