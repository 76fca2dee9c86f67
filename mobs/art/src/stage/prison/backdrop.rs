//! The far view: tier upon tier of bridges in a misty shaft. It repeats both ways.

use framelab_render_soft::{Colour, Image};

use super::MIST;
use crate::brush::palette::FIRE;
use crate::brush::{mix, roll};
use crate::stage::distance::TILE_SIZE;

const WIDTH: i32 = 3 * TILE_SIZE;
const HEIGHT: i32 = 2 * TILE_SIZE;
/// The height of a tier of the further bridges. The nearer ones are a tile apart.
const FAR_TIER: i32 = 48;

pub(super) fn paint() -> Image {
    let mut picture = Image::new(WIDTH, HEIGHT);
    for y in 0..HEIGHT {
        // Haze pools at the foot of each tier, and swallows its piers.
        let faded = |tone, haze, depth: i32, tier| mix(tone, haze, depth * 8 / tier * 12);
        let (far_depth, near_depth) = ((y + 10) % FAR_TIER, y % TILE_SIZE);
        let sky = mix(MIST.light, MIST.shine, (HEIGHT / 2 - (y - HEIGHT / 2).abs()) / 9 * 12);
        let far = faded(MIST.base, sky, far_depth, FAR_TIER);
        let near = faded(MIST.shade, MIST.base, near_depth, TILE_SIZE);
        for x in 0..WIDTH {
            let colour = tower(x, y)
                .or_else(|| in_bridge(x + y / TILE_SIZE * 18, near_depth, 36).then_some(near))
                .or_else(|| in_bridge(x + 7, far_depth, 12).then_some(far));
            picture.set(x, y, colour.unwrap_or(sky));
        }
    }
    picture
}

/// Whether a pixel `depth` below a bridge's battlements is stone. Its arches are `span` apart.
fn in_bridge(x: i32, depth: i32, span: i32) -> bool {
    let (merlon, radius) = (span / 12, span * 2 / 5);
    if depth < merlon {
        return x / merlon % 3 != 0;
    }
    let (across, above_hub) = (x % span - span / 2, (span / 4 + radius - depth).max(0));
    across * across + above_hub * above_hub >= radius * radius
}

/// A tower with a few lit cells.
fn tower(x: i32, y: i32) -> Option<Colour> {
    const LEFT: i32 = 90;
    const BREADTH: i32 = 24;
    let (x, storey, y) = (x - LEFT, y / 24, y % 24);
    let overhang = if y < 3 && storey % 2 == 0 { 2 } else { 0 };
    if !(-overhang..BREADTH + overhang).contains(&x) {
        return None;
    }
    let in_window = (5..8).contains(&(x % 12)) && (10 - i32::from(x % 12 == 6)..16).contains(&y);
    Some(match () {
        () if in_window && roll(x / 12, storey, 40, 3) == 0 => FIRE.light,
        () if in_window => MIST.deep,
        () if x < 3 || overhang > 0 => MIST.shade,
        () => mix(MIST.deep, MIST.shade, 50),
    })
}
