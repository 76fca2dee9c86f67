//! The generator, tested through its public API. One binary, because each costs a link.

mod bad_biomes;
mod jumps;
mod navigation;
mod quarters;
mod slices;

use framelab_levelgen::{Biome, Level, generate};

const QUARTERS: &str = include_str!("../../data/quarters.ron");

fn quarters() -> Biome {
    Biome::built_in("quarters").expect("the built-in biome is read")
}

fn level(seed: u64) -> Level {
    generate(&quarters(), seed).expect("every seed gives a level")
}

/// The Quarters, with the first `old` in its text changed to `new`.
fn edited(old: &str, new: &str) -> Biome {
    assert!(QUARTERS.contains(old), "the plan no longer says {old}");
    Biome::from_ron(&QUARTERS.replacen(old, new, 1)).expect("the edit keeps the syntax")
}
