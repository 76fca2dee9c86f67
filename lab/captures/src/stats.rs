//! The summary of a capture, which is `stats --json`. Its keys are a run's, as far as it can tell.

use framelab_scenarios::Choice;
use framelab_sim::{Clock, Nanos};
use framelab_study::statistics::{Distribution, SLOW, SortedTimes, VERY_SLOW, ratio};
use framelab_study::{Answer, FORMAT_VERSION, Misses, SLOWEST_OPENED};
use serde::Serialize;

use crate::beat::{self, Beat};
use crate::{Capture, cap};

#[derive(Clone, Debug, Serialize)]
pub struct Stats {
    format_version: u32,
    pub answer: Answer,
    pub file: String,
    pub source: &'static str,
    pub process: Option<String>,
    pub clock: &'static str,
    pub frames: u64,
    pub start_s: f64,
    pub seconds: f64,
    pub fps: f64,
    pub frame_ms: Distribution,
    pub low_1pct_fps: f64,
    pub over_20ms: u64,
    pub over_33ms: u64,
    pub sampled: bool,
    pub capped_hz: Option<f64>,
    /// Under a cap: the refreshes that were missed, and the frames that missed them.
    pub missed_refreshes: Option<u64>,
    pub late_frames: Option<u64>,
    pub stutter: Option<Beat>,
    #[serde(flatten)]
    pub work: Option<Work>,
    pub slowest_frames: Vec<SlowFrame>,
    pub warnings: Vec<String>,
}

/// The counts that only framelab's own files have.
#[derive(Clone, Debug, Serialize)]
pub struct Work {
    pub fixed_steps: u64,
    pub guest_steps: u64,
    pub crossings_per_frame: f64,
    empty_crossings_per_frame: f64,
    pub garbage_kb_per_frame: f64,
    pub collections_per_min: f64,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct SlowFrame {
    /// Counted from 0, among those that are kept.
    pub frame: u64,
    pub start_s: f64,
    pub frame_ms: f64,
}

impl Stats {
    pub fn of(capture: &Capture) -> Self {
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
        let misses = capped_hz.filter(|_| !capture.is_sampled).map(|hertz| {
            Misses::of_frames(
                capture.times.iter().map(|&time| cap::missed_refreshes(time, hertz)),
                seconds,
            )
        });
        let stats = Self {
            format_version: FORMAT_VERSION,
            answer: Answer::default(),
            missed_refreshes: misses.map(|it| it.refreshes as u64),
            late_frames: misses.map(|it| it.late_frames as u64),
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
        };
        Self { answer: crate::answer::of(&stats), ..stats }
    }

    pub(crate) fn misses(&self) -> Option<Misses> {
        let [refreshes, late_frames] =
            [self.missed_refreshes?, self.late_frames?].map(|it| it as f64);
        Some(Misses { refreshes, late_frames, minutes: self.seconds / 60.0 })
    }

    /// "measured" or "modelled".
    pub fn origin(&self) -> &'static str {
        framelab_study::words::origin(self.clock)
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
