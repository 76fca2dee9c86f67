//! A small host for the tests.

use framelab_guest::*;

/// The first row of the floor is 0, so heights are negative.
pub(crate) fn flat(_column: i32, row: i32) -> Ground {
    if row >= 0 { Ground::Solid } else { Ground::Air }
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
        self.mailbox.output
    }
}
