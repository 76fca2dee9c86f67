//! A host that gives the guest all the work it can: rough ground, a full crowd and restless keys.

use framelab_console::{Console, ConsoleError, Framing, post_input, read_mailbox};
use framelab_guest::*;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub(crate) struct Host {
    random: ChaCha8Rng,
    input: Input,
    keys: Keys,
    last_id: u32,
}

/// What a console shows after a step.
#[derive(PartialEq)]
pub(crate) struct Seen {
    pub(crate) mailbox: Mailbox,
    pub(crate) picture: Picture,
}

impl Host {
    pub(crate) fn new(seed: u64) -> Self {
        let mut input = Input::default();
        input.placement.send(Vector::ZERO);
        input.terrain = Terrain::around(Vector::ZERO, ground);
        Self { random: ChaCha8Rng::seed_from_u64(seed), input, keys: Keys::NONE, last_id: 0 }
    }

    /// A host that places no hero.
    pub(crate) fn idle() -> Self {
        Self { input: Input::default(), ..Self::new(0) }
    }

    /// Plays the planned step on a console.
    pub(crate) fn play(&self, console: &mut dyn Console) -> Result<Seen, ConsoleError> {
        post_input(console, &self.input)?;
        console.set_keys(self.keys);
        console.step()?;
        let mut picture = [0; PICTURE_SIZE * PICTURE_SIZE];
        console.read_picture(&Framing::default(), &mut picture)?;
        Ok(Seen { mailbox: read_mailbox(console)?, picture })
    }

    /// Plans the step after the one that gave `output`.
    pub(crate) fn plan(&mut self, output: &Output) {
        let Self { random, input, keys, last_id } = self;
        let mut feet = output.position;
        if random.random_ratio(1, 12) {
            *keys = Keys::from_bits(random.random::<u16>() & random.random::<u16>());
        }
        if random.random_ratio(1, 150) {
            let velocity = (random.random_range(-14..=14), random.random_range(-14..=4));
            input.knock.send(Vector::from_pixels(velocity.0, velocity.1));
        }
        if random.random_ratio(1, 300) {
            feet = Vector::from_pixels(random.random_range(-50_000..50_000), -200);
            input.placement.send(feet);
        }
        input.terrain = Terrain::around(feet, ground);
        for (enemy, effect) in input.enemies.iter_mut().zip(output.enemies) {
            if effect.hold() != Hold::Free {
                enemy.position = effect.position;
            } else if enemy.id == 0 || random.random_ratio(1, 20) {
                *last_id += 1;
                let x = feet.x.pixels() + random.random_range(-70..=70);
                *enemy = Enemy { id: *last_id, position: Vector::from_pixels(x, feet.y.pixels()) };
            }
        }
    }
}

fn ground(column: i32, row: i32) -> Ground {
    match (column.rem_euclid(23), row) {
        (_, 0..) | (7, -2..) => Ground::Solid,
        (10..=14, -3) => Ground::Platform,
        (17..=20, -1) => Ground::Water,
        _ => Ground::Air,
    }
}
