//! The guest game, compiled for this machine and called directly.

use std::ops::Range;

use framelab_guest::{
    Guest, Keys, MAILBOX_ADDRESS, Mailbox, PALETTE, Picture, TILES, draw_picture,
};

use super::{Console, ConsoleError};

/// A console with no emulator. Its only RAM is the mailbox.
#[derive(Debug)]
pub struct NativeConsole {
    game: Guest,
    mailbox: Mailbox,
    keys: Keys,
}

impl Default for NativeConsole {
    fn default() -> Self {
        Self { game: Guest::new(), mailbox: Mailbox::default(), keys: Keys::NONE }
    }
}

fn in_mailbox(address: u32, length: usize) -> Result<Range<usize>, ConsoleError> {
    let range = address.checked_sub(MAILBOX_ADDRESS).map(|at| at as usize..at as usize + length);
    range
        .filter(|it| it.end <= size_of::<Mailbox>())
        .ok_or(ConsoleError::OutsideRam { address, length })
}

impl Console for NativeConsole {
    fn name(&self) -> &str {
        "native"
    }

    fn load(&mut self) -> Result<(), ConsoleError> {
        *self = Self::default();
        Ok(())
    }

    fn set_keys(&mut self, keys: Keys) {
        self.keys = keys;
    }

    fn step(&mut self) -> Result<(), ConsoleError> {
        self.game.step(self.keys, &mut self.mailbox);
        Ok(())
    }

    fn read_ram(&self, address: u32, bytes: &mut [u8]) -> Result<(), ConsoleError> {
        bytes
            .copy_from_slice(&bytemuck::bytes_of(&self.mailbox)[in_mailbox(address, bytes.len())?]);
        Ok(())
    }

    fn write_ram(&mut self, address: u32, bytes: &[u8]) -> Result<(), ConsoleError> {
        let range = in_mailbox(address, bytes.len())?;
        bytemuck::bytes_of_mut(&mut self.mailbox)[range].copy_from_slice(bytes);
        Ok(())
    }

    fn read_picture(&mut self, picture: &mut Picture) {
        draw_picture(&self.game.objects(), &TILES, &PALETTE, picture);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_mailbox_is_ram() {
        let mut console = NativeConsole::default();
        let last = MAILBOX_ADDRESS + size_of::<Mailbox>() as u32 - 1;
        let mut byte = [0];
        console.write_ram(last, &[7]).unwrap();
        console.read_ram(last, &mut byte).unwrap();
        assert_eq!(byte, [7]);
        for (address, length) in [(last, 2), (MAILBOX_ADDRESS - 1, 1), (u32::MAX, 4)] {
            let outside = Err(ConsoleError::OutsideRam { address, length });
            assert_eq!(console.write_ram(address, &vec![0; length]), outside);
        }
    }
}
