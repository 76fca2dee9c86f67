//! Pictures' files.

use std::io::Read;
use std::path::Path;

use framelab_render_soft::Image;

use super::PendingFile;
use crate::error::Error;

pub(crate) fn create_png(path: &Path) -> Result<PendingFile, Error> {
    create_picture(path, b"\x89PNG")
}

pub(crate) fn create_svg(path: &Path) -> Result<PendingFile, Error> {
    create_picture(path, b"<svg")
}

/// Starts a picture's file. It may replace an older one with that `signature`, and nothing else.
pub(super) fn create_picture(path: &Path, signature: &[u8; 4]) -> Result<PendingFile, Error> {
    let mut start = Vec::new();
    if path.is_file() {
        let read = std::fs::File::open(path).and_then(|file| file.take(4).read_to_end(&mut start));
        read.map_err(|error| Error::writing(path, error))?;
    }
    let is_named_as_data =
        path.extension().is_some_and(|it| it == "ron" || it == "json" || it == "csv");
    if is_named_as_data || !signature.starts_with(&start) {
        return Err(Error::writing(path, "that file is for something other than a picture"));
    }
    PendingFile::create(path)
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
