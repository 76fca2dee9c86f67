//! The last frame that a core drew, and the hero's picture in it.
//!
//! A core lends its frame only for the length of a callback, before anyone has said where the hero
//! is. So the bytes are copied as they are, and only the picture's pixels are ever converted.

use std::ffi::c_int;

use framelab_console::{Framing, SCREEN_SIZE, Screen};
use framelab_guest::{OPAQUE, PICTURE_SIZE, Picture};

const WIDTH: usize = SCREEN_SIZE.0 as usize;
/// The height of a frame: the top screen, and the bottom one under it.
const HEIGHT: usize = 2 * SCREEN_SIZE.1 as usize;

/// How a core packs a pixel. Each has red in the high bits, unlike the DS.
#[derive(Clone, Copy, Default)]
pub(crate) enum PixelFormat {
    /// What a core that names no format draws.
    #[default]
    Xrgb1555,
    Xrgb8888,
    Rgb565,
}

impl PixelFormat {
    pub(crate) fn from_code(code: c_int) -> Option<Self> {
        [Self::Xrgb1555, Self::Xrgb8888, Self::Rgb565].get(usize::try_from(code).ok()?).copied()
    }

    fn bytes(self) -> usize {
        match self {
            Self::Xrgb1555 | Self::Rgb565 => 2,
            Self::Xrgb8888 => 4,
        }
    }

    /// The DS's colour for the pixel that `bytes` starts with.
    fn colour(self, bytes: &[u8]) -> u16 {
        let short = || u32::from(u16::from_ne_bytes([bytes[0], bytes[1]]));
        let long = || u32::from_ne_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]);
        // Where the top five bits of red, green and blue are.
        let (pixel, shifts) = match self {
            Self::Xrgb1555 => (short(), [10, 5, 0]),
            Self::Rgb565 => (short(), [11, 6, 0]),
            Self::Xrgb8888 => (long(), [19, 11, 3]),
        };
        let [red, green, blue] = shifts.map(|shift| (pixel >> shift & 0x1F) as u16);
        blue << 10 | green << 5 | red
    }
}

/// How a frame lies in memory.
#[derive(Clone, Copy, Default)]
pub(crate) struct Layout {
    pub(crate) format: PixelFormat,
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// The bytes from the start of one row to the start of the next.
    pub(crate) pitch: usize,
}

impl Layout {
    /// The length of a row without its padding, if the frame is the DS's two screens.
    fn row_bytes(self) -> Result<usize, String> {
        let Self { format, width, height, pitch } = self;
        if (width, height) != (WIDTH, HEIGHT) {
            Err(format!(
                "draws frames of {width} x {height} pixels, and framelab needs {WIDTH} x {HEIGHT}: \
                 one screen above the other, unscaled"
            ))
        } else if pitch < WIDTH * format.bytes() {
            Err(format!("draws rows of {pitch} bytes, too few for {WIDTH} pixels"))
        } else {
            Ok(WIDTH * format.bytes())
        }
    }
}

/// A copy of the last frame, with both screens.
#[derive(Default)]
pub(crate) struct Screens {
    format: PixelFormat,
    /// Rows without padding. Empty until the first frame.
    pixels: Vec<u8>,
    /// What was wrong with the last frame.
    fault: Option<String>,
}

impl Screens {
    /// Copies a frame.
    ///
    /// # Safety
    ///
    /// `frame` points to pixels that lie as `layout` says.
    pub(crate) unsafe fn keep(&mut self, frame: *const u8, layout: Layout) {
        self.pixels.clear();
        self.format = layout.format;
        self.fault = layout.row_bytes().err();
        let Ok(row_bytes) = layout.row_bytes() else { return };
        for row in 0..layout.height {
            // SAFETY: the caller's promise. The padding is not read: the last row may have none.
            self.pixels.extend_from_slice(unsafe {
                std::slice::from_raw_parts(frame.add(row * layout.pitch), row_bytes)
            });
        }
    }

    /// Replaces `picture` with the hero. An error's text is meant to follow the core's name.
    pub(crate) fn cut(&self, framing: &Framing, picture: &mut Picture) -> Result<(), String> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        picture.fill(0);
        if self.pixels.is_empty() {
            return Ok(());
        }
        let (top, bottom) = self.pixels.split_at(self.pixels.len() / 2);
        let screen = if framing.screen == Screen::Top { top } else { bottom };
        let (left, top) = framing.corner();
        let lines = (top..).zip(picture.as_chunks_mut::<PICTURE_SIZE>().0);
        for (y, line) in lines.filter(|(y, _)| (0..SCREEN_SIZE.1).contains(y)) {
            for (x, pixel) in (left..).zip(line).filter(|(x, _)| (0..SCREEN_SIZE.0).contains(x)) {
                let at = (y as usize * WIDTH + x as usize) * self.format.bytes();
                let colour = self.format.colour(&screen[at..]) | OPAQUE;
                if colour != framing.backdrop | OPAQUE {
                    *pixel = colour;
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn red_moves_to_the_low_bits_and_finer_bits_are_dropped() {
        let orange = 1 << 10 | 16 << 5 | 31;
        assert_eq!(PixelFormat::Xrgb1555.colour(&0xFE01_u16.to_ne_bytes()), orange);
        assert_eq!(PixelFormat::Rgb565.colour(&0xFC21_u16.to_ne_bytes()), orange);
        assert_eq!(PixelFormat::Xrgb8888.colour(&0xFFFB_870F_u32.to_ne_bytes()), orange);
    }

    #[test]
    fn rows_that_would_overlap_are_not_read() {
        let layout = Layout { width: WIDTH, height: HEIGHT, pitch: WIDTH, ..Layout::default() };
        assert_eq!(
            layout.row_bytes().unwrap_err(),
            "draws rows of 256 bytes, too few for 256 pixels"
        );
    }
}
