//! Painting a body and its clothes over a skeleton.

use glam::vec2;

use super::skeleton::{FAR, Limb, NEAR, Skeleton};
use crate::brush::palette::{GOLD, INK};
use crate::brush::{Canvas, Ramp, heading, roll, wave};

/// The material of each part of a body.
pub(super) struct BodyMaterials {
    pub(super) tunic: Ramp,
    pub(super) sleeves: Ramp,
    pub(super) forearms: Ramp,
    pub(super) hands: Ramp,
    pub(super) belt: Ramp,
    pub(super) thighs: Ramp,
    pub(super) shins: Ramp,
    pub(super) shoulder_guard: Option<Ramp>,
    /// How far the tunic hangs below the belt, in pixels.
    pub(super) skirt: f32,
    /// Whether the tunic is torn.
    pub(super) ragged: bool,
}

impl BodyMaterials {
    /// Paints all but the head and the near arm, which go over whatever the body carries.
    pub(super) fn paint_body(&self, canvas: &mut Canvas, skeleton: &Skeleton) {
        self.paint_arm(canvas, skeleton, FAR);
        self.paint_leg(canvas, skeleton, FAR);
        self.paint_leg(canvas, skeleton, NEAR);
        self.paint_skirt(canvas, skeleton);
        self.paint_trunk(canvas, skeleton);
    }

    pub(super) fn paint_arm(&self, canvas: &mut Canvas, skeleton: &Skeleton, side: usize) {
        let Limb { root, joint, end } = skeleton.arms[side];
        let (girth, lit) = (limb_girth(skeleton), lighting(skeleton, side));
        let (shoulder, elbow, wrist) =
            ((root, 2.3 * girth), (joint, 1.7 * girth), (end, 1.5 * girth));
        canvas.contour((root.lerp(joint, 0.4), shoulder.1), elbow, INK.faded(150));
        canvas.contour(elbow, wrist, INK.faded(150));
        canvas.limb(shoulder, elbow, lit(self.sleeves));
        canvas.limb((joint.lerp(end, 0.2), 1.9 * girth), wrist, lit(self.forearms));
        canvas.ball(end, vec2(2.0, 2.0) * girth, lit(self.hands));
        if let Some(guard) = self.shoulder_guard {
            canvas.contour((root, 2.6 * girth), (root, 2.6 * girth), INK.faded(130));
            canvas.ball(root - vec2(0.0, 0.4), vec2(3.3, 2.7) * girth, lit(guard));
        }
    }

    fn paint_leg(&self, canvas: &mut Canvas, skeleton: &Skeleton, side: usize) {
        let Limb { root, joint, end } = skeleton.legs[side];
        let (girth, lit) = (limb_girth(skeleton), lighting(skeleton, side));
        let (hip, knee, ankle) = ((root, 3.0 * girth), (joint, 2.2 * girth), (end, 1.5 * girth));
        canvas.contour(hip, knee, INK.faded(150));
        canvas.contour(knee, ankle, INK.faded(150));
        canvas.limb(knee, ankle, lit(self.thighs));
        canvas.limb(hip, knee, lit(self.thighs));
        canvas.limb((joint.lerp(end, 0.38), 2.3 * girth), ankle, lit(self.shins));

        // A planted foot lies flat; a lifted one hangs from the shin.
        let lifted = skeleton.pose.feet[side].y < -1.5;
        let toes = match (skeleton.pose.turned_away, lifted) {
            (true, _) => vec2(0.0, 0.2),
            (false, true) => heading(-65.0).rotate((end - joint).normalize_or_zero()),
            (false, false) => vec2(1.0, 0.08),
        };
        let heel = end + vec2(0.0, 0.9 * skeleton.scale);
        let tip = heel + toes * 3.8 * skeleton.scale;
        canvas.limb((heel, 1.8 * girth), (tip, 1.3 * girth), lit(self.shins));
    }

    /// The tunic below the belt: strips that follow the thighs and trail in the wind.
    fn paint_skirt(&self, canvas: &mut Canvas, skeleton: &Skeleton) {
        const STRIPS: i32 = 5;
        let Skeleton { pose, hip, up, girth, .. } = *skeleton;
        let thighs = skeleton.legs.map(|leg| (leg.joint - leg.root).normalize_or_zero());
        let front = if thighs[FAR].x > thighs[NEAR].x { thighs[FAR] } else { thighs[NEAR] };
        let gust = wave(pose.flutter) * (3.0 + 10.0 * pose.wind.length());
        let back = heading(106.0 + 52.0 * pose.wind.x + 48.0 * pose.wind.y + gust);
        for strip in (0..STRIPS).rev() {
            let across = strip as f32 / (STRIPS - 1) as f32;
            let top = hip + up + up.perp() * (across - 0.5) * 5.0 * girth;
            let hang = back.lerp(front, across * across).normalize_or_zero();
            let torn = if self.ragged { roll(strip, 0, 3, 5) as f32 - 2.0 } else { 0.0 };
            let length = (self.skirt * (1.0 - 0.45 * across) + torn) * skeleton.scale;
            let ramp = if strip == 1 { self.tunic.dimmed() } else { self.tunic };
            canvas.limb((top, 1.9 * girth), (top + hang * length, 1.4 * girth), ramp);
        }
    }

    fn paint_trunk(&self, canvas: &mut Canvas, skeleton: &Skeleton) {
        let Skeleton { hip, up, chest, neck, girth, .. } = *skeleton;
        let (waist, forward) = (hip + up * 2.0, up.perp());
        canvas.limb((chest, 2.2 * girth), (neck + up, 1.8 * girth), self.hands.dimmed());
        canvas.limb((waist + up, 3.5 * girth), (chest, 4.9 * girth), self.tunic);
        if self.ragged {
            // Ribs show through a tear.
            let tear = chest + forward * 1.8 * girth - up * 1.5;
            canvas.ball(tear, vec2(2.8, 3.6) * girth, self.hands);
            for rib in [-1.2, 1.0] {
                let middle = tear + up * rib;
                canvas.line(middle - forward * 1.5, middle + forward * 2.0, self.hands.deep);
            }
        } else {
            let shoulder = chest + up * 2.5 + forward * 3.0 * girth;
            canvas.limb((shoulder, 0.9), (waist - forward * 2.0 * girth, 0.9), self.belt);
        }
        let half_belt = forward * 3.0 * girth;
        canvas.limb((waist - half_belt, 1.3), (waist + half_belt, 1.3), self.belt);
        if !self.ragged && !skeleton.pose.turned_away {
            canvas.ball(waist + half_belt * 0.6, vec2(1.3, 1.3), GOLD);
        }
    }
}

/// Limbs thicken less than the trunk does.
fn limb_girth(skeleton: &Skeleton) -> f32 {
    (skeleton.girth + skeleton.scale) / 2.0
}

/// The far side of a body is in its own shadow.
fn lighting(skeleton: &Skeleton, side: usize) -> fn(Ramp) -> Ramp {
    if side == FAR && !skeleton.pose.turned_away { Ramp::dimmed } else { |ramp| ramp }
}
