//! Where each attack finds an enemy, given the middle of the enemy's feet.

use crate::art::BODY_PIXELS;
use crate::hero::Hero;
use crate::{CELL_PIXELS, Fixed, Terrain, Vector, collision};

/// The box in which an enemy can be hit.
const ENEMY_HALF_WIDTH: Fixed = Fixed::from_pixels(9);
const ENEMY_HEIGHT: Fixed = Fixed::from_pixels(46);

/// The arc is the front half of an ellipse about the hero's middle, with these radii in pixels.
const ARC_AHEAD: i32 = 56;
/// Too little to cut through the floor that he stands on.
const ARC_UP_AND_DOWN: i32 = 36;
const MIDDLE_HEIGHT: Fixed = Fixed::from_pixels(BODY_PIXELS as i32 / 2);

const WIND_LENGTH: Fixed = Fixed::from_pixels(90);
/// An enemy one stair up or down is still on his level.
const LEVEL_GAP: Fixed = Fixed::from_pixels(CELL_PIXELS);
/// Wider than both move in a step, so that a pulled enemy cannot pass him.
const MOUTH_REACH: Fixed = Fixed::from_pixels(16);

pub(super) fn meets_blade(hero: &Hero, feet: Vector, terrain: &Terrain) -> bool {
    // At either's height, so that a swing in mid-jump still finds an enemy under a lintel.
    let is_clear_at =
        |y| collision::is_way_clear(terrain, Vector { y, ..hero.feet }, Vector { y, ..feet });
    is_in_arc(hero, feet) && (is_clear_at(hero.feet.y) || is_clear_at(feet.y))
}

fn is_in_arc(hero: &Hero, feet: Vector) -> bool {
    let ahead = hero.facing.ahead(feet.x - hero.feet.x);
    let below = feet.y - (hero.feet.y - MIDDLE_HEIGHT);
    // To the nearest point of the box. The upper bounds keep the squares from overflowing.
    let across = (ahead - ENEMY_HALF_WIDTH).pixels().clamp(0, ARC_AHEAD + 1);
    let down = (below - ENEMY_HEIGHT).max(-below).pixels().clamp(0, ARC_UP_AND_DOWN + 1);
    ahead > -ENEMY_HALF_WIDTH
        && (across * ARC_UP_AND_DOWN).pow(2) + (down * ARC_AHEAD).pow(2)
            <= (ARC_AHEAD * ARC_UP_AND_DOWN).pow(2)
}

pub(super) fn is_in_wind(hero: &Hero, feet: Vector, terrain: &Terrain) -> bool {
    (Fixed::ZERO..=WIND_LENGTH).contains(&hero.facing.ahead(feet.x - hero.feet.x))
        && is_level(hero, feet)
        && collision::is_way_clear(terrain, hero.feet, feet)
}

pub(super) fn is_at_mouth(hero: &Hero, feet: Vector) -> bool {
    feet.x.distance(hero.feet.x) <= MOUTH_REACH && is_level(hero, feet)
}

pub(super) fn enemies_meet(one: Vector, other: Vector) -> bool {
    one.x.distance(other.x) < ENEMY_HALF_WIDTH + ENEMY_HALF_WIDTH
        && one.y.distance(other.y) < ENEMY_HEIGHT
}

fn is_level(hero: &Hero, feet: Vector) -> bool {
    feet.y.distance(hero.feet.y) <= LEVEL_GAP
}
