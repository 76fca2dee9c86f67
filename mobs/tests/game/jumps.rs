//! The jumps that the generator's `nav` counts on, flown by the hero with keys.

use std::collections::BTreeSet;

use framelab_levelgen::nav::{Move, MoveKind, moves_from};
use framelab_levelgen::{Biome, Cell, Tile, TileMap, generate};
use framelab_mobs::*;
use framelab_sim::Key;

use crate::arena::Arena;

/// Keys cannot steer finer than a step's run, which is a third of a cell.
const NEAR_ENOUGH: f32 = CELL / 5.0;
/// Two seconds, which no jump lasts.
const MOST_STEPS: u32 = 60;

fn jumps_on(tiles: &TileMap) -> impl Iterator<Item = Move> {
    let moves = tiles.area().cells().flat_map(|cell| moves_from(tiles, cell));
    moves.filter(|step| step.kind == MoveKind::Jump)
}

/// Its columns and rows, and at each end the water and the rows that are open overhead.
fn shape(tiles: &TileMap, Move { from, to, .. }: Move) -> (i32, i32, [(bool, usize); 2]) {
    let end = |cell: Cell| {
        let open = (1..=5).take_while(|rows| tiles.get(cell.offset(0, -rows)) != Tile::Solid);
        (tiles.get(cell) == Tile::Water, open.count())
    };
    (to.x - from.x, to.y - from.y, [end(from), end(to)])
}

/// The cell in which he next stands, if he does. The arena must take one fixed step a frame.
fn fly(arena: &mut Arena, jump: Move) -> Option<Cell> {
    let hero = arena.resource::<TheHero>().0;
    arena.app.world_mut().get_mut::<Body>(hero).unwrap().warp(Position::standing_in(jump.from));
    steer(arena, 0.0);
    arena.app.update();
    arena.tap(Key::Space);
    let goal = Position::standing_in(jump.to).pixels().x;
    (0..MOST_STEPS).find_map(|_| {
        steer(arena, goal - arena.feet().x);
        arena.app.update();
        let body = arena.hero::<Body>();
        body.on_ground.then_some(body.position.cell)
    })
}

fn steer(arena: &mut Arena, pixels: f32) {
    arena.set_key(Key::Left, pixels < -NEAR_ENOUGH);
    arena.set_key(Key::Right, pixels > NEAR_ENOUGH);
}

/// Flies one jump of each shape that `tiles` offers, and gives how many there were.
fn fly_each_shape(arena: &mut Arena, tiles: &TileMap, place: &str) -> usize {
    arena.app.world_mut().resource_mut::<Terrain>().tiles = tiles.clone();
    let mut shapes = BTreeSet::new();
    for jump in jumps_on(tiles).filter(|&jump| shapes.insert(shape(tiles, jump))) {
        assert_eq!(fly(arena, jump), Some(jump.to), "{place}, from {}", jump.from);
    }
    shapes.len()
}

/// Two ledges over a pit, the right one higher by `rise`, with `air` open rows on the higher.
fn ledges(columns: i32, rise: i32, air: i32, puddles: [Tile; 2]) -> TileMap {
    let feet = [Cell::new(0, air - 1 + rise), Cell::new(columns, air - 1)];
    let mut tiles = TileMap::solid(columns + 1, air + rise + 4);
    tiles.area().cells().for_each(|cell| tiles.set(cell, Tile::Air));
    for (cell, puddle) in feet.into_iter().zip(puddles) {
        tiles.set(cell, puddle);
        (cell.y + 1..tiles.height()).for_each(|y| tiles.set(Cell::new(cell.x, y), Tile::Solid));
    }
    tiles
}

#[test]
fn he_lands_every_shape_of_jump_in_seeded_levels() {
    let mut arena = Arena::hall_at_pace("30");
    for (name, text) in Biome::built_in_files() {
        let biome: Biome = ron::from_str(text).unwrap();
        for seed in 0..3 {
            let tiles = generate(&biome, seed).unwrap().tiles;
            assert!(fly_each_shape(&mut arena, &tiles, &format!("{name}, seed {seed}")) > 0);
        }
    }
}

/// The built-in rooms seldom ask for all that `nav` allows, but a user's may.
#[test]
fn he_lands_the_longest_jumps_under_the_lowest_ceilings_wet_or_dry() {
    use Tile::{Air, Water};
    let mut arena = Arena::hall_at_pace("30");
    for puddles in [[Air, Air], [Air, Water], [Water, Air], [Water, Water]] {
        let mut flown = 0;
        for (columns, rise) in (1..=6).flat_map(|columns| (0..=4).map(move |rise| (columns, rise)))
        {
            for air in 2..=6 {
                let tiles = ledges(columns, rise, air, puddles);
                flown += fly_each_shape(&mut arena, &tiles, &format!("{:#?}", tiles.to_rows()));
            }
        }
        assert!(flown > 0, "{puddles:?}");
    }
}
