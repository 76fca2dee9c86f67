//! Strokes with curved or slanted edges. A pixel is painted if its centre is inside the shape.

use framelab_render_soft::{Colour, Rect};
use glam::{Vec2, vec2};

use super::{Canvas, Ramp, mix, pixel_centre, wave};

impl Canvas {
    /// A line one pixel thick.
    pub(crate) fn line(&mut self, from: Vec2, to: Vec2, colour: Colour) {
        let (from, to) = (from.floor(), to.floor());
        let steps = (to - from).abs().max_element();
        for step in 0..=steps as i32 {
            let point = (from.lerp(to, step as f32 / steps.max(1.0)) + 0.5).floor();
            self.dot(point.x as i32, point.y as i32, colour);
        }
    }

    /// Blends `colour_at(offset)` over an ellipse; the offset's length is 1 on the rim.
    pub(crate) fn oval(&mut self, centre: Vec2, radii: Vec2, colour_at: impl Fn(Vec2) -> Colour) {
        self.shade(pixels_between(centre - radii, centre + radii), |x, y| {
            let offset = (pixel_centre(x, y) - centre) / radii;
            (offset.length_squared() <= 1.0).then(|| colour_at(offset))
        });
    }

    /// The rim of a circle, `thickness` deep.
    pub(crate) fn ring(&mut self, centre: Vec2, radius: f32, thickness: f32, colour: Colour) {
        let hole = (1.0 - thickness / radius).powi(2);
        self.oval(centre, Vec2::splat(radius), |offset| {
            if offset.length_squared() > hole { colour } else { Colour::CLEAR }
        });
    }

    /// An ellipse, shaded as a solid.
    pub(crate) fn ball(&mut self, centre: Vec2, radii: Vec2, ramp: Ramp) {
        self.oval(centre, radii, |offset| rounded(offset, &ramp));
    }

    /// A haze of light that adds to what is behind it, strongest in the middle.
    pub(crate) fn halo(&mut self, centre: Vec2, radii: Vec2, colour: Colour, strength: f32) {
        let [red, green, blue, _] = colour.channels();
        let additive = Colour::from_channels([red, green, blue, 0]);
        self.oval(centre, radii, |offset| {
            let nearness = 1.0 - offset.length();
            additive.faded((nearness * nearness * strength * 255.0) as u8)
        });
    }

    /// A flame rising from `root`, at most `size` wide and tall, `phase` of the way through its
    /// flicker.
    pub(crate) fn flame(&mut self, root: Vec2, size: Vec2, phase: f32, ramp: Ramp) {
        let height = size.y * (0.9 + 0.1 * wave(2.0 * phase));
        let (left, width) = ((root.x - size.x) as i32, 2 * size.x as i32 + 1);
        for row in 0..height as i32 {
            let rise = (row as f32 + 0.5) / height;
            // A teardrop, with a bulge and a sway that both travel upwards.
            let girth =
                2.6 * rise.sqrt() * (1.0 - rise) * (1.0 + 0.22 * wave(1.6 * rise - 2.0 * phase));
            let middle = root.x + wave(0.9 * rise - phase) * rise * size.x * 0.22;
            let line = Rect::new(left, root.y as i32 - 1 - row, width, 1);
            self.shade(line, |x, _| {
                let outwards = (x as f32 + 0.5 - middle).abs() / (girth * size.x / 2.0).max(0.6);
                let heat = 1.0 - vec2(outwards * 0.72, (rise - 0.22) * 1.05).length();
                (outwards <= 1.0).then(|| ramp.tone((heat * 5.0 + 0.6) as i32))
            });
        }
    }

    /// A tapering rod with round ends, shaded as a solid. Each end is a centre and a radius.
    pub(crate) fn limb(&mut self, from: (Vec2, f32), to: (Vec2, f32), ramp: Ramp) {
        self.shade(rod_bounds(from, to), |x, y| {
            offset_in_rod(from, to, x, y).map(|offset| rounded(offset, &ramp))
        });
    }

    /// Darkens what is already painted around a limb to come, so that the two do not merge.
    pub(crate) fn contour(&mut self, from: (Vec2, f32), to: (Vec2, f32), colour: Colour) {
        let (from, to) = ((from.0, from.1 + 0.9), (to.0, to.1 + 0.9));
        let area = rod_bounds(from, to);
        for y in area.y..area.bottom() {
            for x in area.x..area.right() {
                if self.get(x, y).alpha() == 255 && offset_in_rod(from, to, x, y).is_some() {
                    self.dot(x, y, colour);
                }
            }
        }
    }

    /// Blends `colour_at(x, y)` over a polygon.
    pub(crate) fn polygon(&mut self, corners: &[Vec2], colour_at: impl Fn(i32, i32) -> Colour) {
        let least = corners.iter().copied().fold(Vec2::MAX, Vec2::min);
        let most = corners.iter().copied().fold(Vec2::MIN, Vec2::max);
        self.shade(pixels_between(least, most), |x, y| {
            let point = pixel_centre(x, y);
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            let crossed = edges.filter(|(a, b)| {
                (a.y > point.y) != (b.y > point.y)
                    && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
            });
            (crossed.count() % 2 == 1).then(|| colour_at(x, y))
        });
    }

    /// Paints `depth` pixels inwards from the edge of a round-headed arch that fills `area`.
    /// `colour_at` gets each pixel and how far inside the edge it is.
    pub(crate) fn arch(
        &mut self,
        area: Rect,
        depth: std::ops::Range<i32>,
        colour_at: impl Fn(i32, i32, i32) -> Colour,
    ) {
        let radius = area.width as f32 / 2.0;
        let hub = vec2(area.x as f32, area.y as f32) + radius;
        for y in area.y..area.bottom() {
            for x in area.x..area.right() {
                let offset = pixel_centre(x, y) - hub;
                let inside = radius - vec2(offset.x, offset.y.min(0.0)).length();
                if inside >= 0.0 && depth.contains(&(inside as i32)) {
                    self.set(x, y, colour_at(x, y, inside as i32));
                }
            }
        }
    }

    /// The ring of wedge-shaped stones, `thickness` deep, around the arch that fills `area`.
    pub(crate) fn arch_stones(&mut self, area: Rect, thickness: i32, ramp: Ramp) {
        let radius = area.width as f32 / 2.0;
        let hub = vec2(area.x as f32, area.y as f32) + radius;
        self.arch(area, 0..thickness, |x, y, inside| {
            let offset = pixel_centre(x, y) - hub;
            let from_crown = libm::atan2f(offset.x.abs(), (-offset.y).max(0.0)) * radius;
            let along = (from_crown + offset.y.max(0.0)) as i32 + thickness / 2;
            match (inside, along % (thickness + 3)) {
                (0, _) | (_, 0) => ramp.deep,
                (1, _) | (_, 1) => mix(ramp.base, ramp.light, 70),
                _ if inside == thickness - 1 => ramp.shade,
                _ => mix(ramp.base, ramp.shade, along / (thickness + 3) % 2 * 30),
            }
        });
    }
}

pub(super) fn pixels_between(least: Vec2, most: Vec2) -> Rect {
    let (corner, size) = (least.floor(), most.ceil() - least.floor());
    Rect::new(corner.x as i32, corner.y as i32, size.x as i32, size.y as i32)
}

fn rod_bounds(from: (Vec2, f32), to: (Vec2, f32)) -> Rect {
    pixels_between((from.0 - from.1).min(to.0 - to.1), (from.0 + from.1).max(to.0 + to.1))
}

/// A pixel's offset from the rod's axis, in radii, if it is inside the rod.
#[inline]
fn offset_in_rod(from: (Vec2, f32), to: (Vec2, f32), x: i32, y: i32) -> Option<Vec2> {
    let (axis, point) = (to.0 - from.0, pixel_centre(x, y) - from.0);
    let along = (point.dot(axis) / axis.length_squared().max(0.01)).clamp(0.0, 1.0);
    let offset = (point - axis * along) / (from.1 + (to.1 - from.1) * along);
    (offset.length_squared() <= 1.0).then_some(offset)
}

/// The tone of a round surface at `offset` from its middle, lit from the top left.
#[inline]
fn rounded(offset: Vec2, ramp: &Ramp) -> Colour {
    let towards_viewer = (1.0 - offset.length_squared()).max(0.0).sqrt();
    match offset.dot(vec2(-0.5, -0.65)) + towards_viewer * 0.57 {
        0.68.. => ramp.light,
        0.26.. => ramp.base,
        -0.4.. => ramp.shade,
        _ => ramp.deep,
    }
}
