//! Painting every step of a draw list on one band.

use fearless_simd::Simd;

use super::tiles::Scrolled;
use super::{Band, blit, kernels, light, water};
use crate::draw_list::{Op, phase_below};
use crate::font::is_ink;
use crate::{Atlas, Colour, DrawList, GLYPH_WIDTH, Rect};

#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    list: &'a DrawList,
    atlas: &'a Atlas,
    clear: Option<Colour>,
    frontmost: Option<(usize, Scrolled<'a>)>,
}

impl<'a> Job<'a> {
    pub(super) fn new(list: &'a DrawList, atlas: &'a Atlas, clear: Option<Colour>) -> Self {
        Self { list, atlas, clear, frontmost: Scrolled::frontmost(&list.ops) }
    }

    /// Whether the first step paints over all of `area`.
    fn has_backdrop_behind(self, area: Rect) -> bool {
        let Some(Op::Tiles { layer, scroll }) = self.list.ops.first() else { return false };
        Scrolled(layer, *scroll).hides(self.atlas, area)
    }
}

#[inline(always)]
pub(super) fn paint<S: Simd>(simd: S, band: &mut Band, scratch: &mut [Colour], job: Job) {
    let Job { list, atlas, clear, frontmost } = job;
    if let Some(clear) = clear.filter(|_| !job.has_backdrop_behind(band.area)) {
        band.pixels.fill(clear);
    }
    let (top, bottom) = (band.area.y, band.area.bottom());
    for (index, bounds) in list.bounds.iter().enumerate() {
        if (bounds.y >= bottom) | (bounds.y + bounds.height <= top) {
            continue;
        }
        let Some(area) = bounds.intersection(band.area) else { continue };
        match list.ops[index] {
            Op::Sprite(sprite) => blit::sprite(simd, band, atlas, sprite),
            Op::Tiles { ref layer, scroll } => {
                let cover = frontmost.filter(|&(last, _)| index < last).map(|(_, cover)| cover);
                Scrolled(layer, scroll).paint(simd, band, atlas, cover);
            }
            Op::Fill { colour } => fill(simd, band, area, colour),
            Op::Water { colour, top_phase } => {
                water::ripple(band, area, phase_below(top_phase, area.y.abs_diff(bounds.y)));
                fill(simd, band, area, colour);
            }
            Op::Light { ambient, ref lights } => {
                light::pass(simd, band, scratch, ambient, &list.lights[lights.clone()]);
            }
            Op::Text { x, y, ref text, colour } => {
                write(band, area, (x, y), &list.text[text.clone()], colour);
            }
        }
    }
}

#[inline(always)]
fn fill<S: Simd>(simd: S, band: &mut Band, area: Rect, colour: Colour) {
    for y in area.y..area.bottom() {
        kernels::fill(simd, band.run_mut(area.x, y, area.width), colour);
    }
}

/// Paints the part inside `area` of a line of text whose corner is at `left`, `top`.
fn write(band: &mut Band, area: Rect, (left, top): (i32, i32), text: &str, colour: Colour) {
    let cell_edges = (left..area.right()).step_by(GLYPH_WIDTH as usize);
    for (left, character) in cell_edges.zip(text.chars()) {
        for y in area.y..area.bottom() {
            let columns = left.max(area.x)..area.right().min(left + GLYPH_WIDTH);
            for x in columns.filter(|&x| is_ink(character, x - left, y - top)) {
                let pixel = &mut band.run_mut(x, y, 1)[0];
                *pixel = colour.over(*pixel);
            }
        }
    }
}
