//! Generates and checks many seeds of each built-in biome, and prints what they came to.
//!
//! `cargo run --release -p framelab-levelgen --example survey [SEEDS]`

use std::error::Error;
use std::time::Instant;

use framelab_levelgen::{Area, Biome, Level, SpawnKind, generate};

const COLUMNS: [&str; 6] =
    ["rooms", "attempts", "enemies", "other spawns", "scenery in first view", "microseconds"];

fn main() -> Result<(), Box<dyn Error>> {
    let seeds: u64 = std::env::args().nth(1).map_or(Ok(1000), |text| text.parse())?;
    for biome in Biome::built_in_names().into_iter().filter_map(Biome::built_in) {
        let mut rows = Vec::new();
        for seed in 0..seeds.max(1) {
            let start = Instant::now();
            let level = generate(&biome, seed)
                .map_err(|error| format!("{}, seed {seed}: {error}", biome.name()))?;
            rows.push(measure(&level, start.elapsed().as_micros() as usize));
        }
        println!("{}: {} seeds can be played through", biome.name(), rows.len());
        println!("{:<24}{:>8}{:>8}{:>8}{:>8}{:>8}", "", "least", "p5", "median", "p95", "most");
        for (column, name) in COLUMNS.iter().enumerate() {
            rows.sort_by_key(|row| row[column]);
            let figures = [0, 5, 50, 95, 100]
                .map(|percent| format!("{:>8}", rows[(rows.len() - 1) * percent / 100][column]));
            println!("{name:<24}{}", figures.concat());
        }
    }
    Ok(())
}

fn measure(level: &Level, microseconds: usize) -> [usize; COLUMNS.len()] {
    let enemies =
        level.spawns.iter().filter(|spawn| matches!(spawn.kind, SpawnKind::Enemy { .. })).count();
    let view = Area::around(level.entrance, 15, 8);
    let in_view = level.scenery.iter().filter(|piece| piece.area().overlaps(view)).count();
    [
        level.rooms.len(),
        level.attempts as usize,
        enemies,
        level.spawns.len() - enemies,
        in_view,
        microseconds,
    ]
}
