//! The layers behind the back wall, and the sky that they may show.

use framelab_render_soft::{Colour, Rect};

use super::mural::Mural;
use crate::brush::{Canvas, mix};

/// Larger than a cell: a backdrop fills the screen, and long rows are copied faster.
pub(super) const TILE_SIZE: i32 = 72;

/// One layer of a backdrop. Its picture repeats.
#[derive(Debug)]
pub(super) struct BackdropLayer {
    pub(super) picture: Mural,
    /// How fast it moves, as a share of the level's speed.
    pub(super) parallax: f32,
    /// If so, it must not be seen to repeat downwards.
    pub(super) has_horizon: bool,
}

impl BackdropLayer {
    /// The parallax to use. A picture with a horizon is slowed until it spans the level's height.
    pub(super) fn parallax_behind(&self, level_height: i32) -> f32 {
        let travel = |height: i32| (height - crate::VIEW_HEIGHT).max(1) as f32;
        let fastest = travel(self.picture.tiles.1 * TILE_SIZE) / travel(level_height);
        if self.has_horizon { fastest.min(self.parallax) } else { self.parallax }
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
