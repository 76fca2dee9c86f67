//! What every console can do, how it can fail, and where its RAM is.

use std::ops::Range;

use framelab_guest::{Keys, Picture};
use serde::{Deserialize, Serialize};

use crate::{CpuOptions, Framing};

/// A DS with a game in it.
pub trait Console: Send + Sync {
    /// The console's name in reports.
    fn name(&self) -> &str;

    /// Asks for `wanted` from the next [`Self::load`] on, and gives the part that this console can do.
    fn set_cpu(&mut self, _wanted: CpuOptions) -> Result<CpuOptions, ConsoleError> {
        Ok(CpuOptions::default())
    }

    /// Switches the console on, or off and on again. The game has yet to run.
    fn load(&mut self) -> Result<(), ConsoleError>;

    /// Holds these keys from the next step on.
    fn set_keys(&mut self, keys: Keys);

    /// Runs one frame.
    fn step(&mut self) -> Result<(), ConsoleError>;

    /// Fills `bytes` from main RAM.
    fn read_ram(&mut self, address: u32, bytes: &mut [u8]) -> Result<(), ConsoleError>;

    /// Writes `bytes` to main RAM.
    fn write_ram(&mut self, address: u32, bytes: &[u8]) -> Result<(), ConsoleError>;

    /// Replaces `picture` with the hero as the last step showed him.
    fn read_picture(
        &mut self,
        framing: &Framing,
        picture: &mut Picture,
    ) -> Result<(), ConsoleError>;

    /// A warning that the console seems to be set up wrongly, though it runs. Each is given once.
    fn take_warning(&mut self) -> Option<&'static str> {
        None
    }
}

/// A console could not do what was asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ConsoleError {
    /// A file that the user brought cannot be used.
    #[error("{file}: {cause}")]
    Refused {
        /// The ROM or the core.
        file: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The bytes are not all in memory that the console lets the host reach.
    #[error("{length} bytes at {address:#010x} are outside the console's RAM")]
    OutsideRam {
        /// The address of the first byte.
        address: u32,
        /// How many bytes were asked for.
        length: usize,
    },
    /// The emulator allows one console in a process, and that one is running.
    #[error("this process is running one already, and the emulator allows no second")]
    InUse,
    /// The game runs, but does not keep its mailbox or match its map.
    #[error("the game did not answer: {0}")]
    NoAnswer(String),
    /// The emulator stopped, crashed or hung.
    #[error("{0}")]
    Failed(String),
}

impl ConsoleError {
    /// Makes a [`Self::Refused`].
    pub fn refused(file: impl std::fmt::Display, cause: impl std::fmt::Display) -> Self {
        Self::Refused { file: file.to_string(), cause: cause.to_string() }
    }
}

/// The addresses of the DS's 4 MiB of main RAM.
pub const MAIN_RAM: Range<u32> = 0x0200_0000..0x0240_0000;

/// Where in main RAM the `length` bytes at `address` are, counted from its start.
pub fn in_main_ram(address: u32, length: usize) -> Result<Range<usize>, ConsoleError> {
    within(MAIN_RAM, address, length)
}

pub(crate) fn within(
    memory: Range<u32>,
    address: u32,
    length: usize,
) -> Result<Range<usize>, ConsoleError> {
    let start = address.checked_sub(memory.start).map(|start| start as usize);
    start
        .map(|start| start..start.saturating_add(length))
        .filter(|range| range.end <= memory.len())
        .ok_or(ConsoleError::OutsideRam { address, length })
}
