//! Which level comes next.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use framelab_levelgen::{Biome, GenerateError, Generator, Level, generate};
use framelab_sim::{FrameTime, Nanos, Seed};
use rand::Rng;

use super::Load;

/// A run's levels, one after another. Without it, an exit leads nowhere.
#[derive(Resource, Debug)]
pub struct Campaign {
    /// Whether levels get their enemies.
    pub has_enemies: bool,
    /// Each level's biome, and then the first again.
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

    /// The level that the seed itself gives, made all at once.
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

    /// Each change of level that has ended.
    pub fn loads(&self) -> &[Load] {
        &self.loads
    }

    pub(super) fn add_load(&mut self, load: Load) {
        self.loads.push(load);
    }

    /// The next level's generator and the start of its log, if that level has been asked for.
    pub(super) fn take_next(&mut self, now: Nanos) -> Option<(Generator, Load)> {
        if !std::mem::take(&mut self.wants_next) {
            return None;
        }
        self.depth += 1;
        let biome = &self.biomes[self.depth % self.biomes.len()];
        let seed = self.seed.stream(&format!("level {}", self.depth)).next_u64();
        let load = Load { biome: biome.name().to_owned(), seed, began: now, ..Load::default() };
        Some((Generator::new(biome.clone(), seed), load))
    }
}

pub(crate) fn finish_level(world: &mut World) {
    let now = world.resource::<FrameTime>().now();
    if let Some(mut campaign) = world.get_resource_mut::<Campaign>() {
        campaign.exits_reached.push(now);
        campaign.go_on();
    }
}
