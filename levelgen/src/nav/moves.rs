//! The single moves that a hero, two cells tall, can make from a standing cell.

use crate::{Area, Cell, Tile, TileMap};

/// The most rows that a jump rises. The hero's jump peaks at 3.3 cells.
pub(crate) const JUMP_HEIGHT: i32 = 3;

/// For each rise of a jump in rows, the most columns that it crosses. In the time that the hero is
/// above a ledge of that height, he could run more than a cell further.
const JUMP_REACH: [(i32, i32); 6] = [(3, 2), (2, 3), (1, 4), (0, 4), (-1, 4), (-2, 4)];

/// The rows above his feet that must be open where he lands: his head's, and one to spare.
const HEADROOM: i32 = 2;

/// With his feet in water he runs 3 cells in the time of 5, though he jumps as high as ever.
pub(super) const WADING: (u32, u32) = (3, 5);

/// A way of getting from one standing cell to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    /// One cell along a floor.
    Walk,
    /// One cell off an edge, then straight down.
    Fall,
    /// Straight down through the platform underfoot.
    Drop,
    /// A full jump from the middle of the cell, steering to the landing's column and no further.
    /// It rises at most 3 cells and crosses a gap of at most 3, or of 1 if it meets water.
    Jump,
    /// Up or down a ladder to the next floor.
    Climb,
}

/// One move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// How it is made.
    pub kind: MoveKind,
    /// The standing cell where it starts.
    pub from: Cell,
    /// The standing cell where it ends.
    pub to: Cell,
}

/// Whether the hero can stand with his feet in `cell`.
#[inline]
pub fn is_standing(tiles: &TileMap, cell: Cell) -> bool {
    body_fits(tiles, cell) && tiles.get(cell.offset(0, 1)).is_floor()
}

/// Every move from `from`, or none if it is not a standing cell. Doors are not considered.
pub fn moves_from(tiles: &TileMap, from: Cell) -> Vec<Move> {
    let mut moves = Vec::new();
    if is_standing(tiles, from) {
        each_move(tiles, from, |kind, to| moves.push(Move { kind, from, to }));
    }
    moves
}

/// Offers every move from the standing cell `from`.
pub(super) fn each_move(tiles: &TileMap, from: Cell, mut offer: impl FnMut(MoveKind, Cell)) {
    for direction in [-1, 1] {
        let next = from.offset(direction, 0);
        if is_standing(tiles, next) {
            offer(MoveKind::Walk, next);
        } else if body_fits(tiles, next) {
            offer(MoveKind::Fall, landing_under(tiles, next));
        }
    }
    let below = from.offset(0, 1);
    if tiles.get(below) == Tile::Platform {
        offer(MoveKind::Drop, landing_under(tiles, below));
    }
    for end in [-1, 1].into_iter().filter_map(|dy| ladder_end(tiles, from, dy)) {
        offer(MoveKind::Climb, end);
    }
    for (rise, reach) in JUMP_REACH {
        for dx in -reach..=reach {
            let to = from.offset(dx, -rise);
            let needs_a_jump = rise > 0 || dx.abs() > 1;
            if needs_a_jump && is_standing(tiles, to) && can_jump(tiles, from, to, reach) {
                offer(MoveKind::Jump, to);
            }
        }
    }
}

#[inline]
fn body_fits(tiles: &TileMap, feet: Cell) -> bool {
    tiles.get(feet) != Tile::Solid && tiles.get(feet.offset(0, -1)) != Tile::Solid
}

fn landing_under(tiles: &TileMap, mut cell: Cell) -> Cell {
    // This ends, because everything outside the map is solid.
    while !tiles.get(cell.offset(0, 1)).is_floor() {
        cell.y += 1;
    }
    cell
}

/// The next standing cell along a ladder: upwards if `dy` is -1, and downwards if it is 1.
fn ladder_end(tiles: &TileMap, mut cell: Cell, dy: i32) -> Option<Cell> {
    // Between two rows, he holds the rung of the lower one.
    while tiles.get(cell.offset(0, dy.max(0))).is_ladder() {
        cell.y += dy;
        if is_standing(tiles, cell) {
            return Some(cell);
        }
    }
    None
}

fn can_jump(tiles: &TileMap, from: Cell, to: Cell, reach: i32) -> bool {
    // A jump that meets water at all is taken to be slowed all the way.
    let is_wet = Area::spanning(from, to).cells().any(|cell| tiles.get(cell) == Tile::Water);
    let columns = from.x.abs_diff(to.x);
    let run = if is_wet { (columns * WADING.1).div_ceil(WADING.0) } else { columns } as i32;
    run <= reach && jump_is_clear(tiles, from, to, run)
}

/// Asks for the whole box round the arc, since the arc itself depends on how he steers.
/// `run` is the columns that he would cross in the same time on dry land.
fn jump_is_clear(tiles: &TileMap, from: Cell, to: Cell, run: i32) -> bool {
    let column = |x, top, bottom| (top..=bottom).map(move |y| tiles.get(Cell::new(x, y)));
    let is_open = |x, top, bottom| column(x, top, bottom).all(|tile| tile != Tile::Solid);
    // A floor that he rises above would catch him on the way down.
    let highest_catch = from.y + 1 - JUMP_HEIGHT;
    let has_no_floor = |x, bottom| !column(x, highest_catch, bottom).any(Tile::is_floor);

    // A ceiling cuts a jump short, so each column crossed needs a row of air over the higher end.
    let air = run.max(HEADROOM);
    let top = (from.y.min(to.y) - air).max(from.y - JUMP_HEIGHT - HEADROOM);
    let mut between = from.x.min(to.x) + 1..from.x.max(to.x);
    has_no_floor(to.x, to.y)
        && between.all(|x| has_no_floor(x, to.y + 1) && is_open(x, top, from.y.max(to.y)))
        && is_open(from.x, top, from.y)
        && is_open(to.x, top, to.y)
}
