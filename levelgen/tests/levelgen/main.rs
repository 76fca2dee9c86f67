//! The generator, tested through its public API. One binary, because each costs a link.

mod bad_biomes;
mod belfry;
mod every_biome;
mod greenhouse;
mod navigation;
mod quarters;
mod slices;

use framelab_levelgen::{Biome, Level, SpawnKind, generate};

const QUARTERS: &str = include_str!("../../data/quarters.ron");

fn read(text: &str) -> Biome {
    ron::from_str(text).expect("the text is a biome")
}

fn text_of(name: &str) -> &'static str {
    Biome::built_in_files().find(|(known, _)| *known == name).expect("it is built in").1
}

fn quarters() -> Biome {
    read(QUARTERS)
}

fn level(seed: u64) -> Level {
    generate(&quarters(), seed).expect("every seed gives a level")
}

/// A built-in biome's levels on the first `count` seeds.
fn sample(name: &str, count: u64) -> impl Iterator<Item = Level> + use<> {
    let biome = read(text_of(name));
    (0..count).map(move |seed| generate(&biome, seed).expect("every seed gives a level"))
}

/// The Quarters, with the first `old` in its text changed to `new`.
fn edited(old: &str, new: &str) -> Biome {
    assert!(QUARTERS.contains(old), "the plan no longer says {old}");
    read(&QUARTERS.replacen(old, new, 1))
}

fn count(level: &Level, is_wanted: impl Fn(&SpawnKind) -> bool) -> usize {
    level.spawns.iter().filter(|spawn| is_wanted(&spawn.kind)).count()
}
