//! Which level comes next, how far it has been built, and the log of what building it took.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use framelab_levelgen::{Biome, GenerateError, Generator, Level, generate};
use framelab_sim::{Nanos, Seed};
use rand::Rng;

/// A run's levels, one after another. Without this resource, an exit leads nowhere.
#[derive(Resource)]
pub struct Campaign {
    /// Whether levels get their enemies.
    pub has_enemies: bool,
    /// The biome of each level in turn. After the last, the first comes again.
    biomes: Vec<Arc<Biome>>,
    /// Those that are not in `biomes` yet. Most runs never leave their first level, and need not read them.
    later: Box<dyn Iterator<Item = Biome> + Send + Sync>,
    seed: Seed,
    /// How many levels came before this one.
    depth: usize,
    pub(crate) wants_next: bool,
    exits_reached: Vec<Nanos>,
    pub(crate) loads: Vec<Load>,
}

impl Campaign {
    /// Starts in `first`, and goes on through `later`.
    pub fn new(
        seed: Seed,
        first: Biome,
        later: impl IntoIterator<Item = Biome, IntoIter: Send + Sync + 'static>,
    ) -> Self {
        Self {
            has_enemies: true,
            biomes: vec![Arc::new(first)],
            later: Box::new(later.into_iter()),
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

    pub(crate) fn reach_exit(&mut self, now: Nanos) {
        self.exits_reached.push(now);
        self.go_on();
    }

    /// Moves on to the next level, which is then to be built.
    pub(crate) fn begin_next(&mut self, now: Nanos) -> Loading {
        self.wants_next = false;
        self.depth += 1;
        self.biomes.extend(self.later.next().map(Arc::new));
        let biome = &self.biomes[self.depth % self.biomes.len()];
        let seed = self.seed.stream(&format!("level {}", self.depth)).next_u64();
        let log = Load { biome: biome.name().to_owned(), seed, began: now, ..Load::default() };
        Loading { log, stage: LoadStage::Generating(Generator::new(biome.clone(), seed)) }
    }
}

/// The level that is being built. The world has this resource only during loading.
#[derive(Resource)]
pub(crate) struct Loading {
    pub(crate) log: Load,
    pub(crate) stage: LoadStage,
}

/// How far the building of a level has got.
pub(crate) enum LoadStage {
    Generating(Generator),
    Generated(Box<Level>),
    ArtBuilt(Box<Level>),
    Entered,
    Failed,
}

/// The log of one level's loading. Times are on the run's clock.
#[derive(Clone, Debug, Default)]
pub struct Load {
    /// The biome's name.
    pub biome: String,
    /// The level's own seed, which `framelab level --seed` takes to generate it again.
    pub seed: u64,
    /// When the old level ended.
    pub began: Nanos,
    /// Frames of the loading screen.
    pub frames: u64,
    /// Each checkpoint passed, with the time that the work before it took.
    pub checkpoints: Vec<(&'static str, Nanos)>,
    /// Why the generator had to start again, each time that it did.
    pub restarts: Vec<String>,
    /// When the new level began to run.
    pub ended: Nanos,
    /// The modelled pause of the collection that was then forced.
    pub forced_pause: Nanos,
}
