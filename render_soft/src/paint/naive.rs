//! A painter that works one pixel at a time, with no clipping ahead and no tables: the reference.

use super::{light::FALLOFF_BITS, water::sway};
use crate::draw_list::phase_below;
use crate::font::is_ink;
use crate::{
    Atlas, Colour, DrawCounts, GLYPH_WIDTH, Image, Light, Rect, SpriteDraw, TileLayer, text_bounds,
};

/// Has the methods of a draw list, but paints and counts as each is called.
pub(super) struct NaivePainter {
    pub(super) image: Image,
    pub(super) counts: DrawCounts,
}

impl NaivePainter {
    pub(super) fn sprite(&mut self, atlas: &Atlas, sprite: SpriteDraw) {
        let source = atlas.image(sprite.region);
        let unmirrored = atlas.bounds(sprite.region, sprite.x, sprite.y, false);
        self.counts.sprites += 1;
        self.counts.sprite_pixels += self.change(|x, y, behind| {
            let x = if sprite.mirrored { 2 * sprite.x - 1 - x } else { x };
            let mut pixel = source.get(x - unmirrored.x, y - unmirrored.y);
            if sprite.flash {
                pixel = Colour::WHITE.faded(pixel.alpha());
            }
            unmirrored.contains(x, y).then(|| pixel.multiply(sprite.tint).over(behind))
        });
    }

    pub(super) fn tiles(&mut self, atlas: &Atlas, layer: &TileLayer, scroll: (i32, i32)) {
        let size = layer.tile_size();
        self.counts.tile_pixels += self.change(|x, y, behind| {
            let (x, y) = (x + scroll.0, y + scroll.1);
            let tile = atlas.image(layer.get(x.div_euclid(size), y.div_euclid(size))?);
            Some(tile.get(x.rem_euclid(size), y.rem_euclid(size)).over(behind))
        });
    }

    pub(super) fn fill(&mut self, rect: Rect, colour: Colour) {
        self.counts.fill_pixels +=
            self.change(|x, y, behind| rect.contains(x, y).then(|| colour.over(behind)));
    }

    pub(super) fn water(&mut self, rect: Rect, colour: Colour, phase: u32) {
        let still = self.image.clone();
        self.counts.water_pixels += self.change(|x, y, behind| {
            rect.contains(x, y).then(|| {
                let from = x - sway(phase_below(phase, (y - rect.y) as u32));
                let in_water = rect.contains(from, y) && still.rect().contains(from, y);
                colour.over(if in_water { still.get(from, y) } else { behind })
            })
        });
    }

    pub(super) fn light(&mut self, ambient: Colour, lights: &[Light]) {
        self.counts.light_pixels += self.change(|x, y, pixel| {
            let shares = lights.iter().map(|light| light.colour.faded(strength(light, x, y)));
            Some(pixel.multiply(shares.fold(ambient.over(Colour::BLACK), Colour::saturating_add)))
        });
        for light in lights {
            self.counts.light_pixels +=
                self.change(|x, y, pixel| light.bounds().contains(x, y).then_some(pixel));
        }
    }

    pub(super) fn text(&mut self, left: i32, top: i32, text: &str, colour: Colour) {
        self.counts.fill_pixels += self.change(|x, y, behind| {
            text_bounds(left, top, text).contains(x, y).then(|| {
                let character = text.chars().nth(((x - left) / GLYPH_WIDTH) as usize).unwrap();
                let inked = is_ink(character, (x - left) % GLYPH_WIDTH, y - top);
                if inked { colour.over(behind) } else { behind }
            })
        });
    }

    /// Passes every pixel to `painted`, and counts those for which it gives a new colour.
    fn change(&mut self, painted: impl Fn(i32, i32, Colour) -> Option<Colour>) -> u64 {
        let mut count = 0;
        for y in 0..self.image.height() {
            for x in 0..self.image.width() {
                if let Some(colour) = painted(x, y, self.image.get(x, y)) {
                    self.image.set(x, y, colour);
                    count += 1;
                }
            }
        }
        count
    }
}

fn strength(light: &Light, x: i32, y: i32) -> u8 {
    let inside = light.radius.pow(2) - (x - light.x).pow(2) - (y - light.y).pow(2);
    if light.radius <= 0 || inside <= 0 {
        return 0;
    }
    let nearness = (inside * ((255 << FALLOFF_BITS) / light.radius.pow(2))) >> FALLOFF_BITS;
    (nearness * (nearness + 1) / 256) as u8
}
