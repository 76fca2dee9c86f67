//! PNG encoding.

use framelab_render_soft::Image;

/// The bytes of a PNG file of `image`, which must not be empty.
pub fn encode_png(image: &Image) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width() as u32, image.height() as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&image.to_rgba8()))
        .expect("an image that is not empty can be encoded into memory");
    bytes
}
