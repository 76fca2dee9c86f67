//! The keys that make one move of a path.

use framelab_levelgen::nav::{Move, MoveKind};
use framelab_levelgen::{Cell, Tile, TileMap};
use framelab_mobs::Position;
use framelab_sim::Key;
use glam::Vec2;

use super::{Controls, HeroState};

/// This many pixels from a place count as there.
const NEAR_ENOUGH: f32 = 4.0;
/// The guest slides to a stop at this rate, in pixels a second each second.
const GUEST_BRAKING: f32 = 3_050.0;
/// The guest puffs up once his jump has slowed to this, in pixels a second.
const PUFF_SPEED: f32 = 250.0;

const UP: i32 = -1;
const DOWN: i32 = 1;

/// `has_jumped` says that this move's jump key has been pressed.
pub(super) fn make(step: Move, hero: &HeroState, has_jumped: bool, tiles: &TileMap) -> Controls {
    let is_ready = hero.on_ground && !has_jumped;
    let rises = step.to.y < step.from.y;
    let only = |horizontal: i32| Controls { horizontal, ..Controls::default() };
    // Jumps, climbs and drops start from the middle of the cell.
    let from_the_middle = |vertical: i32, tap: Option<Key>| match towards(hero, step.from) {
        0 => Controls { horizontal: 0, vertical, tap },
        horizontal => only(horizontal),
    };
    match step.kind {
        MoveKind::Walk => only(step.to.x - step.from.x),
        // Anywhere short of the middle, he might be left with his heels on the edge.
        MoveKind::Fall if hero.on_ground => {
            only(towards(&HeroState { stride: 0.0, ..*hero }, step.to))
        }
        MoveKind::Fall => only(towards(hero, step.to)),
        MoveKind::Jump if is_ready => from_the_middle(0, Some(Key::Space)),
        MoveKind::Jump => only(towards(hero, aim_of_jump(step, hero, tiles))),
        MoveKind::Climb if !hero.is_guest => {
            let vertical = if rises { UP } else { DOWN };
            if hero.is_climbing_or_floating {
                Controls { vertical, ..Controls::default() }
            } else {
                from_the_middle(vertical, None)
            }
        }
        // The guest has no use for a ladder: he floats up beside it, and drops down.
        MoveKind::Climb if rises && is_ready => from_the_middle(0, Some(Key::Space)),
        MoveKind::Climb if rises => float_up(step.to, hero),
        MoveKind::Climb | MoveKind::Drop if is_ready => from_the_middle(DOWN, Some(Key::Space)),
        MoveKind::Climb | MoveKind::Drop => {
            // The guest reads Down in the same step as the jump, which may be frames away.
            let vertical = if hero.is_guest && hero.on_ground { DOWN } else { 0 };
            Controls { horizontal: towards(hero, step.to), vertical, tap: None }
        }
    }
}

fn feet_in(cell: Cell) -> Vec2 {
    Position::standing_in(cell).pixels()
}

/// The direction to hold so that the hero comes to rest in the middle of `cell`'s column.
fn towards(hero: &HeroState, cell: Cell) -> i32 {
    let speed = hero.velocity.x;
    let slide = if hero.is_guest { speed * speed.abs() / (2.0 * GUEST_BRAKING) } else { 0.0 };
    let gap = feet_in(cell).x - (hero.feet.x + slide);
    // With long steps, the host's hero cannot always stop nearer than half a stride.
    let near_enough = if hero.is_guest { NEAR_ENOUGH } else { NEAR_ENOUGH.max(hero.stride / 2.0) };
    if gap.abs() <= near_enough { 0 } else { gap.signum() as i32 }
}

/// The cell to steer a jump at. The hero keeps out from under a ledge until his feet are above
/// it, or he would hit his head.
fn aim_of_jump(step: Move, hero: &HeroState, tiles: &TileMap) -> Cell {
    let is_ledge =
        (step.to.y + 1..=step.from.y).any(|y| tiles.get(Cell::new(step.to.x, y)) == Tile::Solid);
    let is_under_it = is_ledge && hero.cell().y - 1 > step.to.y + 1;
    if is_under_it { step.to.offset((step.from.x - step.to.x).signum(), 0) } else { step.to }
}

fn float_up(to: Cell, hero: &HeroState) -> Controls {
    let is_high_enough = hero.feet.y < feet_in(to).y - 1.0;
    let (vertical, tap) = match (hero.is_climbing_or_floating, is_high_enough) {
        (true, true) => (0, Some(Key::X)),
        (true, false) => (UP, None),
        (false, false) if !hero.on_ground && hero.velocity.y > -PUFF_SPEED => (0, Some(Key::Space)),
        (false, _) => (0, None),
    };
    Controls { horizontal: towards(hero, to), vertical, tap }
}
