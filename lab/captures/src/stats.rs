//! The summary of a capture, which is `stats --json`. Its keys are a run's, as far as it can tell.

use framelab_scenarios::Choice;
use framelab_sim::Clock;
use framelab_study::statistics::{Distribution, SLOW, SortedTimes, VERY_SLOW, ratio, rounded};
use framelab_study::{Answer, FORMAT_VERSION, Misses, SLOWEST_OPENED};
use serde::Serialize;

use crate::beat::{self, Beat};
use crate::clock::Cause;
use crate::hitch::{self, Hitch};
use crate::{Capture, Collector, cap, display, spikes};

/// Frames that keep up with a display take less than this many refreshes, however they jitter.
const SLOWER_THAN_A_REFRESH: f64 = 1.05;

#[derive(Clone, Debug, Serialize)]
pub struct Stats {
    format_version: u32,
    pub answer: Answer,
    pub file: String,
    pub source: &'static str,
    pub process: Option<String>,
    pub clock: &'static str,
    #[serde(skip)]
    has_real_runtime: bool,
    pub frames: u64,
    pub start_s: f64,
    pub seconds: f64,
    pub fps: f64,
    pub frame_ms: Distribution,
    pub low_1pct_fps: f64,
    pub over_20ms: u64,
    pub over_33ms: u64,
    pub sampled: bool,
    /// The part of `seconds` that rows are missing for.
    pub missing_s: f64,
    /// If so, its frame times are the display's.
    pub frame_generation: bool,
    /// Whether its presents come in bursts, with no display times to say what the player saw.
    pub bursts: bool,
    pub asks_for_vsync: bool,
    pub display_hz: Option<f64>,
    pub capped_hz: Option<f64>,
    /// Under a cap: the refreshes that were missed, and the frames that missed them.
    pub missed_refreshes: Option<u64>,
    pub late_frames: Option<u64>,
    pub stutter: Option<Beat>,
    pub hitch_count: u64,
    /// The longest few, longest first.
    pub hitches: Vec<Hitch>,
    #[serde(flatten)]
    pub work: Option<Work>,
    #[serde(flatten)]
    pub collector: Option<Collector>,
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
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct SlowFrame {
    /// Counted from 0, among those that are kept.
    pub frame: u64,
    pub start_s: f64,
    pub frame_ms: f64,
    /// The pause of its collections, if it is known to hold any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pause_ms: Option<f64>,
}

impl Stats {
    pub fn of(capture: &Capture) -> Self {
        let (frames, seconds) = (capture.times.len() as f64, capture.length().seconds());
        let (sampled, in_rows) = (capture.is_sampled(), capture.time_in_rows().seconds());
        // Rows stand for frames like them, and for no more time than those take.
        let counted_time =
            if capture.cause() == Some(Cause::FixedPace) { seconds } else { in_rows };
        let is_missing_rows = capture.cause() == Some(Cause::MissingRows);
        let display_hz = display::find(capture);
        let capped_hz = cap::find(capture, display_hz);
        let spikes = if sampled { Vec::new() } else { spikes::find(capture) };
        let stutter = beat::find(&spikes, seconds);
        let mut hitches = hitch::find(capture, &spikes, stutter.as_ref());
        let hitch_count = hitches.len() as u64;
        let collected_hitches = hitches.iter().filter(|it| it.pause_ms.is_some()).count() as u64;
        hitches.truncate(SLOWEST_OPENED);
        let mut sorted = capture.times.clone();
        let sorted = SortedTimes::sort(&mut sorted);
        let misses = capped_hz.filter(|_| !sampled).map(|hertz| {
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
            source: capture.tool.name(),
            process: capture.process.clone(),
            clock: if capture.is_modelled { Clock::Model } else { Clock::Wall }.name(),
            has_real_runtime: capture.has_real_runtime,
            frames: frames as u64,
            start_s: capture.start.seconds(),
            seconds,
            fps: ratio(frames, counted_time),
            frame_ms: sorted.distribution(),
            low_1pct_fps: sorted.low_1pct_fps(),
            over_20ms: sorted.count_over(SLOW),
            over_33ms: sorted.count_over(VERY_SLOW),
            sampled,
            missing_s: if is_missing_rows { rounded((seconds - in_rows).max(0.0)) } else { 0.0 },
            frame_generation: capture.has_frame_generation,
            bursts: capture.has_bursts,
            asks_for_vsync: capture.sync_interval.is_some(),
            display_hz,
            hitch_count,
            hitches,
            capped_hz,
            stutter,
            work: capture.counts.map(|[fixed, guest, crossings, empty]| Work {
                fixed_steps: fixed as u64,
                guest_steps: guest as u64,
                crossings_per_frame: ratio(crossings, frames),
                empty_crossings_per_frame: ratio(empty, frames),
            }),
            collector: Collector::of(capture, capped_hz, collected_hitches),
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

    /// The display's rate, if the game's usual frame is too slow for it.
    pub fn unreached_hz(&self) -> Option<f64> {
        self.display_hz.filter(|hertz| self.frame_ms.p50 * hertz > 1e3 * SLOWER_THAN_A_REFRESH)
    }

    /// "measured" or "modelled".
    pub fn origin(&self) -> &'static str {
        framelab_study::words::origin(self.clock == Clock::Wall.name(), self.has_real_runtime)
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
                SlowFrame {
                    frame,
                    start_s: start.seconds(),
                    frame_ms: time.millis(),
                    pause_ms: capture.pause_ms(frame),
                },
            );
            slowest.truncate(SLOWEST_OPENED);
        }
    }
    slowest
}
