//! From a draw list to pixels.

mod band;
mod blit;
mod kernels;
mod light;
#[cfg(test)]
mod naive;
mod steps;
#[cfg(test)]
mod tests;
mod tiles;
mod water;

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use fearless_simd::{Level, dispatch};
use rayon_core::{ThreadPool, ThreadPoolBuilder};

use crate::{Atlas, Colour, DrawList, Image};
use band::{BAND_ROWS, Band};
use steps::Job;

/// Paints draw lists with the widest SIMD instructions that the processor has.
#[derive(Debug)]
pub struct Painter {
    level: Level,
    band_rows: usize,
    /// For each thread, one row as wide as the screen, for the light map.
    scratch: Vec<Vec<Colour>>,
    /// The threads that paint beside the calling one.
    helpers: Option<ThreadPool>,
}

impl Default for Painter {
    fn default() -> Self {
        Self::with_threads(NonZeroUsize::MIN)
    }
}

impl Painter {
    /// A painter that shares its rows among `threads`, or works alone if they cannot be started.
    /// The pixels are the same either way.
    pub fn with_threads(threads: NonZeroUsize) -> Self {
        let start = |count| ThreadPoolBuilder::new().num_threads(count).build().ok();
        let helpers = Some(threads.get() - 1).filter(|&count| count > 0).and_then(start);
        let scratch = vec![Vec::new(); threads.get()];
        Self { level: Level::new(), band_rows: BAND_ROWS, scratch, helpers }
    }

    /// Makes `image` the picture of `list`, resizing it if need be. `atlas` must be the one that
    /// the list's regions came from.
    pub fn paint(&mut self, list: &DrawList, atlas: &Atlas, image: &mut Image) {
        let screen = list.screen();
        if image.rect() != screen {
            image.reset(screen.width, screen.height, list.clear);
        }
        self.paint_bands(Job::new(list, atlas, Some(list.clear)), image);
    }

    /// Like [`Self::paint`], with what `image` holds in place of the list's background.
    pub fn paint_over(&mut self, list: &DrawList, atlas: &Atlas, image: &mut Image) {
        self.paint_bands(Job::new(list, atlas, None), image);
    }

    fn paint_bands(&mut self, job: Job, image: &mut Image) {
        let (level, bands) = (self.level, Mutex::new(Band::split(image, self.band_rows)));
        let next_band = || bands.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = &|scratch: &mut Vec<Colour>| {
            while let Some(mut band) = next_band() {
                scratch.resize(band.area.width as usize, Colour::CLEAR);
                dispatch!(level, simd => steps::paint(simd, &mut band, scratch, job));
            }
        };
        let (own, others) = self.scratch.split_at_mut(1);
        let Some(helpers) = &self.helpers else { return work(&mut own[0]) };
        helpers.in_place_scope(|scope| {
            others.iter_mut().for_each(|scratch| scope.spawn(move |_| work(scratch)));
            work(&mut own[0]);
        });
    }
}
