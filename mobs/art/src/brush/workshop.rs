//! Strokes for beams, plates, gears and other parts of wood or metal.

use framelab_render_soft::Rect;
use glam::{Vec2, vec2};

use super::shapes::pixels_between;
use super::{Canvas, Ramp, mix, pixel_centre, roll};

impl Canvas {
    /// A squared timber, with its grain along its length.
    pub(crate) fn beam(&mut self, from: Vec2, to: Vec2, breadth: f32, ramp: Ramp) {
        let (axis, length) = (to - from).normalize_and_length();
        // Towards the side that the light misses.
        let normal = axis.perp() * axis.perp().dot(vec2(0.6, 1.0)).signum();
        let half = breadth / 2.0;
        self.shade(pixels_between(from.min(to) - half, from.max(to) + half), |x, y| {
            let offset = pixel_centre(x, y) - from;
            let (along, across) = (offset.dot(axis), offset.dot(normal) + half);
            if !(0.0..length).contains(&along) || !(0.0..breadth).contains(&across) {
                return None;
            }
            let fibre = across as i32;
            Some(match roll((along as i32 + fibre * 7) / 13, fibre, 73, 9) {
                _ if across >= breadth - 1.0 => ramp.deep,
                _ if fibre == 0 => ramp.light,
                _ if across >= breadth - 2.0 => ramp.shade,
                0 | 1 => mix(ramp.base, ramp.shade, 60),
                2 => mix(ramp.base, ramp.light, 45),
                _ => ramp.base,
            })
        });
    }

    /// A flat plate with bevelled edges, made of the points within `radius` of `centre` whose
    /// offsets are `inside`.
    pub(crate) fn plate(
        &mut self,
        centre: Vec2,
        radius: f32,
        ramp: Ramp,
        inside: impl Fn(Vec2) -> bool,
    ) {
        let area = pixels_between(centre - radius, centre + radius);
        let pixels =
            (area.y..area.bottom()).flat_map(|y| (area.x..area.right()).map(move |x| (x, y)));
        let mask: Vec<bool> = (pixels.map(|(x, y)| pixel_centre(x, y) - centre))
            .map(|offset| offset.length_squared() <= radius * radius && inside(offset))
            .collect();
        let metal =
            |x, y| area.contains(x, y) && mask[((y - area.y) * area.width + x - area.x) as usize];
        self.shade(area, |x, y| {
            metal(x, y).then(|| match () {
                () if !metal(x, y - 1) => ramp.light,
                () if !metal(x, y + 1) || !metal(x + 1, y) => ramp.shade,
                () if !metal(x - 1, y) => mix(ramp.base, ramp.light, 60),
                () => ramp.base,
            })
        });
    }

    /// A wheel with two teeth to each of its `spokes`, turned `phase` of the way from one spoke
    /// to the next.
    pub(crate) fn gear(&mut self, centre: Vec2, radius: f32, spokes: f32, phase: f32, ramp: Ramp) {
        let tooth = 1.5 + radius * 0.11;
        let (hub, rim) = (radius * 0.3, radius * 0.84 - tooth - 0.5);
        self.plate(centre, radius, ramp, |offset| {
            let distance = offset.length();
            if distance < hub || (rim..radius - tooth).contains(&distance) {
                return true;
            }
            let sector = std::f32::consts::TAU / spokes;
            let turns = libm::atan2f(offset.y, offset.x) / sector - phase;
            let from_middle = |turns: f32| (turns - turns.floor() - 0.5).abs();
            if distance < rim {
                from_middle(turns) * sector * distance < 0.8 + radius * 0.045
            } else {
                from_middle(turns * 2.0) < 0.31 - 0.13 * (distance - radius + tooth) / tooth
            }
        });
        self.ball(centre, Vec2::splat(hub * 0.55), ramp.dimmed());
    }

    /// The round head of a rivet, with its top left pixel at `x`, `y`.
    pub(crate) fn rivet(&mut self, x: i32, y: i32, ramp: Ramp) {
        self.stamp(x, y, "42 20", &[ramp]);
    }

    /// An upright round bar that fills `area`.
    pub(crate) fn cylinder(&mut self, area: Rect, ramp: Ramp) {
        const TONES: [i32; 10] = [1, 3, 4, 3, 2, 2, 2, 1, 1, 0];
        self.shade(area, |x, _| {
            Some(ramp.tone(TONES[((2 * (x - area.x) + 1) * 5 / area.width) as usize]))
        });
    }
}
