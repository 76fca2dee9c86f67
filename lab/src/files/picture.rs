//! Creating the files of pictures.

use std::path::Path;

use framelab_study::Error;

use super::{PendingFile, has_extension};

pub(crate) fn create_png(path: &Path) -> Result<PendingFile, Error> {
    create_picture(path, b"\x89PNG")
}

pub(crate) fn create_svg(path: &Path) -> Result<PendingFile, Error> {
    create_picture(path, b"<svg")
}

/// Starts a picture's file. It may replace an older one with that `signature`, and nothing else.
pub(super) fn create_picture(path: &Path, signature: &[u8; 4]) -> Result<PendingFile, Error> {
    if has_extension(path, &["ron", "json", "csv", "lua"]) {
        return Err(Error::writing(path, "that name is for something other than a picture"));
    }
    PendingFile::replacing_only(path, signature, "a picture")
}
