//! Which level comes next.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use framelab_levelgen::{Biome, GenerateError, Generator, Level, generate};
use framelab_sim::{Nanos, Seed};
use rand::Rng;

use super::{Load, LoadStage, Loading};

/// A run's levels, one after another. Without this resource, an exit leads nowhere.
#[derive(Resource, Debug)]
pub struct Campaign {
    /// Whether levels get their enemies.
    pub has_enemies: bool,
    /// The biome of each level in turn. After the last, the first comes again.
    biomes: Vec<Arc<Biome>>,
    seed: Seed,
    /// How many levels came before this one.
    depth: usize,
    wants_next: bool,
    exits_reached: Vec<Nanos>,
    loads: Vec<Load>,
}

impl Campaign {
    /// Starts in `first`, and goes on through `later`.
    pub fn new(seed: Seed, first: Biome, later: impl IntoIterator<Item = Biome>) -> Self {
        Self {
            has_enemies: true,
            biomes: [first].into_iter().chain(later).map(Arc::new).collect(),
            seed,
            depth: 0,
            wants_next: false,
            exits_reached: Vec::new(),
            loads: Vec::new(),
        }
    }

    /// Generates the first level, from the run's own seed, with no loading screen.
    pub fn first_level(&self) -> Result<Level, GenerateError> {
        generate(&self.biomes[0], self.seed.0)
    }

    /// Leaves this level at the start of the next frame, as its exit would.
    pub fn go_on(&mut self) {
        self.wants_next = true;
    }

    /// When the hero reached each exit, on the run's clock.
    pub fn exits_reached(&self) -> &[Nanos] {
        &self.exits_reached
    }

    /// The log of each level that has finished loading.
    pub fn loads(&self) -> &[Load] {
        &self.loads
    }

    pub(crate) fn add_load(&mut self, load: Load) {
        self.loads.push(load);
    }

    pub(crate) fn reach_exit(&mut self, now: Nanos) {
        self.exits_reached.push(now);
        self.go_on();
    }

    /// Whether the next level has been asked for.
    pub(crate) fn wants_next(&self) -> bool {
        self.wants_next
    }

    /// Moves on to the next level, which is then to be built.
    pub(crate) fn begin_next(&mut self, now: Nanos) -> Loading {
        self.wants_next = false;
        self.depth += 1;
        let biome = &self.biomes[self.depth % self.biomes.len()];
        let seed = self.seed.stream(&format!("level {}", self.depth)).next_u64();
        let log = Load { biome: biome.name().to_owned(), seed, began: now, ..Load::default() };
        Loading { log, stage: LoadStage::Generating(Generator::new(biome.clone(), seed)) }
    }
}
