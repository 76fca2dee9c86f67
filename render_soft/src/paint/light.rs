//! The light pass. The light map is made one row at a time, so it never leaves the cache.
//!
//! A light's strength is (1 - d² / r²)², which needs no square root and has no visible rim.

use fearless_simd::{i32x8, prelude::*, u32x8};

use super::Band;
use super::kernels::{self, add_lanes, fade_lanes};
use crate::{Colour, Light};

/// Fraction bits of 255 / r². With them, the largest product stays below 2^30.
pub(super) const FALLOFF_BITS: u32 = 22;

#[inline(always)]
pub(super) fn pass<S: Simd>(
    simd: S,
    band: &mut Band,
    map_row: &mut [Colour],
    ambient: Colour,
    lights: &[Light],
) {
    // Darkness must not make the picture see-through.
    let ambient = ambient.over(Colour::BLACK);
    let width = band.area.width;
    for y in band.area.y..band.area.bottom() {
        map_row.fill(ambient);
        for &light in lights {
            add_light(simd, map_row, y, light);
        }
        kernels::multiply(simd, band.run_mut(0, y, width), map_row);
    }
}

#[inline(always)]
fn add_light<S: Simd>(simd: S, map_row: &mut [Colour], y: i32, light: Light) {
    let down = y - light.y;
    if down.abs() >= light.radius {
        return;
    }
    let radius_squared = light.radius * light.radius;
    let half_chord_squared = radius_squared - down * down;
    let half_chord = f64::from(half_chord_squared).sqrt() as i32;
    let start = (light.x - half_chord).max(0);
    let end = (light.x + half_chord + 1).min(map_row.len() as i32);
    if start >= end {
        return;
    }
    let scale = (255 << FALLOFF_BITS) / radius_squared;
    let colour = u32x8::splat(simd, light.colour.0);
    let first_across = i32x8::from_fn(simd, |lane| start - light.x + lane as i32);
    let lit = &mut map_row[start as usize..end as usize];
    kernels::update(
        simd,
        lit,
        #[inline(always)]
        |map, first| {
            let across = first_across + first as i32;
            let inside = i32x8::splat(simd, half_chord_squared) - across * across;
            let nearness: u32x8<S> = ((inside * scale) >> FALLOFF_BITS).bitcast();
            add_lanes(map, fade_lanes(colour, (nearness * (nearness + 1)) >> 8))
        },
    );
}
