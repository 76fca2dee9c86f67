//! The tools that every picture is made with.

mod canvas;
mod foliage;
mod noise;
pub(crate) mod palette;
mod ramp;
mod shapes;
mod workshop;

pub(crate) use canvas::Canvas;
pub(crate) use noise::{patches, roll};
pub(crate) use ramp::{Ramp, mix};

use glam::Vec2;

/// The unit vector at `degrees` clockwise from the right.
pub(crate) fn heading(degrees: f32) -> Vec2 {
    let (sine, cosine) = libm::sincosf(degrees.to_radians());
    Vec2::new(cosine, sine)
}

/// A sine wave whose period is 1.
pub(crate) fn wave(turns: f32) -> f32 {
    libm::sinf(turns * std::f32::consts::TAU)
}

/// The point at the middle of pixel `x`, `y`.
pub(crate) fn pixel_centre(x: i32, y: i32) -> Vec2 {
    Vec2::new(x as f32 + 0.5, y as f32 + 0.5)
}

/// The starts of `count` equal parts of a cycle, from 0 to just under 1.
pub(crate) fn cycle(count: usize) -> impl Iterator<Item = f32> {
    (0..count).map(move |frame| frame as f32 / count as f32)
}
