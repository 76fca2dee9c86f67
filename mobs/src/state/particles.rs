//! The pool of particles: sparks, shards and flames.

use bevy_ecs::prelude::*;
use framelab_render_soft::Colour;
use framelab_sim::{Seed, Stream};
use glam::Vec2;
use rand::RngExt;

/// The pool's size. When it is full, new particles are not made.
const MOST_PARTICLES: usize = 1_024;
const FLAMES: [Colour; 3] =
    [Colour::rgb(255, 236, 160), Colour::rgb(255, 170, 60), Colour::rgb(240, 96, 40)];

pub(crate) struct Particle {
    pub(crate) at: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) gravity: f32,
    pub(crate) colour: Colour,
    pub(crate) seconds_left: f32,
}

/// Every live particle.
#[derive(Resource)]
pub struct Particles {
    pub(crate) live: Vec<Particle>,
    stream: Stream,
}

impl FromWorld for Particles {
    fn from_world(world: &mut World) -> Self {
        let stream = world.resource::<Seed>().stream("particles");
        Self { live: Vec::with_capacity(MOST_PARTICLES), stream }
    }
}

impl Particles {
    /// How many particles there are.
    pub fn count(&self) -> usize {
        self.live.len()
    }

    /// Throws `count` particles out from `at`.
    pub fn burst(&mut self, at: Vec2, colour: Colour, count: usize) {
        for _ in 0..count.min(MOST_PARTICLES) {
            let velocity = self.scatter(Vec2::new(150.0, 130.0)) - Vec2::Y * 90.0;
            let seconds_left = self.stream.random_range(0.2..0.55);
            self.add(Particle { at, velocity, gravity: 700.0, colour, seconds_left });
        }
    }

    /// Sends `count` particles in to `at` from as far as `reach`, to arrive after `seconds`.
    pub fn gather(&mut self, at: Vec2, reach: Vec2, seconds: f32, colour: Colour, count: usize) {
        for _ in 0..count.min(MOST_PARTICLES) {
            let offset = self.scatter(reach);
            let (at, velocity) = (at + offset, -offset / seconds);
            self.add(Particle { at, velocity, gravity: 0.0, colour, seconds_left: seconds });
        }
    }

    pub(crate) fn flame(&mut self, at: Vec2, drift: f32) {
        let at = at + self.scatter(Vec2::new(2.5, 1.0));
        let velocity = self.scatter(Vec2::splat(10.0)) + Vec2::new(drift, -30.0);
        let colour = FLAMES[self.stream.random_range(0..FLAMES.len() as u32) as usize];
        let seconds_left = self.stream.random_range(0.15..0.32);
        self.add(Particle { at, velocity, gravity: -90.0, colour, seconds_left });
    }

    fn scatter(&mut self, reach: Vec2) -> Vec2 {
        let mut signed = || self.stream.random_range(-1.0..1.0);
        reach * Vec2::new(signed(), signed())
    }

    fn add(&mut self, particle: Particle) {
        if self.live.len() < MOST_PARTICLES {
            self.live.push(particle);
        }
    }
}
