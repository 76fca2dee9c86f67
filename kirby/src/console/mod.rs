//! The hidden console, whatever emulates it.

mod native;

use framelab_guest::{Keys, Picture};

pub use native::NativeConsole;

/// A console could not do what was asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConsoleError {
    /// The bytes are not all in memory that the console lets the host reach.
    #[error("{length} bytes at {address:#010x} are outside the console's RAM")]
    OutsideRam {
        /// The first byte.
        address: u32,
        /// How many were asked for.
        length: usize,
    },
    /// A frame ran, and the game's count of steps did not move.
    #[error("the game did not answer in its mailbox")]
    NoAnswer,
}

/// A DS with a game in it.
pub trait Console: Send + Sync {
    /// Its name in reports.
    fn name(&self) -> &str;

    /// Loads the game, and runs it until it is ready for its first step.
    fn load(&mut self) -> Result<(), ConsoleError>;

    /// Holds these keys from the next step on.
    fn set_keys(&mut self, keys: Keys);

    /// Runs one frame.
    fn step(&mut self) -> Result<(), ConsoleError>;

    /// Fills `bytes` from main RAM.
    fn read_ram(&self, address: u32, bytes: &mut [u8]) -> Result<(), ConsoleError>;

    /// Writes `bytes` to main RAM.
    fn write_ram(&mut self, address: u32, bytes: &[u8]) -> Result<(), ConsoleError>;

    /// Draws the hero as he is now.
    fn read_picture(&mut self, picture: &mut Picture);
}
