//! The tools that every picture is made with.

mod canvas;
mod flame;
mod noise;
pub(crate) mod palette;
mod ramp;
mod shapes;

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

/// The starts of `count` equal parts of a cycle, from 0 to just under 1.
pub(crate) fn cycle(count: usize) -> impl Iterator<Item = f32> {
    (0..count).map(move |frame| frame as f32 / count as f32)
}
