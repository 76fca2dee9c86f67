//! A frame as a list of things to paint, and the count of pixels that they cover.

use std::ops::Range;

use crate::{Atlas, Colour, Rect, RegionId, TileLayer, text_bounds};

/// One sprite, placed by its pivot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpriteDraw {
    /// Which image of the atlas is drawn.
    pub region: RegionId,
    /// The pivot's column on screen.
    pub x: i32,
    /// The pivot's row on screen.
    pub y: i32,
    /// Whether left and right are swapped, about the pivot.
    pub mirrored: bool,
    /// Multiplies every pixel, alpha included. [`Colour::WHITE`] changes nothing.
    pub tint: Colour,
    /// Whether it is drawn as a white silhouette, which the tint then colours.
    pub flash: bool,
}

impl SpriteDraw {
    /// `region` as it is, with its pivot at `x`, `y`.
    #[inline]
    pub const fn new(region: RegionId, x: i32, y: i32) -> Self {
        Self { region, x, y, mirrored: false, tint: Colour::WHITE, flash: false }
    }
}

/// A round light, which fades smoothly to nothing at its radius.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Light {
    /// The centre's column on screen.
    pub x: i32,
    /// The centre's row on screen.
    pub y: i32,
    /// Its reach in pixels, at most 1,024.
    pub radius: i32,
    /// What it adds to the ambient light at its centre.
    pub colour: Colour,
}

impl Light {
    /// The longest reach, which keeps the falloff within 32-bit arithmetic.
    pub(crate) const MAX_RADIUS: i32 = 1024;

    #[inline]
    pub(crate) fn bounds(self) -> Rect {
        let Self { x, y, radius, .. } = self;
        Rect::new(x.saturating_sub(radius), y.saturating_sub(radius), 2 * radius, 2 * radius)
    }
}

/// The work in a [`DrawList`]. Pixels are those of rectangles clipped to the screen, clear or not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DrawCounts {
    /// Sprites submitted, on screen or not.
    pub sprites: u64,
    /// Pixels under sprites.
    pub sprite_pixels: u64,
    /// Pixels under tiles.
    pub tile_pixels: u64,
    /// Pixels under fills and text.
    pub fill_pixels: u64,
    /// Pixels of light passes: the screen once a pass, and the square around each light.
    pub light_pixels: u64,
    /// Pixels under water.
    pub water_pixels: u64,
}

/// One step of painting.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub enum Op {
    Sprite(SpriteDraw),
    Tiles { layer: TileLayer, scroll: (i32, i32) },
    Fill { colour: Colour },
    Water { colour: Colour, top_phase: u32 },
    Light { ambient: Colour, lights: Range<usize> },
    Text { x: i32, y: i32, text: Range<usize>, colour: Colour },
}

/// The ripple's phase `rows` rows further down in the water.
pub(crate) fn phase_below(phase: u32, rows: u32) -> u32 {
    const PHASE_PER_ROW: u32 = 16;
    phase.wrapping_add(rows.wrapping_mul(PHASE_PER_ROW))
}

/// What to paint in one frame, back to front. Once warm, building it allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct DrawList {
    pub(crate) clear: Colour,
    pub(crate) ops: Vec<Op>,
    /// The part of the screen that each of `ops` covers.
    pub(crate) bounds: Vec<Rect>,
    pub(crate) lights: Vec<Light>,
    pub(crate) text: String,
    screen: Rect,
    counts: DrawCounts,
}

impl DrawList {
    /// Starts a frame of this size and background, and forgets the last one.
    pub fn begin(&mut self, width: i32, height: i32, clear: Colour) {
        self.clear = clear;
        self.ops.clear();
        self.bounds.clear();
        self.lights.clear();
        self.text.clear();
        self.screen = Rect::new(0, 0, width.max(0), height.max(0));
        self.counts = DrawCounts::default();
    }

    /// The frame's rectangle, whose corner is at 0, 0.
    #[inline]
    pub fn screen(&self) -> Rect {
        self.screen
    }

    /// The work listed since [`begin`](Self::begin).
    #[inline]
    pub fn counts(&self) -> DrawCounts {
        self.counts
    }

    /// Blends a sprite over what is there.
    #[inline]
    pub fn sprite(&mut self, atlas: &Atlas, sprite: SpriteDraw) {
        self.counts.sprites += 1;
        let bounds = atlas.bounds(sprite.region, sprite.x, sprite.y, sprite.mirrored);
        if let Some(area) = bounds.intersection(self.screen) {
            self.counts.sprite_pixels += area.area();
            self.push(area, Op::Sprite(sprite));
        }
    }

    /// Blends a tile layer, with its pixel `scroll_x`, `scroll_y` at the screen's top left corner.
    pub fn tiles(&mut self, layer: &TileLayer, scroll_x: i32, scroll_y: i32) {
        let pixels = layer.covered_pixels(Rect { x: scroll_x, y: scroll_y, ..self.screen });
        if pixels > 0 {
            self.counts.tile_pixels += pixels;
            let scroll = (scroll_x, scroll_y);
            self.push(self.screen, Op::Tiles { layer: layer.clone(), scroll });
        }
    }

    /// Blends a rectangle of one colour.
    #[inline]
    pub fn fill(&mut self, rect: Rect, colour: Colour) {
        if let Some(area) = rect.intersection(self.screen) {
            self.counts.fill_pixels += area.area();
            self.push(area, Op::Fill { colour });
        }
    }

    /// Sways the rows behind `rect` sideways, then blends `colour` over them. The ripple repeats
    /// each time `phase` grows by 256.
    pub fn water(&mut self, rect: Rect, colour: Colour, phase: u32) {
        if let Some(area) = rect.intersection(self.screen) {
            // The ripple is tied to the surface, so it holds still when the view scrolls.
            let top_phase = phase_below(phase, area.y.abs_diff(rect.y));
            self.counts.water_pixels += area.area();
            self.push(area, Op::Water { colour, top_phase });
        }
    }

    /// Multiplies everything drawn so far by a light map: `ambient` plus each of `lights`, up to
    /// white.
    pub fn light(&mut self, ambient: Colour, lights: impl IntoIterator<Item = Light>) {
        let first = self.lights.len();
        self.counts.light_pixels += self.screen.area();
        for mut light in lights {
            light.radius = light.radius.clamp(0, Light::MAX_RADIUS);
            if let Some(area) = light.bounds().intersection(self.screen) {
                self.counts.light_pixels += area.area();
                self.lights.push(light);
            }
        }
        self.push(self.screen, Op::Light { ambient, lights: first..self.lights.len() });
    }

    /// Blends one line of text with its top left corner at `x`, `y`. A character that is not
    /// printable ASCII shows as a box.
    pub fn text(&mut self, x: i32, y: i32, text: &str, colour: Colour) {
        if let Some(area) = text_bounds(x, y, text).intersection(self.screen) {
            self.counts.fill_pixels += area.area();
            let start = self.text.len();
            self.text.push_str(text);
            self.push(area, Op::Text { x, y, text: start..self.text.len(), colour });
        }
    }

    /// The background, each step with its area, and the lights and text that steps point into. It
    /// is for the other painters that the benchmarks compare with, and is not promised to stay.
    #[doc(hidden)]
    pub fn parts(&self) -> (Colour, impl Iterator<Item = (Rect, &Op)>, &[Light], &str) {
        (self.clear, self.bounds.iter().copied().zip(&self.ops), &self.lights, &self.text)
    }

    #[inline]
    fn push(&mut self, area: Rect, op: Op) {
        self.bounds.push(area);
        self.ops.push(op);
    }
}
