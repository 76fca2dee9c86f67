//! From a draw list to pixels.

mod blit;
mod kernels;
mod light;
#[cfg(test)]
mod naive;
#[cfg(test)]
mod tests;
mod water;

use fearless_simd::{Level, Simd, dispatch};

use crate::draw_list::Op;
use crate::font::is_ink;
use crate::{Atlas, Colour, DrawList, GLYPH_HEIGHT, GLYPH_WIDTH, Image, Rect};

/// Paints draw lists with the widest SIMD instructions that the processor has.
#[derive(Clone, Debug)]
pub struct Painter {
    level: Level,
    /// One row as wide as the screen, for pixels on their way to it.
    scratch: Vec<Colour>,
}

impl Default for Painter {
    fn default() -> Self {
        Self { level: Level::new(), scratch: Vec::new() }
    }
}

impl Painter {
    /// Makes `image` the picture of `list`, resizing it if need be. `atlas` must be the one that
    /// the list's regions came from.
    pub fn paint(&mut self, list: &DrawList, atlas: &Atlas, image: &mut Image) {
        let screen = list.screen();
        image.reset(screen.width, screen.height, list.clear);
        self.scratch.resize(screen.width as usize, Colour::CLEAR);
        let scratch = &mut self.scratch[..];
        for op in &list.ops {
            match *op {
                Op::Sprite(sprite) => {
                    dispatch!(self.level, simd => blit::sprite(simd, image, scratch, atlas, sprite));
                }
                Op::Tiles { ref layer, scroll } => {
                    dispatch!(self.level, simd => blit::tiles(simd, image, atlas, layer, scroll));
                }
                Op::Fill { area, colour } => {
                    dispatch!(self.level, simd => fill(simd, image, area, colour));
                }
                Op::Water { area, colour, top_phase } => {
                    water::ripple(image, area, top_phase);
                    dispatch!(self.level, simd => fill(simd, image, area, colour));
                }
                Op::Light { ambient, ref lights } => {
                    let lights = &list.lights[lights.clone()];
                    dispatch!(self.level, simd => light::pass(simd, image, scratch, ambient, lights));
                }
                Op::Text { x, y, ref text, colour } => {
                    write(image, x, y, &list.text[text.clone()], colour);
                }
            }
        }
    }
}

#[inline(always)]
fn fill<S: Simd>(simd: S, image: &mut Image, area: Rect, colour: Colour) {
    for y in area.y..area.bottom() {
        kernels::fill(simd, image.run_mut(area.x, y, area.width), colour);
    }
}

fn write(image: &mut Image, left: i32, top: i32, text: &str, colour: Colour) {
    let cell_edges = (left..image.width()).step_by(GLYPH_WIDTH as usize);
    for (left, character) in cell_edges.zip(text.chars()) {
        for y in 0..GLYPH_HEIGHT {
            for x in (0..GLYPH_WIDTH).filter(|&x| is_ink(character, x, y)) {
                let (x, y) = (left + x, top + y);
                image.set(x, y, colour.over(image.get(x, y)));
            }
        }
    }
}
