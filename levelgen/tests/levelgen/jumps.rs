//! Flies every jump that `nav` offers with the hero's own physics, at the game's 30 steps a second.

use framelab_levelgen::nav::{Move, MoveKind, moves_from};
use framelab_levelgen::{Biome, Cell, Tile, TileMap};

use crate::sample;

// In cells and seconds.
const RUN: f64 = 236.5 / 24.0;
const WADING: f64 = 0.6;
const FALL: f64 = 403.0 / 24.0;
const LAUNCH: f64 = 2.0 * 3.3 / 0.25;
const GRAVITY: f64 = LAUNCH / 0.25;
const HALF_WIDTH: f64 = 0.3;
const HEIGHT: f64 = 1.95;
const STEP: f64 = 1.0 / 30.0;
const SUB_STEPS: u32 = 8;

/// The tiles that the body covers between the heights `top` and `bottom`.
fn touches(tiles: &TileMap, x: f64, top: f64, bottom: f64, is_wanted: fn(Tile) -> bool) -> bool {
    let mut columns = (x - HALF_WIDTH) as i32..=(x + HALF_WIDTH) as i32;
    columns.any(|x| (top as i32..=bottom as i32).any(|y| is_wanted(tiles.get(Cell::new(x, y)))))
}

/// Where he is when he next touches a floor: his column, as a fraction, and his feet's row.
fn fly(tiles: &TileMap, jump: Move) -> (f64, i32) {
    let is_in_rock =
        |x, feet: f64| touches(tiles, x, feet - HEIGHT, feet, |tile| tile == Tile::Solid);
    let (mut x, mut feet) = (f64::from(jump.from.x) + 0.5, f64::from(jump.from.y) + 0.999);
    let (mut speed, part) = (-LAUNCH, STEP / f64::from(SUB_STEPS));
    loop {
        let next_speed = (speed + GRAVITY * STEP).min(FALL);
        let mut dy = (speed + next_speed) / 2.0 * part;
        speed = next_speed;
        let is_wading = tiles.get(Cell::new(x as i32, feet as i32)) == Tile::Water;
        let stride = RUN * part * if is_wading { WADING } else { 1.0 };
        for _ in 0..SUB_STEPS {
            let dx = (f64::from(jump.to.x) + 0.5 - x).clamp(-stride, stride);
            if !is_in_rock(x + dx, feet) {
                x += dx;
            }
            let enters_row = (feet + dy) as i32 > feet as i32;
            if enters_row && touches(tiles, x, feet + dy, feet + dy, Tile::is_floor) {
                return (x, feet as i32);
            }
            if is_in_rock(x, feet + dy) {
                (dy, speed) = (0.0, 0.0);
            }
            feet += dy;
        }
    }
}

#[test]
fn every_jump_lands_squarely_in_its_cell() {
    for level in Biome::built_in_files().flat_map(|(name, _)| sample(name, 8)) {
        let tiles = level.tiles;
        let moves = tiles.area().cells().flat_map(|cell| moves_from(&tiles, cell));
        for jump in moves.filter(|step| step.kind == MoveKind::Jump) {
            let (x, row) = fly(&tiles, jump);
            assert_eq!(Cell::new(x as i32, row), jump.to, "{}, from {}", level.look, jump.from);
        }
    }
}
