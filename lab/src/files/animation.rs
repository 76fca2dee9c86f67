//! A stretch of a run, as a GIF.

use std::ops::Range;
use std::path::Path;

use color_quant::NeuQuant;
use framelab_render_soft::Image;
use framelab_sim::Nanos;
use framelab_study::Error;

use super::PendingFile;
use super::picture::create_picture;

/// A limit, since all pictures are held in memory until the palette is known.
pub(crate) const LONGEST_ANIMATION: Nanos = Nanos(10 * Nanos::SECOND.0);
/// The unit of a GIF's delays.
const TICK: Nanos = Nanos::from_millis(10);
const TICKS_A_PICTURE: u16 = 5;
/// The transparent index, for a pixel that has not changed. It keeps the file small.
const UNCHANGED: u8 = 255;
const PALETTE_SAMPLES: usize = 200_000;

pub(crate) struct Animation {
    file: PendingFile,
    /// The times that are still to be shown.
    times: Range<Nanos>,
    size: [u16; 2],
    /// Each picture in RGB565, with how many periods it stays on screen, so that a stutter shows.
    pictures: Vec<(Vec<u16>, u16)>,
}

impl Animation {
    pub(crate) fn begin(path: &Path, times: Range<Nanos>) -> Result<Self, Error> {
        Ok(Self { file: create_picture(path, b"GIF8")?, times, size: [1, 1], pictures: Vec::new() })
    }

    /// Takes the picture that is on screen until `now`, if one is due by then.
    pub(crate) fn add<'a>(&mut self, now: Nanos, picture: impl FnOnce() -> &'a Image) {
        let period = TICK.0 * u64::from(TICKS_A_PICTURE);
        let periods = now.min(self.times.end).saturating_sub(self.times.start).0.div_ceil(period);
        if periods > 0 {
            self.times.start += Nanos(periods * period);
            let picture = picture();
            let pixels = picture.pixels().iter().map(|pixel| {
                let [red, green, blue, _] = pixel.channels().map(u16::from);
                (red >> 3) << 11 | (green >> 2) << 5 | blue >> 3
            });
            self.size = [picture.width() as u16, picture.height() as u16];
            self.pictures.push((pixels.collect(), periods as u16));
        }
    }

    pub(crate) fn finish(mut self) -> Result<(), Error> {
        if self.pictures.is_empty() {
            return Ok(());
        }
        let path = self.file.path().to_owned();
        self.encode().map_err(|error| Error::writing(&path, error))?;
        self.file.finish_with(&[])
    }

    fn encode(&mut self) -> Result<(), gif::EncodingError> {
        let [width, height] = self.size;
        let all = self.pictures.iter().flat_map(|(pixels, _)| pixels);
        // Odd, so that the samples do not line up in columns.
        let stride = (self.pictures.len() * self.pictures[0].0.len() / PALETTE_SAMPLES) | 1;
        let samples: Vec<u8> = all.step_by(stride).flat_map(|&pixel| widen(pixel)).collect();
        let palette = NeuQuant::new(1, UNCHANGED.into(), &samples);
        let nearest: Vec<u8> =
            (0..=u16::MAX).map(|pixel| palette.index_of(&widen(pixel)) as u8).collect();

        let mut encoder =
            gif::Encoder::new(&mut self.file, width, height, &palette.color_map_rgb())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let mut shown = vec![UNCHANGED; self.pictures[0].0.len()];
        for (pixels, periods) in &self.pictures {
            let changes = pixels.iter().zip(&mut shown).map(|(&pixel, shown)| {
                let index = nearest[usize::from(pixel)];
                if std::mem::replace(shown, index) == index { UNCHANGED } else { index }
            });
            let changes: Vec<u8> = changes.collect();
            let mut frame =
                gif::Frame::from_indexed_pixels(width, height, changes, Some(UNCHANGED));
            (frame.delay, frame.dispose) = (periods * TICKS_A_PICTURE, gif::DisposalMethod::Keep);
            encoder.write_frame(&frame)?;
        }
        encoder.into_inner().map(drop)
    }
}

fn widen(pixel: u16) -> [u8; 4] {
    let [red, green, blue] = [pixel >> 11, pixel >> 5 & 63, pixel & 31].map(|it| it as u8);
    [red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2, u8::MAX]
}
