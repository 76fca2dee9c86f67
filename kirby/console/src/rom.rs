//! A DS game, checked before any emulator sees it: emulators crash or crawl on a damaged ROM.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

use framelab_guest::ROM;

use crate::{ConsoleError, MAIN_RAM};

const HEADER_BYTES: usize = 0x200;
const BANNER_BYTES: u64 = 0x840;
/// The size of the largest cartridge.
const MOST_BYTES: u64 = 512 << 20;
/// Shared work RAM, and then the ARM7's own.
const ARM7_RAM: Range<u32> = 0x037F_8000..0x0381_0000;

/// A game whose header has passed the checks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rom {
    /// `None` for the built-in ROM.
    path: Option<PathBuf>,
}

impl Rom {
    /// Our own guest game, which is compiled in.
    pub const GUEST: Self = Self { path: None };

    /// Checks the header of the file at `path`.
    pub fn open(path: &Path) -> Result<Self, ConsoleError> {
        let refused = |cause| ConsoleError::refused(path.display(), cause);
        let (header, length) =
            read_header(path).map_err(|error| refused(format!("cannot read it: {error}")))?;
        check(&header, length).map_err(|cause| refused(format!("not a DS ROM: {cause}")))?;
        Ok(Self { path: Some(path.to_owned()) })
    }

    /// The ROM's file, unless it is the built-in one.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Reads the whole ROM.
    pub fn read(&self) -> Result<Cow<'static, [u8]>, ConsoleError> {
        let Some(path) = &self.path else { return Ok(ROM.into()) };
        let unreadable = |error| ConsoleError::refused(self, format!("cannot read it: {error}"));
        std::fs::read(path).map(Cow::from).map_err(unreadable)
    }
}

impl std::fmt::Display for Rom {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.path().unwrap_or(Path::new("the built-in ROM")).display().fmt(f)
    }
}

fn read_header(path: &Path) -> std::io::Result<(Vec<u8>, u64)> {
    // Opening a pipe would wait for ever.
    let metadata = std::fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(std::io::Error::other("it is not a file"));
    }
    let mut header = Vec::new();
    File::open(path)?.take(HEADER_BYTES as u64).read_to_end(&mut header)?;
    Ok((header, metadata.len()))
}

fn check(header: &[u8], length: u64) -> Result<(), String> {
    if length == 0 {
        return Err("it is empty".to_owned());
    } else if [&b"PK\x03\x04"[..], b"7z\xBC\xAF", b"Rar!\x1A", b"\x1F\x8B\x08"]
        .iter()
        .any(|signature| header.starts_with(signature))
    {
        return Err("it is an archive; unpack the .nds file from it".to_owned());
    } else if header.len() < HEADER_BYTES {
        return Err(format!("it has {length} bytes, and the header alone takes {HEADER_BYTES}"));
    } else if length > MOST_BYTES {
        return Err(format!("it has {length} bytes, and no cartridge holds over {MOST_BYTES}"));
    } else if header.iter().all(|&byte| byte == 0) {
        return Err("its header is all zeros".to_owned());
    }
    let (words, _) = header.as_chunks();
    let word = |offset: usize| u32::from_le_bytes(words[offset / 4]);
    let programs =
        [("ARM9", 0x20, &[MAIN_RAM][..]), ("ARM7", 0x30, &[MAIN_RAM, ARM7_RAM])].map(|it| {
            let (processor, at, memories) = it;
            let [offset, entry, address, size] = [0, 4, 8, 12].map(|field| word(at + field));
            Program { processor, offset, entry, address, size, memories }
        });
    programs.iter().try_for_each(Program::check_addresses)?;

    let code = programs.iter().map(|it| (it.processor, "code", it.offset, it.size.into()));
    let banner = Some(("banner's", "icon", word(0x68), BANNER_BYTES)).filter(|it| it.2 != 0);
    for (owner, part, offset, size) in code.chain(banner).chain([("game's", "data", word(0x80), 0)])
    {
        let end = u64::from(offset) + size;
        if end > length {
            return Err(format!(
                "it is cut short: the {owner} {part} ends at byte {end}, and the file at {length}"
            ));
        }
    }
    Ok(())
}

/// What the header says of one processor's code.
struct Program<'a> {
    processor: &'a str,
    offset: u32,
    entry: u32,
    address: u32,
    size: u32,
    /// Where that processor can run code from.
    memories: &'a [Range<u32>],
}

impl Program<'_> {
    fn check_addresses(&self) -> Result<(), String> {
        let Self { processor, offset, entry, address, size, memories } = *self;
        let fits = |memory: &Range<u32>| {
            crate::console::within(memory.clone(), address, size as usize).is_ok()
        };
        if !memories.iter().any(fits) {
            Err(format!("{size} bytes of {processor} code at {address:#010x} are outside RAM"))
        } else if !(address..address + size).contains(&entry) {
            Err(format!("the {processor} would start at {entry:#010x}, outside its code"))
        } else if offset < 0x160 {
            Err(format!("the {processor} code is inside the header"))
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal_with(offset: usize, word: u32) -> String {
        let mut header = ROM[..HEADER_BYTES].to_vec();
        header[offset..][..4].copy_from_slice(&word.to_le_bytes());
        check(&header, ROM.len() as u64).unwrap_err()
    }

    #[test]
    fn our_own_rom_passes() {
        assert_eq!(check(&ROM[..HEADER_BYTES], ROM.len() as u64), Ok(()));
    }

    #[test]
    fn each_bad_header_field_is_named() {
        for (offset, word, expected) in [
            (0x20, 0x100, "ARM9 code is inside the header"),
            (0x20, u32::MAX, "cut short: the ARM9 code"),
            (0x24, 0x0230_0000, "ARM9 would start at 0x02300000"),
            (0x28, 0x037F_8000, "ARM9 code at 0x037f8000 are outside RAM"),
            (0x2C, u32::MAX, "4294967295 bytes of ARM9 code"),
            (0x2C, 0, "ARM9 would start"),
            (0x30, 1 << 20, "cut short: the ARM7 code"),
            (0x38, 0, "ARM7 code at 0x00000000 are outside RAM"),
            (0x68, ROM.len() as u32 - 8, "cut short: the banner's icon"),
            (0x80, 1 << 20, "cut short: the game's data ends at byte 1048576"),
        ] {
            let refusal = refusal_with(offset, word);
            assert!(refusal.contains(expected), "{refusal}");
        }
    }
}
