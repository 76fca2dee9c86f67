//! Pictures' files.

use std::path::Path;

use framelab_render_soft::Image;

use super::{PendingFile, has_extension};
use crate::error::Error;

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

pub(crate) fn encode_png(image: &Image) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width() as u32, image.height() as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&image.to_rgba8()))
        .expect("an image that is not empty can be encoded into memory");
    bytes
}
