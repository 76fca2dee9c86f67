//! Stonework that repeats without a seam.

use std::ops::Range;

use framelab_render_soft::{Colour, Image, Rect};
use glam::vec2;

use crate::brush::{Canvas, Ramp, mix, pixel_centre, roll};

/// A wall of separate stones.
#[derive(Clone, Debug)]
pub(super) struct Masonry {
    pub(super) picture: Image,
    /// For each pixel, a number below 256 that all pixels of its stone share.
    stone_marks: Vec<u8>,
}

impl Masonry {
    /// A wall `width` wide, with one course of each of `heights` and stones of about `lengths`.
    pub(super) fn lay(ramp: Ramp, width: i32, heights: &[i32], lengths: Range<i32>) -> Self {
        let picture = Image::new(width, heights.iter().sum());
        let mut wall = Self { stone_marks: vec![0; picture.pixels().len()], picture };
        let mut top = 0;
        for &height in heights {
            let (offset, mut left) = (roll(width, top, 1, width), 0);
            while left < width {
                let length = lengths.start + roll(left, top, 2, lengths.end - lengths.start);
                let room = width - left;
                let length = if room - length < lengths.start * 2 / 3 { room } else { length };
                wall.lay_stone(ramp, (left + offset, top), (length, height));
                left += length;
            }
            top += height;
        }
        wall
    }

    /// Rounded stones about `spacing` apart, bedded in `soil`. The size is a multiple of it.
    pub(super) fn cobbles(stone: Ramp, soil: Ramp, size: (i32, i32), spacing: i32) -> Self {
        let (width, height) = size;
        let mut canvas = Canvas::seamless(width, height);
        let mut marks = Canvas::seamless(width, height);
        canvas.shade(Rect::new(0, 0, width, height), |x, y| {
            Some(soil.tone([1, 1, 2, 2, 2, 2, 2, 3][roll(x / 2, y, 14, 8) as usize]))
        });
        for y in (0..height).step_by(spacing as usize) {
            for x in (0..width).step_by(spacing as usize) {
                let dice = |salt, sides| roll(x, y, salt, sides) as f32;
                let stagger = (y / spacing % 2 * spacing / 2) as f32;
                let centre = pixel_centre(x, y) + vec2(stagger + dice(15, 5), dice(16, 5));
                let radii = vec2(0.3 + dice(17, 30) / 100.0, 0.25 + dice(18, 18) / 100.0);
                let (radii, mark) = (radii * spacing as f32, roll(x, y, 19, 256) as u8);
                canvas.oval(centre + vec2(0.4, 1.0), radii + 0.7, |_| soil.deep);
                canvas.ball(centre, radii, if mark % 3 == 0 { stone.dimmed() } else { stone });
                marks.oval(centre, radii, |_| Colour::rgb(mark, 0, 0));
            }
        }
        let stone_marks =
            marks.into_image().pixels().iter().map(|mark| mark.channels()[0]).collect();
        Self { picture: canvas.into_image(), stone_marks }
    }

    pub(super) fn stone_mark(&self, x: i32, y: i32) -> i32 {
        self.stone_marks[(y * self.picture.width() + x) as usize].into()
    }

    /// A stone's last row and column are mortar.
    fn lay_stone(&mut self, ramp: Ramp, (left, top): (i32, i32), (width, height): (i32, i32)) {
        let mark = roll(left, top, 3, 256);
        let face = match mark % 8 {
            0 => mix(ramp.base, ramp.shade, 65),
            1 => mix(ramp.base, ramp.shade, 30),
            2 => mix(ramp.base, ramp.light, 50),
            3 => mix(ramp.base, Colour::rgb(150, 100, 84), 11),
            4 => mix(ramp.base, Colour::rgb(70, 116, 120), 13),
            _ => ramp.base,
        };
        let (lit, shaded) = (mix(face, ramp.shine, 36), mix(face, ramp.deep, 32));
        let (pitted, mortar) = (mix(face, ramp.deep, 16), mix(ramp.deep, ramp.shade, 15));
        let chip = |corner: u32| roll(left, top, 10 + corner, 7) / 3;
        let chips = [chip(0), chip(1), chip(2), chip(3)];
        for y in 0..height {
            for x in 0..width {
                let (right, below) = (width - 2 - x, height - 2 - y);
                let chipped = x + y < chips[0]
                    || right + y < chips[1]
                    || x + below < chips[2]
                    || right + below < chips[3];
                let grain = roll((left + x + y) / 3, top + y, 4, 16);
                let colour = match () {
                    () if right < 0 || below < 0 || chipped => mortar,
                    () if y == 0 && grain > 1 => lit,
                    () if below == 0 || right == 0 => shaded,
                    () if grain == 0 || (below == 1 && grain < 8) => pitted,
                    () if x == 0 || grain == 15 => mix(face, lit, 45),
                    () => face,
                };
                let (x, y) = ((left + x) % self.picture.width(), top + y);
                self.picture.set(x, y, colour);
                self.stone_marks[(y * self.picture.width() + x) as usize] = mark as u8;
            }
        }
    }
}
