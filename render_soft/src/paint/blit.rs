//! Sprites and tiles: regions of the atlas, laid on the picture row by row.

use fearless_simd::Simd;

use super::{Band, kernels};
use crate::atlas::Texels;
use crate::{Atlas, Colour, Rect, SpriteDraw, TileLayer};

#[inline(always)]
pub(super) fn sprite<S: Simd>(
    simd: S,
    band: &mut Band,
    scratch: &mut [Colour],
    atlas: &Atlas,
    sprite: SpriteDraw,
) {
    let SpriteDraw { region, x, y, mirrored, tint, flash } = sprite;
    let (texels, bounds) = (atlas.texels(region), atlas.bounds(region, x, y, mirrored));
    if !mirrored && !flash && tint == Colour::WHITE {
        return plain(simd, band, texels, bounds);
    }
    for_each_run(
        band,
        texels,
        bounds,
        mirrored,
        #[inline(always)]
        |target, source, _| {
            let staged = &mut scratch[..source.len()];
            if mirrored {
                for (staged, pixel) in staged.iter_mut().zip(source.iter().rev()) {
                    *staged = *pixel;
                }
            } else {
                kernels::copy(simd, staged, source);
            }
            if flash {
                for pixel in staged.iter_mut() {
                    *pixel = Colour::from_channels([pixel.alpha(); 4]);
                }
            }
            if tint != Colour::WHITE {
                kernels::tint(simd, staged, tint);
            }
            kernels::over(simd, target, staged);
        },
    );
}

#[inline(always)]
pub(super) fn tiles<S: Simd>(
    simd: S,
    band: &mut Band,
    atlas: &Atlas,
    layer: &TileLayer,
    (scroll_x, scroll_y): (i32, i32),
) {
    let size = layer.tile_size();
    // Each cell that shows along one axis: where it starts on screen, and its index.
    let cells = |scroll: i32, from: i32, to: i32| {
        let first = scroll.saturating_add(from);
        let starts = (from - first.rem_euclid(size)..to).step_by(size as usize);
        starts.zip(first.div_euclid(size)..=i32::MAX)
    };
    for (y, row) in cells(scroll_y, band.area.y, band.area.bottom()) {
        for (x, column) in cells(scroll_x, 0, band.area.width) {
            if let Some(region) = layer.get(column, row) {
                plain(simd, band, atlas.texels(region), Rect::new(x, y, size, size));
            }
        }
    }
}

#[inline(always)]
fn plain<S: Simd>(simd: S, band: &mut Band, texels: Texels, bounds: Rect) {
    for_each_run(
        band,
        texels,
        bounds,
        false,
        #[inline(always)]
        |target, source, opaque| {
            if opaque {
                kernels::copy(simd, target, source);
            } else {
                kernels::over(simd, target, source);
            }
        },
    );
}

/// Calls `blend(target, source, source is opaque)` for what shows of each row of `texels`, placed
/// at `bounds` and cut to them. When mirrored, `source` is still in the atlas's order.
#[inline(always)]
fn for_each_run(
    band: &mut Band,
    texels: Texels,
    bounds: Rect,
    mirrored: bool,
    mut blend: impl FnMut(&mut [Colour], &[Colour], bool),
) {
    let Some(area) = bounds.intersection(band.area) else {
        return;
    };
    let first_column = if mirrored { bounds.right() - area.right() } else { area.x - bounds.x };
    let first_row = (area.y - bounds.y) as usize;
    let rows = texels.spans.iter().enumerate().skip(first_row);
    for (y, (row, span)) in (area.y..area.bottom()).zip(rows) {
        let start = span.start.max(first_column);
        let end = span.end.min(first_column + area.width);
        if start < end {
            let x = if mirrored { bounds.right() - end } else { bounds.x + start };
            let row_start = row * texels.width as usize;
            let source = &texels.pixels[row_start + start as usize..row_start + end as usize];
            blend(band.run_mut(x, y, end - start), source, span.opaque);
        }
    }
}
