//! Sprites and tiles: regions of the atlas, laid on the picture block by block.

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{prelude::*, u32x8};

use super::Band;
use super::kernels::{self, multiply_lanes, over_lanes};
use crate::atlas::Texels;
use crate::blocks::{BlockRun, LANES};
use crate::{Atlas, Colour, Rect, SpriteDraw};

#[inline(always)]
pub(super) fn sprite<S: Simd>(simd: S, band: &mut Band, atlas: &Atlas, sprite: SpriteDraw) {
    let SpriteDraw { region, x, y, mirrored, tint, flash } = sprite;
    let (texels, bounds) = (atlas.texels(region), atlas.bounds(region, x, y, mirrored));
    if !flash && tint == Colour::WHITE {
        return if mirrored {
            plain::<S, true>(simd, band, texels, bounds)
        } else {
            plain::<S, false>(simd, band, texels, bounds)
        };
    }
    let tint = u32x8::splat(simd, tint.0);
    for run in showing(band, texels, bounds) {
        lay(
            simd,
            band,
            run,
            Placement::new(band, texels, bounds, mirrored),
            false,
            #[inline(always)]
            |pixels| {
                let pixels = if flash { (pixels >> 24) * 0x0101_0101 } else { pixels };
                multiply_lanes(if mirrored { pixels.reverse() } else { pixels }, tint)
            },
        );
    }
}

/// Draws `texels` as they are, from the corner of `bounds` and cut to them.
#[inline(always)]
pub(super) fn plain<S: Simd, const MIRRORED: bool>(
    simd: S,
    band: &mut Band,
    texels: Texels,
    bounds: Rect,
) {
    let ([opaque, partial], at) =
        (showing(band, texels, bounds), Placement::new(band, texels, bounds, MIRRORED));
    lay(
        simd,
        band,
        opaque,
        at,
        true,
        #[inline(always)]
        |it| if MIRRORED { it.reverse() } else { it },
    );
    lay(
        simd,
        band,
        partial,
        at,
        false,
        #[inline(always)]
        |it| if MIRRORED { it.reverse() } else { it },
    );
}

/// Like [`plain`], for `texels` that are all opaque and fill `bounds`.
#[inline(always)]
pub(super) fn opaque(band: &mut Band, texels: Texels, bounds: Rect) {
    let Some(area) = bounds.intersection(band.area) else { return };
    let [(_, blocks), _] = showing(band, texels, bounds);
    let (pixels, mut first): (&[Colour], _) = (cast_slice(blocks), (area.x - bounds.x) as usize);
    for y in area.y..area.bottom() {
        band.run_mut(area.x, y, area.width)
            .copy_from_slice(&pixels[first..][..area.width as usize]);
        first += texels.width as usize;
    }
}

#[inline(always)]
fn showing<'a>(band: &Band, texels: Texels<'a>, bounds: Rect) -> [BlockRun<'a>; 2] {
    let row = |y: i32| (y - bounds.y).min(texels.height.min(bounds.height)).max(0) as usize;
    texels.blocks.in_rows(row(band.area.y)..row(band.area.bottom()))
}

/// Where a region's blocks go in a band.
#[derive(Clone, Copy)]
struct Placement {
    /// The column of the region's first block, and the direction of the others from there: 1 or -1.
    left: i32,
    way: i32,
    /// The row of the band that the region's first row lands on.
    top: i32,
    /// The columns that may be changed end here.
    end: i32,
    /// Whether every block lands whole within those columns.
    fits: bool,
}

impl Placement {
    #[inline(always)]
    fn new(band: &Band, texels: Texels, bounds: Rect, mirrored: bool) -> Self {
        let (left, way) =
            if mirrored { (bounds.right() - LANES as i32, -1) } else { (bounds.x, 1) };
        // A last block is padded with clear pixels, which may fall anywhere.
        let end = if texels.width > bounds.width { bounds.right() } else { i32::MAX };
        let (end, span) =
            (end.min(band.area.width), (texels.width as usize).next_multiple_of(LANES) as i32);
        let first = if mirrored { bounds.right() - span } else { bounds.x };
        let fits = first >= 0 && first <= end - span;
        Self { left, way, top: bounds.y - band.area.y, end, fits }
    }
}

/// Passes each block through `shade`, and copies or blends the result into the band.
#[inline(always)]
fn lay<S: Simd>(
    simd: S,
    band: &mut Band,
    (places, blocks): BlockRun,
    at: Placement,
    copies: bool,
    shade: impl Fn(u32x8<S>) -> u32x8<S>,
) {
    let (pixels, width): (&mut [u32], _) = (cast_slice_mut(band.pixels), band.area.width);
    if let Some(last) = pixels.len().checked_sub(LANES).filter(|_| at.fits) {
        let corner = at.top * width + at.left;
        for (&[column, row], block) in places.iter().zip(blocks) {
            // No block starts past `last`. The `min` lets the compiler drop the bounds checks.
            let start = ((corner + row * width + at.way * column) as u32 as usize).min(last);
            let (front, target) =
                (shade(u32x8::from_slice(simd, block)), &mut pixels[start..start + LANES]);
            if copies { front } else { over_lanes(u32x8::from_slice(simd, target), front) }
                .store_slice(target);
        }
        return;
    }
    let whole_block_columns = (at.end + 1 - LANES as i32).max(0) as u32;
    for (&[column, row], block) in places.iter().zip(blocks) {
        let (x, row_start) = (at.left + at.way * column, (at.top + row) * width);
        let front = shade(u32x8::from_slice(simd, block));
        if (x as u32) < whole_block_columns {
            let target = &mut pixels[(row_start + x) as u32 as usize..][..LANES];
            if copies { front } else { over_lanes(u32x8::from_slice(simd, target), front) }
                .store_slice(target);
        } else if x > -(LANES as i32) && x < at.end {
            let (from, to) = (x.max(0), at.end.min(x + LANES as i32));
            let target =
                &mut pixels[(row_start + from) as usize..(row_start + to.max(from)) as usize];
            kernels::over_short(simd, target, &front.to_array()[(from - x) as usize..]);
        }
    }
}
