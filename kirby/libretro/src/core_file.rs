//! A core's file, checked before the system's loader sees it. The loader waits for ever on a
//! pipe, crashes on a truncated library, and reports one for another processor as missing.

use std::path::Path;

/// The start of a 64-bit, little-endian ELF file.
const ELF_64: &[u8] = b"\x7FELF\x02\x01";
const THIS_PROCESSOR: Option<u64> = cfg_select! {
    target_arch = "x86_64" => Some(62),
    target_arch = "aarch64" => Some(183),
    _ => None,
};
/// Far more than any core, even with its debugging symbols.
const MOST_BYTES: u64 = 1 << 30;

/// Says why the file at `path` cannot be a core for this machine.
pub(crate) fn check(path: &Path) -> Result<(), String> {
    let unreadable = |error| format!("cannot read it: {error}");
    let metadata = std::fs::metadata(path).map_err(unreadable)?;
    if metadata.is_dir() {
        Err("it is a folder; name the core's file in it".to_owned())
    } else if !metadata.is_file() {
        Err("it is not a file".to_owned())
    } else if metadata.len() > MOST_BYTES {
        Err(format!("it has {} bytes, too many for a core", metadata.len()))
    } else {
        check_bytes(&std::fs::read(path).map_err(unreadable)?).map_err(str::to_owned)
    }
}

fn check_bytes(file: &[u8]) -> Result<(), &'static str> {
    if file.is_empty() {
        Err("it is empty")
    } else if file.starts_with(b"PK\x03\x04") {
        Err("it is an archive; unpack the core from it")
    } else if !cfg!(target_os = "linux") {
        Ok(())
    } else if file.starts_with(b"MZ") {
        Err("it is built for Windows")
    } else if !file.starts_with(b"\x7FELF") {
        Err("it is not a shared library")
    } else if file.starts_with(ELF_64) && length_needed(file).is_none_or(|it| it > file.len()) {
        Err("it is a shared library that is cut short")
    } else if THIS_PROCESSOR.is_some() && number(file, 0x12, 2) != THIS_PROCESSOR {
        Err("it is built for another kind of processor")
    } else {
        Ok(())
    }
}

/// Where the last of an ELF file's segments and tables ends. `None` if the file ends too soon to say.
fn length_needed(file: &[u8]) -> Option<usize> {
    let field = |at, bytes| usize::try_from(number(file, at, bytes)?).ok();
    let (segments_at, segment_bytes, segments) =
        (field(0x20, 8)?, field(0x36, 2)?, field(0x38, 2)?);
    let (sections_at, section_bytes, sections) =
        (field(0x28, 8)?, field(0x3A, 2)?, field(0x3C, 2)?);
    (0..segments).try_fold(sections_at.checked_add(section_bytes * sections)?, |end, index| {
        let entry = segments_at.checked_add(index * segment_bytes)?;
        let (offset, size) = (field(entry.checked_add(8)?, 8)?, field(entry + 0x20, 8)?);
        Some(end.max(offset.checked_add(size)?))
    })
}

fn number(file: &[u8], at: usize, bytes: usize) -> Option<u64> {
    let digits = file.get(at..)?.get(..bytes)?;
    Some(digits.iter().rev().fold(0, |number, &digit| number << 8 | u64::from(digit)))
}
