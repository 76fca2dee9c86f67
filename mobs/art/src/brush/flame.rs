//! Fire.

use framelab_render_soft::Rect;
use glam::{Vec2, vec2};

use super::{Canvas, Ramp, wave};

impl Canvas {
    /// A flame rising from `root`, at most `size` wide and tall, `phase` of the way through its
    /// flicker.
    pub(crate) fn flame(&mut self, root: Vec2, size: Vec2, phase: f32, ramp: Ramp) {
        let height = size.y * (0.9 + 0.1 * wave(2.0 * phase));
        for row in 0..height as i32 {
            let rise = (row as f32 + 0.5) / height;
            // A teardrop, with a bulge and a sway that both travel upwards.
            let girth =
                2.6 * rise.sqrt() * (1.0 - rise) * (1.0 + 0.22 * wave(1.6 * rise - 2.0 * phase));
            let middle = root.x + wave(0.9 * rise - phase) * rise * size.x * 0.22;
            let line = Rect::new(
                (root.x - size.x) as i32,
                root.y as i32 - 1 - row,
                2 * size.x as i32 + 1,
                1,
            );
            self.shade(line, |x, _| {
                let outwards = (x as f32 + 0.5 - middle).abs() / (girth * size.x / 2.0).max(0.6);
                let heat = 1.0 - vec2(outwards * 0.72, (rise - 0.22) * 1.05).length();
                (outwards <= 1.0).then(|| ramp.tone((heat * 5.0 + 0.6) as i32))
            });
        }
    }
}
