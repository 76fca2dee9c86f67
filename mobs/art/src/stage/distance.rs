//! The layers behind the back wall, and the sky that they may show.

use framelab_render_soft::{Colour, Image, Rect};

use crate::brush::{Canvas, mix};

/// Larger than a cell: a backdrop fills the screen, and long rows are copied faster.
pub(super) const TILE_SIZE: i32 = 72;

/// One layer of a backdrop. Its picture is a whole number of tiles in size, and repeats.
#[derive(Debug)]
pub(super) struct BackdropLayer {
    pub(super) picture: fn() -> Image,
    /// How fast it moves, as a share of the level's speed.
    pub(super) parallax: f32,
    /// The picture's height, if it has a horizon and so must not be seen to repeat downwards.
    pub(super) height: Option<i32>,
}

impl BackdropLayer {
    /// The parallax to use. A picture with a horizon is slowed until it spans the level's height.
    pub(super) fn parallax_behind(&self, level_height: i32) -> f32 {
        let travel = |height: i32| (height - crate::VIEW_HEIGHT).max(1) as f32;
        let fastest = self.height.map(|height| travel(height) / travel(level_height));
        fastest.map_or(self.parallax, |fastest| fastest.min(self.parallax))
    }
}

/// Bands of colour that pass through `stops`, each a row and its colour as `0xRRGGBB`.
pub(super) fn sky(canvas: &mut Canvas, width: i32, stops: &[(i32, u32)]) {
    const BAND: i32 = 10;
    for pair in stops.windows(2) {
        let (top, height) = (pair[0].0, pair[1].0 - pair[0].0);
        let [upper, lower] = [pair[0].1, pair[1].1].map(|hex| Colour(Colour::BLACK.0 | hex));
        let band = |row: i32| mix(upper, lower, (row / BAND * BAND * 100 / height).min(100));
        for row in 0..height {
            // Two rows of chequers soften each step.
            let tones = [band(row), band(row + 2)];
            canvas
                .shade(Rect::new(0, top + row, width, 1), |x, y| Some(tones[(x + y) as usize % 2]));
        }
    }
}
