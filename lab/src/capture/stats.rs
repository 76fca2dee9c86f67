//! The summary of a capture, which is `stats --json`. Its keys are a run's, as far as it can tell.

use framelab_scenarios::Choice;
use framelab_sim::{Clock, Nanos};
use serde::Serialize;

use super::beat::{self, Beat};
use super::{Capture, cap};
use crate::run::{FORMAT_VERSION, SLOWEST_OPENED};
use crate::statistics::{Distribution, SLOW, SortedTimes, VERY_SLOW, ratio};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Stats {
    format_version: u32,
    pub(crate) file: String,
    pub(crate) source: &'static str,
    pub(crate) process: Option<String>,
    pub(crate) clock: &'static str,
    pub(crate) frames: u64,
    pub(crate) start_s: f64,
    pub(crate) seconds: f64,
    pub(crate) fps: f64,
    pub(crate) frame_ms: Distribution,
    pub(crate) low_1pct_fps: f64,
    pub(crate) over_20ms: u64,
    pub(crate) over_33ms: u64,
    pub(crate) sampled: bool,
    pub(crate) capped_hz: Option<f64>,
    pub(crate) stutter: Option<Beat>,
    #[serde(flatten)]
    pub(crate) work: Option<Work>,
    pub(crate) slowest_frames: Vec<SlowFrame>,
    pub(crate) warnings: Vec<String>,
}

/// What only framelab's own files can tell.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Work {
    pub(crate) fixed_steps: u64,
    pub(crate) guest_steps: u64,
    pub(crate) crossings_per_frame: f64,
    empty_crossings_per_frame: f64,
    pub(crate) garbage_kb_per_frame: f64,
    pub(crate) collections_per_min: f64,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct SlowFrame {
    /// Counted from 0, among those that are kept.
    pub(crate) frame: u64,
    pub(crate) start_s: f64,
    pub(crate) frame_ms: f64,
}

impl Stats {
    pub(crate) fn of(capture: &Capture) -> Self {
        let (frames, seconds) = (capture.times.len() as f64, capture.length().seconds());
        // Samples stand for frames like them, and for no more time than those take.
        let counted_time = if capture.is_sampled {
            capture.times.iter().copied().sum::<Nanos>().seconds()
        } else {
            seconds
        };
        let (capped_hz, stutter) =
            (cap::find(capture), (!capture.is_sampled).then(|| beat::find(capture)).flatten());
        let mut sorted = capture.times.clone();
        let sorted = SortedTimes::sort(&mut sorted);
        Self {
            format_version: FORMAT_VERSION,
            file: capture.name.clone(),
            source: capture.source,
            process: capture.process.clone(),
            clock: if capture.is_modelled { Clock::Model } else { Clock::Wall }.name(),
            frames: frames as u64,
            start_s: capture.start.seconds(),
            seconds,
            fps: ratio(frames, counted_time),
            frame_ms: sorted.distribution(),
            low_1pct_fps: sorted.low_1pct_fps(),
            over_20ms: sorted.count_over(SLOW),
            over_33ms: sorted.count_over(VERY_SLOW),
            sampled: capture.is_sampled,
            capped_hz,
            stutter,
            work: capture.counts.map(|[fixed, guest, crossings, empty, garbage, collections]| {
                Work {
                    fixed_steps: fixed as u64,
                    guest_steps: guest as u64,
                    crossings_per_frame: ratio(crossings, frames),
                    empty_crossings_per_frame: ratio(empty, frames),
                    garbage_kb_per_frame: ratio(garbage / 1e3, frames),
                    collections_per_min: ratio(collections, seconds / 60.0),
                }
            }),
            slowest_frames: slowest(capture),
            warnings: capture.warnings.clone(),
        }
    }

    /// Where its frame times come from.
    pub(crate) fn origin(&self) -> &'static str {
        crate::words::origin(self.clock)
    }
}

/// Slowest first.
fn slowest(capture: &Capture) -> Vec<SlowFrame> {
    let mut slowest: Vec<SlowFrame> = Vec::new();
    for ((frame, time), start) in (0..).zip(&capture.times).zip(capture.starts()) {
        let rank = slowest.partition_point(|slower| slower.frame_ms >= time.millis());
        if rank < SLOWEST_OPENED {
            slowest.insert(
                rank,
                SlowFrame { frame, start_s: start.seconds(), frame_ms: time.millis() },
            );
            slowest.truncate(SLOWEST_OPENED);
        }
    }
    slowest
}
