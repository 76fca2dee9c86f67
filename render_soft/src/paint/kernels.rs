//! Blending of rows, eight pixels at a time. Each kernel gives exactly what [`Colour`]'s plain
//! arithmetic gives.
//!
//! Everything generic over `Simd` is inlined, closures too: only code that ends up inside
//! `dispatch!` is compiled with the chosen instruction set. A function passed by name is called
//! through a shim that is not inlined, which is ten times slower, so each is wrapped in a closure.

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{prelude::*, u8x32, u16x16, u32x8};

use crate::Colour;
use crate::blocks::LANES;

/// Lays the start of `source` over `target`, which is shorter than a vector.
#[inline(always)]
pub(super) fn over_short<S: Simd>(simd: S, target: &mut [u32], source: &[u32]) {
    store_short(over_lanes(load_short(simd, target), load_short(simd, source)), target);
}

/// Multiplies `target` by `factors`, which is as long.
#[inline(always)]
pub(super) fn multiply<S: Simd>(simd: S, target: &mut [Colour], factors: &[Colour]) {
    let (factors, last_factors) =
        cast_slice::<_, u32>(&factors[..target.len()]).as_chunks::<LANES>();
    let (target, last) = cast_slice_mut::<_, u32>(target).as_chunks_mut::<LANES>();
    for (pixels, factors) in target.iter_mut().zip(factors) {
        multiply_lanes(u32x8::from_slice(simd, pixels), u32x8::from_slice(simd, factors))
            .store_slice(pixels);
    }
    if !last.is_empty() {
        store_short(multiply_lanes(load_short(simd, last), load_short(simd, last_factors)), last);
    }
}

/// Lays one colour over all of `target`.
#[inline(always)]
pub(super) fn fill<S: Simd>(simd: S, target: &mut [Colour], colour: Colour) {
    let colour = u32x8::splat(simd, colour.0);
    update(
        simd,
        target,
        #[inline(always)]
        |behind, _| over_lanes(behind, colour),
    );
}

/// Replaces each vector of `target` by `change(vector, index of its first pixel)`.
#[inline(always)]
pub(super) fn update<S: Simd>(
    simd: S,
    target: &mut [Colour],
    change: impl Fn(u32x8<S>, usize) -> u32x8<S>,
) {
    let target: &mut [u32] = cast_slice_mut(target);
    let Some(last) = target.len().checked_sub(LANES) else {
        let changed = change(load_short(simd, target), 0);
        return store_short(changed, target);
    };
    // The last vector may overlap the one before. It is worked out first, from unchanged pixels,
    // and stored last, so no pixel is blended twice and no scalar tail is needed.
    let tail = change(u32x8::from_slice(simd, &target[last..]), last);
    let body = last.next_multiple_of(LANES);
    for (index, pixels) in target[..body].chunks_exact_mut(LANES).enumerate() {
        change(u32x8::from_slice(simd, pixels), index * LANES).store_slice(pixels);
    }
    tail.store_slice(&mut target[last..]);
}

#[inline(always)]
fn load_short<S: Simd>(simd: S, pixels: &[u32]) -> u32x8<S> {
    u32x8::from_fn(simd, |lane| pixels.get(lane).copied().unwrap_or(0))
}

#[inline(always)]
fn store_short<S: Simd>(vector: u32x8<S>, pixels: &mut [u32]) {
    for (pixel, lane) in pixels.iter_mut().zip(vector.to_array()) {
        *pixel = lane;
    }
}

/// [`Colour::over`] in each lane.
#[inline(always)]
pub(super) fn over_lanes<S: Simd>(behind: u32x8<S>, front: u32x8<S>) -> u32x8<S> {
    add_lanes(front, fade_lanes(behind, !front >> 24))
}

/// [`Colour::saturating_add`] in each lane.
#[inline(always)]
pub(super) fn add_lanes<S: Simd>(a: u32x8<S>, b: u32x8<S>) -> u32x8<S> {
    a.bitcast::<u8x32<S>>().saturating_add(b.bitcast::<u8x32<S>>()).bitcast()
}

/// [`Colour::faded`] in each lane, by opacities from 0 to 255.
#[inline(always)]
pub(super) fn fade_lanes<S: Simd>(pixels: u32x8<S>, opacity: u32x8<S>) -> u32x8<S> {
    let opacity: u16x16<S> = (opacity | (opacity << 16)).bitcast();
    let (even, odd) = split_channels(pixels);
    join_products(even * opacity, odd * opacity)
}

/// [`Colour::multiply`] in each lane.
#[inline(always)]
pub(super) fn multiply_lanes<S: Simd>(a: u32x8<S>, b: u32x8<S>) -> u32x8<S> {
    let ((a_even, a_odd), (b_even, b_odd)) = (split_channels(a), split_channels(b));
    join_products(a_even * b_even, a_odd * b_odd)
}

/// Blue and red, then green and alpha, each in 16 bits. Unlike widening, this needs no shuffle.
#[inline(always)]
fn split_channels<S: Simd>(pixels: u32x8<S>) -> (u16x16<S>, u16x16<S>) {
    let pairs: u16x16<S> = pixels.bitcast();
    (pairs & 0xff, pairs >> 8)
}

/// Divides products of two channels by 255, to the nearest, and packs them into pixels again.
#[inline(always)]
fn join_products<S: Simd>(even: u16x16<S>, odd: u16x16<S>) -> u32x8<S> {
    (quotients(even) | (quotients(odd) << 8)).bitcast()
}

/// The high half of (product + 128) x 257 is the exact quotient, and is one instruction. A browser lacks it.
#[inline(always)]
fn quotients<S: Simd>(products: u16x16<S>) -> u16x16<S> {
    let rounded = products + 128;
    if cfg!(target_arch = "wasm32") {
        return (rounded + (rounded >> 8)) >> 8;
    }
    let lanes = rounded.to_array();
    u16x16::from_fn(
        products.simd,
        #[inline(always)]
        |lane| ((u32::from(lanes[lane]) * 257) >> 16) as u16,
    )
}
