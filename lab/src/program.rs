//! This program, as a sweep records it.

use std::path::PathBuf;

/// As the user typed it. Reports are passed on, so a full path is cut to the file's name.
pub(crate) fn name() -> String {
    let typed = PathBuf::from(std::env::args_os().next().unwrap_or_default());
    let name = typed.file_name().filter(|_| typed.is_absolute()).unwrap_or(typed.as_os_str());
    name.to_string_lossy().into_owned()
}

/// A hash of the executable. Empty if the program cannot read itself.
pub(crate) fn hash() -> String {
    let bytes = std::env::current_exe().and_then(std::fs::read);
    bytes.map(|it| format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&it))).unwrap_or_default()
}
