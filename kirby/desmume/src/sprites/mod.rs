//! Draws the hero from the sprites' memory, so that the emulator need paint no screen.
//!
//! It shows what the sprite layer would, were the memory to stay as it is for a frame. Effects that
//! come after that layer are not applied: blending, windows, mosaic and brightness.
#![forbid(unsafe_code)]

mod image;
mod memory;
mod sprite;
#[cfg(test)]
mod tests;

use std::ops::Range;

use framelab_console::{Framing, SCREEN_SIZE};
use framelab_guest::{PICTURE_SIZE, Picture};

use image::{Image, STRIP_PIXELS};
pub(crate) use memory::SpriteMemory;
use memory::bit;
use sprite::{Sprite, Transform};

/// The bit of DISPCNT that switches the sprite layer on.
const SHOWS_SPRITES: u32 = 12;
/// A sprite's y has eight bits, so one that runs off the bottom comes back at the top.
const WRAP_ROWS: i32 = 256;

/// Replaces `picture` with the part of the sprite layer that `framing` picks.
pub(crate) fn draw(memory: &SpriteMemory, framing: &Framing, picture: &mut Picture) {
    picture.fill(0);
    if !bit(memory.display_control, SHOWS_SPRITES) {
        return;
    }
    let mut sprites: Vec<_> =
        framing.sprites.clone().filter_map(|index| Sprite::unpack(memory, index.into())).collect();
    // The sort is stable, so among equals the earlier stays in front.
    sprites.sort_by_key(|sprite| sprite.priority);
    for sprite in sprites.iter().rev() {
        draw_sprite(sprite, &Image::of(sprite, memory), framing.corner(), picture);
    }
}

fn draw_sprite(sprite: &Sprite, image: &Image, corner: (i32, i32), picture: &mut Picture) {
    let (width, height) = sprite.box_size();
    let seen = on_screen(corner.0, SCREEN_SIZE.0);
    let (left, right) = (seen.start.max(sprite.corner.0), seen.end.min(sprite.corner.0 + width));
    if left >= right {
        return;
    }
    let (lines, _) = picture.as_chunks_mut::<PICTURE_SIZE>();
    for screen_y in on_screen(corner.1, SCREEN_SIZE.1) {
        let y = (screen_y - sprite.corner.1).rem_euclid(WRAP_ROWS);
        if y >= height {
            continue;
        }
        let line = &mut lines[(screen_y - corner.1) as usize];
        let span = &mut line[(left - corner.0) as usize..(right - corner.0) as usize];
        let from = (left - sprite.corner.0, y);
        match sprite.transform {
            Transform::Flip { x, y } => draw_flipped(sprite, image, (x, y), from, span),
            Transform::Affine { matrix, .. } => draw_affine(sprite, image, matrix, from, span),
        }
    }
}

/// On one axis, the part of the screen that a picture starting at `start` covers.
fn on_screen(start: i32, screen_length: i32) -> Range<i32> {
    start.max(0)..(start + PICTURE_SIZE as i32).min(screen_length)
}

/// Draws a row of the sprite's box, from the point `from` in it, until `span` is full.
fn draw_flipped(
    sprite: &Sprite,
    image: &Image,
    flips: (bool, bool),
    from: (i32, i32),
    span: &mut [u16],
) {
    // Every side is a power of two, so flipping a coordinate's bits mirrors it.
    let mirror = |flips: bool, side: i32| if flips { side as usize - 1 } else { 0 };
    let mirror_x = mirror(flips.0, sprite.size.0);
    let y = from.1 as usize ^ mirror(flips.1, sprite.size.1);
    for left in (0..sprite.size.0 as usize).step_by(STRIP_PIXELS) {
        let Some(strip) = image.strip(left / STRIP_PIXELS, y) else { continue };
        for x in 0..STRIP_PIXELS {
            // Left of the span wraps to a huge number, so one check clips both sides.
            let along = ((left + x) ^ mirror_x).wrapping_sub(from.0 as usize);
            if let (Some(colour), Some(pixel)) = (image.colour(strip, x), span.get_mut(along)) {
                *pixel = colour;
            }
        }
    }
}

/// As [`draw_flipped`]. The matrix turns the box about its middle, which is the image's too.
fn draw_affine(
    sprite: &Sprite,
    image: &Image,
    [a, b, c, d]: [i32; 4],
    from: (i32, i32),
    span: &mut [u16],
) {
    let ((width, height), (box_width, box_height)) = (sprite.size, sprite.box_size());
    let down = from.1 - box_height / 2;
    for (across, pixel) in (from.0 - box_width / 2..).zip(span) {
        let x = width / 2 + ((a * across + b * down) >> 8);
        let y = height / 2 + ((c * across + d * down) >> 8);
        if (0..width).contains(&x)
            && (0..height).contains(&y)
            && let Some(strip) = image.strip(x as usize / STRIP_PIXELS, y as usize)
            && let Some(colour) = image.colour(strip, x as usize % STRIP_PIXELS)
        {
            *pixel = colour;
        }
    }
}
