//! The two screens, with the guest on the top one.

use std::ffi::c_uint;

use framelab_guest::{BACKDROP, PICTURE_PIVOT, PICTURE_SIZE, Picture, SCREEN_FEET};

use crate::Quirk;
use crate::host::Host;

/// The 15-bit colour of the whole bottom screen.
pub const BOTTOM_COLOUR: u16 = 0x1234;

const WIDTH: usize = 256;
const SCREEN_ROWS: usize = 192;
/// Longer than a row in any format.
const PITCH: usize = 4 * WIDTH + 24;
const CLEAR: Picture = [0; _];

pub(crate) struct Video {
    quirk: Option<Quirk>,
    frame: Vec<u8>,
    last_shown: Option<Picture>,
}

impl Video {
    /// `None` if the host declines the pixel format.
    pub(crate) fn new(host: Host, quirk: Option<Quirk>) -> Option<Self> {
        match quirk {
            Some(Quirk::Xrgb1555) => {}
            Some(Quirk::Rgb565) => host.set_pixel_format(2)?,
            _ => host.set_pixel_format(1)?,
        }
        let mut video = Self { quirk, frame: vec![0; 2 * SCREEN_ROWS * PITCH], last_shown: None };
        for y in 0..2 * SCREEN_ROWS {
            let colour = if y < SCREEN_ROWS { BACKDROP } else { BOTTOM_COLOUR };
            (0..WIDTH).for_each(|x| video.put(x, y, colour));
        }
        Some(video)
    }

    pub(crate) fn show(&mut self, host: Host, hero: &Picture) {
        let Some(show) = host.show else { return };
        let screens = if self.quirk == Some(Quirk::OneScreen) { 1 } else { 2 };
        let is_repeat = self.last_shown.replace(*hero).as_ref() == Some(hero);
        self.paint(hero);
        let frame = if is_repeat { std::ptr::null() } else { self.frame.as_ptr() };
        // SAFETY: the frame is null, or has at least those rows at that pitch.
        unsafe { show(frame, WIDTH as c_uint, (screens * SCREEN_ROWS) as c_uint, PITCH) };
        // A host that kept the pointer, and not the pixels, loses the hero.
        self.paint(&CLEAR);
    }

    fn paint(&mut self, hero: &Picture) {
        let left = (SCREEN_FEET.0 - PICTURE_PIVOT.0) as usize;
        let top = (SCREEN_FEET.1 - PICTURE_PIVOT.1) as usize;
        for (index, &pixel) in hero.iter().enumerate() {
            let colour = if pixel == 0 { BACKDROP } else { pixel };
            self.put(left + index % PICTURE_SIZE, top + index / PICTURE_SIZE, colour);
        }
    }

    /// The bits that a DS lacks are ones, so that a host must drop them to find the backdrop.
    fn put(&mut self, x: usize, y: usize, colour: u16) {
        let [red, green, blue] = [0, 5, 10].map(|shift| colour >> shift & 0x1F);
        let bytes: &[u8] = match self.quirk {
            Some(Quirk::Xrgb1555) => &(red << 10 | green << 5 | blue).to_ne_bytes(),
            Some(Quirk::Rgb565) => &(red << 11 | green << 6 | 1 << 5 | blue).to_ne_bytes(),
            _ => &u32::from_be_bytes([0x1F, red, green, blue].map(|it| (it << 3 | 7) as u8))
                .to_ne_bytes(),
        };
        self.frame[y * PITCH + x * bytes.len()..][..bytes.len()].copy_from_slice(bytes);
    }
}
