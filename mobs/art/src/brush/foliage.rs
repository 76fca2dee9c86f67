//! Leaves, and the plants that are made of them.

use glam::{Vec2, vec2};

use super::shapes::pixels_between;
use super::{Canvas, Ramp, heading, pixel_centre, roll, wave};

impl Canvas {
    /// A pointed leaf from `root` to `root + reach`, in `tone` with its upper half one lighter.
    pub(crate) fn leaf(&mut self, root: Vec2, reach: Vec2, ramp: Ramp, tone: i32) {
        let (tip, margin) = (root + reach, reach.length() * 0.2);
        let axis = reach / reach.length_squared();
        let upwards = axis.perp() * -reach.x.signum();
        self.shade(pixels_between(root.min(tip) - margin, root.max(tip) + margin), |x, y| {
            let offset = pixel_centre(x, y) - root;
            let (along, above) = (offset.dot(axis), offset.dot(upwards));
            let breadth = along * (1.0 - along) * (1.5 - 0.6 * along);
            ((0.0..1.0).contains(&along) && above.abs() < breadth)
                .then(|| ramp.tone(tone + i32::from(above > 0.0)))
        });
    }

    /// A rounded mass of leaves about `leaf` long, lighter towards its top. No leaf reaches
    /// beyond `radii`.
    pub(crate) fn thicket(&mut self, centre: Vec2, radii: Vec2, leaf: f32, ramp: Ramp) {
        /// Turning by this from one leaf to the next spreads them evenly over a disc.
        const GOLDEN_ANGLE: f32 = 137.5;
        let core = radii - leaf;
        self.oval(centre, core + leaf * 0.3, |_| ramp.deep);
        let count = (radii.x * radii.y * 7.5 / (leaf * leaf)) as i32;
        let (salt, step) = ((centre.x * 7.0 + centre.y) as i32, heading(GOLDEN_ANGLE));
        let mut outwards = heading(salt as f32);
        // From the rim inwards, so that each leaf laps over those behind it.
        for index in (0..count).rev() {
            outwards = outwards.rotate(step);
            let offset = outwards * ((index + 1) as f32 / count as f32).sqrt();
            let droop = vec2(roll(index, salt, 70, 9) as f32 / 10.0 - 0.4, 0.45);
            let light = 1.3 - offset.y * 1.3 - offset.x * 0.3;
            let tone = (light + roll(index, salt, 71, 8) as f32 / 10.0 - 0.4) as i32;
            let reach = (offset + droop).normalize_or(Vec2::Y) * leaf;
            self.leaf(centre + offset * core, reach, ramp, tone);
        }
    }

    /// A fern's frond that leaves `root` at `degrees` and turns by `curl` more along its length.
    pub(crate) fn frond(&mut self, root: Vec2, degrees: f32, curl: f32, length: f32, ramp: Ramp) {
        const STEP: f32 = 2.2;
        let (steps, mut at) = ((length / STEP) as i32, root);
        for step in 0..steps {
            let share = step as f32 / steps as f32;
            let ahead = heading(degrees + curl * share * share);
            let breadth = length * 0.62 * share * (1.0 - share) + 0.5;
            for side in [-1.0, 1.0] {
                let leaflet = (ahead.perp() * side + ahead * 0.6) * breadth;
                self.line(at, at + leaflet, ramp.tone(if leaflet.y < 0.0 { 3 } else { 2 }));
            }
            self.line(at, at + ahead * STEP, ramp.tone(1 + (share * 3.0) as i32));
            at += ahead * STEP;
        }
    }

    /// A stem that hangs `length` from `top`, with leaves that shrink from `leaf` to its tip.
    pub(crate) fn creeper(&mut self, top: Vec2, length: i32, leaf: f32, ramp: Ramp) {
        for down in 0..length {
            let at = top + vec2(1.5 * wave((down as f32 + top.x * 5.0) / 29.0), down as f32);
            self.dot(at.x as i32, at.y as i32, ramp.shade);
            if down % 4 == 1 {
                let side = if down % 8 == 1 { 1.0 } else { -1.0 };
                let size = leaf * (1.0 - 0.35 * down as f32 / length as f32);
                let tone = 1 + roll(down, top.x as i32, 72, 2);
                self.leaf(at, vec2(side * 0.75, 0.66) * size, ramp, tone);
            }
        }
    }
}
