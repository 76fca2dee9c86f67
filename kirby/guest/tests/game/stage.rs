//! A small host for the tests.

use framelab_guest::*;

/// The first row of the floor is 0, so heights are negative.
pub(crate) fn flat(_column: i32, row: i32) -> Ground {
    if row >= 0 { Ground::Solid } else { Ground::Air }
}

/// Flat, with a wall from x = 72 to 96.
pub(crate) fn walled(column: i32, row: i32) -> Ground {
    if column == 3 { Ground::Solid } else { flat(column, row) }
}

/// All the damage that a slot took.
pub(crate) fn damage(log: &[Output], slot: usize) -> u16 {
    log.iter().map(|output| output.enemies[slot].damage).sum()
}

/// A slot's effects in the steps that it ended in `hold`.
pub(crate) fn steps_in(log: &[Output], slot: usize, hold: Hold) -> Vec<Effect> {
    log.iter().map(|output| output.enemies[slot]).filter(|effect| effect.hold() == hold).collect()
}

/// Moves the host's enemies to where the guest holds them.
pub(crate) fn follow_holds(mailbox: &mut Mailbox) {
    for (enemy, effect) in mailbox.input.enemies.iter_mut().zip(mailbox.output.enemies) {
        if effect.hold() != Hold::Free {
            enemy.position = effect.position;
        }
    }
}

pub(crate) fn pixels(length: Fixed) -> f64 {
    f64::from(length.raw()) / 256.0
}

pub(crate) struct Stage {
    pub(crate) guest: Guest,
    pub(crate) mailbox: Mailbox,
    pub(crate) level: fn(i32, i32) -> Ground,
}

impl Stage {
    /// A hero who was just placed in the middle of column 0, at y = 0.
    pub(crate) fn new(level: fn(i32, i32) -> Ground) -> Self {
        let mut stage = Self { guest: Guest::new(), mailbox: Mailbox::default(), level };
        stage.place(12, 0);
        stage
    }

    /// A hero on flat ground, who has the enemy in slot 0 in `hold`.
    pub(crate) fn holding(hold: Hold) -> Self {
        let mut stage = Self::new(flat);
        stage.spawn(0, 70, 0);
        let script: &[_] = match hold {
            Hold::Free => &[],
            Hold::Reeling => &[(Keys::B, 5)],
            Hold::Pulled => &[(Keys::R, 5)],
            Hold::InMouth => &[(Keys::R, 30), (Keys::NONE, 1)],
            Hold::Spat => &[(Keys::R, 30), (Keys::B, 5)],
        };
        for &(keys, steps) in script {
            stage.hold(keys, steps);
        }
        assert_eq!(stage.mailbox.output.enemies[0].hold(), hold);
        stage
    }

    pub(crate) fn spawn(&mut self, slot: usize, x: i32, y: i32) {
        self.mailbox.input.enemies[slot] =
            Enemy { id: slot as u32 + 1, position: Vector::from_pixels(x, y) };
    }

    pub(crate) fn place(&mut self, x: i32, y: i32) -> Output {
        let position = Vector::from_pixels(x, y);
        self.mailbox.input.placement.send(position);
        self.step_around(position, Keys::NONE)
    }

    pub(crate) fn hold(&mut self, keys: Keys, steps: u32) -> Output {
        for _ in 0..steps {
            self.step_around(self.mailbox.output.position, keys);
        }
        self.mailbox.output
    }

    /// The output of each step with `keys` held.
    pub(crate) fn record(&mut self, keys: Keys, steps: u32) -> Vec<Output> {
        (0..steps).map(|_| self.hold(keys, 1)).collect()
    }

    /// The output of each step, with `keys` held for the first alone.
    pub(crate) fn tap(&mut self, keys: Keys, steps: u32) -> Vec<Output> {
        [self.record(keys, 1), self.record(Keys::NONE, steps - 1)].concat()
    }

    /// Jumps, then presses A again near the peak.
    pub(crate) fn puff_up(&mut self) -> Output {
        self.hold(Keys::A, 1);
        self.hold(Keys::NONE, 10);
        self.hold(Keys::A, 1)
    }

    pub(crate) fn picture(&self) -> Picture {
        let mut picture = [0; PICTURE_SIZE * PICTURE_SIZE];
        draw_picture(&self.guest.objects(), &TILES, &PALETTE, &mut picture);
        picture
    }

    fn step_around(&mut self, position: Vector, keys: Keys) -> Output {
        self.mailbox.input.terrain = Terrain::around(position, self.level);
        self.guest.step(keys, &mut self.mailbox);
        follow_holds(&mut self.mailbox);
        self.mailbox.output
    }
}
