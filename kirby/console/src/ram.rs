//! The DS's main memory.

use std::ops::Range;

use crate::ConsoleError;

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
