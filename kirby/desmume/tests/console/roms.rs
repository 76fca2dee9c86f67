//! Tiny games, assembled by hand.

use framelab_console::{Console, Rom};
use framelab_desmume::Desmume;
use framelab_guest::ROM;
use tempfile::NamedTempFile;

/// `b .`
pub(crate) const SPIN: u32 = 0xEAFF_FFFE;
/// `swi 0x60000`, for ever. It is far cheaper to emulate than [`SPIN`].
pub(crate) const HALT: [u32; 2] = [0xEF06_0000, 0xEAFF_FFFD];
/// Where a game leaves what it found.
pub(crate) const NOTES: u32 = 0x0230_0000;

const STORE_WORD: u32 = 0xE580_1000;
const STORE_HALF: u32 = 0xE1C0_10B0;
const NOTHING: u32 = 0xE1A0_0000;

/// Loads `r0` and `r1`, runs two instructions, and jumps over the two numbers.
fn with_registers(r0: u32, r1: u32, [first, second]: [u32; 2]) -> [u32; 7] {
    [0xE59F_000C, 0xE59F_100C, first, second, 0xEA00_0001, r0, r1]
}

pub(crate) fn store(address: u32, word: u32) -> [u32; 7] {
    with_registers(address, word, [STORE_WORD, NOTHING])
}

pub(crate) fn store_half(address: u32, half: u16) -> [u32; 7] {
    with_registers(address, half.into(), [STORE_HALF, NOTHING])
}

pub(crate) fn copy_half(from: u32, to: u32) -> [u32; 7] {
    const LOAD_HALF_AT_R1: u32 = 0xE1D1_10B0;
    with_registers(to, from, [LOAD_HALF_AT_R1, STORE_HALF])
}

pub(crate) fn copy_word(from: u32, to: u32) -> [u32; 7] {
    const LOAD_WORD_AT_R1: u32 = 0xE591_1000;
    with_registers(to, from, [LOAD_WORD_AT_R1, STORE_WORD])
}

/// Our own cartridge, with other code in it. Each processor halts at the end of its own.
pub(crate) fn cartridge(arm9: &[u32], arm7: &[u32]) -> Vec<u8> {
    let mut rom = ROM.to_vec();
    let mut put = |at: usize, words: &[u32]| {
        let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        rom[at..][..bytes.len()].copy_from_slice(&bytes);
    };
    for (entry, offset, address, code) in
        [(0x20, 0x200, 0x0200_0000, arm9), (0x30, 0x1_0000, 0x037F_8000, arm7)]
    {
        let code = [code, &HALT].concat();
        put(entry, &[offset, address, address, 4 * code.len() as u32]);
        put(offset as usize, &code);
    }
    rom
}

/// A console with `rom` in its slot, and the file that must outlive it.
pub(crate) fn insert(rom: &[u8]) -> (Desmume, NamedTempFile) {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, rom).unwrap();
    (Desmume::new(Rom::open(file.path()).unwrap()).unwrap(), file)
}

/// Switches on, runs a few frames, and reads `count` 16-bit words at [`NOTES`].
pub(crate) fn notes(console: &mut Desmume, count: usize) -> Vec<u16> {
    console.load().unwrap();
    (0..3).for_each(|_| console.step().unwrap());
    let mut bytes = vec![0; 2 * count];
    console.read_ram(NOTES, &mut bytes).unwrap();
    bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect()
}
