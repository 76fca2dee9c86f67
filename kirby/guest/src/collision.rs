//! The collision body of the hero, or of an enemy that he holds, against the terrain.
//!
//! The body is a box above the middle of the feet. It excludes its right and bottom edges, so it
//! can touch a wall or a floor without being in it.

use core::ops::RangeInclusive;

use crate::terrain::{cell_of, edge_of};
use crate::{CELL_PIXELS, Fixed, Ground, Terrain, Vector};

/// The collision body's width in pixels: that of the host's hero, who follows the guest.
pub(crate) const COLLISION_WIDTH: i32 = 14;
/// The collision body's height in pixels: that of the host's hero, who follows the guest.
pub(crate) const COLLISION_HEIGHT: i32 = 46;

/// The longest move along one axis. It is shorter than the body and than a cell, so a move enters
/// at most one new column or row and cannot skip any.
pub(crate) const LONGEST_MOVE: Fixed = Fixed::from_pixels(CELL_PIXELS / 2);
/// The smallest length there is.
pub(crate) const HAIR: Fixed = Fixed::from_raw(1);

const HALF_WIDTH: Fixed = Fixed::from_pixels(COLLISION_WIDTH / 2);
const HEIGHT: Fixed = Fixed::from_pixels(COLLISION_HEIGHT);
/// How many cells away a buried body looks for room. Further would be a teleport.
const ESCAPE_CELLS: i32 = 2;

fn columns(feet: Vector) -> RangeInclusive<i32> {
    cell_of(feet.x - HALF_WIDTH)..=cell_of(feet.x + HALF_WIDTH - HAIR)
}

fn rows(feet: Vector) -> RangeInclusive<i32> {
    cell_of(feet.y - HEIGHT)..=cell_of(feet.y - HAIR)
}

fn row_has(terrain: &Terrain, feet: Vector, row: i32, ground: Ground) -> bool {
    columns(feet).any(|column| terrain.get(column, row) == ground)
}

fn row_carries(terrain: &Terrain, feet: Vector, row: i32) -> bool {
    row_has(terrain, feet, row, Ground::Solid) || row_has(terrain, feet, row, Ground::Platform)
}

/// Whether any of the body is in a solid cell.
pub(crate) fn is_buried(terrain: &Terrain, feet: Vector) -> bool {
    rows(feet).any(|row| row_has(terrain, feet, row, Ground::Solid))
}

/// Whether all of the body is where the terrain is known.
pub(crate) fn is_in_window(terrain: &Terrain, feet: Vector) -> bool {
    terrain.covers(Vector { x: feet.x - HALF_WIDTH, y: feet.y - HEIGHT })
        && terrain.covers(Vector { x: feet.x + HALF_WIDTH - HAIR, y: feet.y - HAIR })
}

/// Whether a body could pass between two places, at the height of the higher place.
pub(crate) fn is_way_clear(terrain: &Terrain, one: Vector, other: Vector) -> bool {
    let between = cell_of(one.x.min(other.x))..=cell_of(one.x.max(other.x));
    rows(if one.y < other.y { one } else { other })
        .all(|row| between.clone().all(|column| terrain.get(column, row) != Ground::Solid))
}

/// Whether the feet rest on a solid cell or a platform.
pub(crate) fn is_carried(terrain: &Terrain, feet: Vector) -> bool {
    let row = cell_of(feet.y);
    feet.y == edge_of(row) && row_carries(terrain, feet, row)
}

/// Whether platforms alone carry the feet.
pub(crate) fn can_drop(terrain: &Terrain, feet: Vector) -> bool {
    is_carried(terrain, feet) && !row_has(terrain, feet, cell_of(feet.y), Ground::Solid)
}

pub(crate) fn is_in_water(terrain: &Terrain, feet: Vector) -> bool {
    terrain.get(cell_of(feet.x), cell_of(feet.y - HAIR)) == Ground::Water
}

/// Moves a body that is not buried, x before y. What it runs into stops it along that axis.
pub(crate) fn slide(terrain: &Terrain, feet: &mut Vector, velocity: &mut Vector) {
    *velocity = velocity.limited(LONGEST_MOVE);

    feet.x = feet.x + velocity.x;
    if is_buried(terrain, *feet) {
        feet.x = if velocity.x > Fixed::ZERO {
            edge_of(*columns(*feet).end()) - HALF_WIDTH
        } else {
            edge_of(columns(*feet).start() + 1) + HALF_WIDTH
        };
        velocity.x = Fixed::ZERO;
    }

    let next_floor = rows(*feet).end() + 1;
    feet.y = feet.y + velocity.y;
    if feet.y >= edge_of(next_floor)
        && velocity.y > Fixed::ZERO
        && row_carries(terrain, *feet, next_floor)
    {
        feet.y = edge_of(next_floor);
        velocity.y = Fixed::ZERO;
    } else if is_buried(terrain, *feet) {
        feet.y = edge_of(rows(*feet).start() + 1) + HEIGHT;
        velocity.y = Fixed::ZERO;
    }
}

/// The nearest position with room for a buried body, if one is close.
pub(crate) fn nearest_room(terrain: &Terrain, feet: Vector) -> Option<Vector> {
    // On each axis the nearest room is either straight on or flush with a cell's edge.
    let stops = |at: Fixed, before: Fixed, after: Fixed| {
        let edges = (cell_of(at) - ESCAPE_CELLS..=cell_of(at) + ESCAPE_CELLS).map(edge_of);
        edges.flat_map(move |edge| [edge - after, edge + before]).chain([at])
    };
    stops(feet.y, HEIGHT, Fixed::ZERO)
        .flat_map(|y| stops(feet.x, HALF_WIDTH, HALF_WIDTH).map(move |x| Vector { x, y }))
        .filter(|&room| !is_buried(terrain, room))
        .min_by_key(|room| room.x.distance(feet.x) + room.y.distance(feet.y))
}
