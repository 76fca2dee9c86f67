//! The guest game, compiled for this machine and called directly.

use framelab_guest::{Guest, Keys, Mailbox, PALETTE, Picture, TILES, draw_picture};

use crate::mailbox::{peek, poke};
use crate::{Console, ConsoleError, Framing};

/// A console with no emulator. Its only RAM is the mailbox.
#[derive(Debug)]
pub struct NativeConsole {
    game: Guest,
    mailbox: Mailbox,
    keys: Keys,
}

impl Default for NativeConsole {
    fn default() -> Self {
        Self { game: Guest::new(), mailbox: Mailbox::ready(), keys: Keys::NONE }
    }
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

    fn read_ram(&mut self, address: u32, bytes: &mut [u8]) -> Result<(), ConsoleError> {
        peek(&self.mailbox, address, bytes)
    }

    fn write_ram(&mut self, address: u32, bytes: &[u8]) -> Result<(), ConsoleError> {
        poke(&mut self.mailbox, address, bytes)
    }

    /// Ignores the framing: this console runs only our own guest, whose framing it knows.
    fn read_picture(&mut self, _: &Framing, picture: &mut Picture) -> Result<(), ConsoleError> {
        draw_picture(&self.game.objects(), &TILES, &PALETTE, picture);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use framelab_guest::MAILBOX_ADDRESS;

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
