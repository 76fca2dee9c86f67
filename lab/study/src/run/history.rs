//! What a report shows of a run's frames. It stays small however long the run is.

use framelab_render_soft::Image;
use framelab_sim::Nanos;
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::{Frame, FrameRow, Run, Slice};
use crate::statistics::shown_time;
use crate::words::labelled;

/// Beyond this many bars, each pair of neighbours is joined into one.
const MOST_BARS: usize = 1 << 15;
pub const SLOWEST_OPENED: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Collected {
    Nothing,
    Managed,
    Host,
}

/// One frame, or the worst of several, so that thinning never hides a spike.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Bar {
    pub start_s: f32,
    pub longest_ms: f32,
    pub longest_frame: u64,
    /// An index into [`FrameHistory::causes`].
    pub cause: usize,
    pub collector: Collected,
    pub young_mb: f32,
    pub lua_mb: f32,
}

impl Bar {
    fn joined(self, later: Self) -> Self {
        Self {
            start_s: self.start_s,
            collector: self.collector.max(later.collector),
            young_mb: self.young_mb.max(later.young_mb),
            lua_mb: self.lua_mb.max(later.lua_mb),
            ..if later.longest_ms > self.longest_ms { later } else { self }
        }
    }
}

/// One slow frame in full, for a report to open.
#[derive(Serialize, Deserialize)]
pub struct FrameDetail {
    pub row: FrameRow,
    pub slices: Vec<Slice>,
    /// The crossings of each hook point, the most first.
    pub crossings: Vec<(String, u64)>,
    #[serde(with = "picture_as_text")]
    pub picture: Image,
}

#[derive(Default, Serialize, Deserialize)]
pub struct FrameHistory {
    bars: Vec<Bar>,
    causes: IndexSet<String>,
    halvings: u32,
    /// Slowest first.
    slowest: Vec<FrameDetail>,
    /// Each hook point's total crossings, up to the frame before.
    crossings: Vec<u64>,
}

impl FrameHistory {
    /// The history of a capture, which has only each frame's start and length.
    pub fn of_times(frames: impl Iterator<Item = (Nanos, Nanos)>) -> Self {
        let mut history = Self::default();
        for (longest_frame, (start, time)) in (0..).zip(frames) {
            let (start_s, longest_ms) = (start.seconds() as f32, time.millis() as f32);
            let (cause, collector) = (history.cause_index(""), Collected::Nothing);
            history.add_bar(Bar {
                start_s,
                longest_ms,
                longest_frame,
                cause,
                collector,
                young_mb: 0.0,
                lua_mb: 0.0,
            });
        }
        history
    }

    /// Adds the frame that `run` has just played.
    pub fn add(&mut self, run: &mut Run, frame: &Frame) {
        let record = frame.record;
        let collector = match (record.collections, record.host_collections) {
            (_, 1..) => Collected::Host,
            (1.., _) => Collected::Managed,
            _ => Collected::Nothing,
        };
        let cause = self.cause_index(run.cause_of_last_frame());
        self.add_bar(Bar {
            start_s: record.start.seconds() as f32,
            longest_ms: shown_time(&record, run.scenario().pace).millis() as f32,
            longest_frame: record.index,
            cause,
            collector,
            young_mb: (run.ledger().young_garbage().kb() / 1e3) as f32,
            lua_mb: (record.script_heap.kb() / 1e3) as f32,
        });
        self.keep_if_slow(run, frame, record.work);
        self.crossings.clear();
        self.crossings.extend(run.ledger().hooks().map(|hook| hook.crossings));
    }

    fn cause_index(&mut self, cause: &str) -> usize {
        let known = self.causes.get_index_of(cause);
        known.unwrap_or_else(|| self.causes.insert_full(cause.to_owned()).0)
    }

    fn add_bar(&mut self, bar: Bar) {
        let starts_a_bar = bar.longest_frame.is_multiple_of(self.frames_in_each_bar());
        if starts_a_bar && self.bars.len() == MOST_BARS {
            self.bars = self.bars.as_chunks().0.iter().map(|&[a, b]| Bar::joined(a, b)).collect();
            self.halvings += 1;
        }
        match self.bars.last_mut().filter(|_| !starts_a_bar) {
            Some(last) => *last = last.joined(bar),
            None => self.bars.push(bar),
        }
    }

    fn keep_if_slow(&mut self, run: &mut Run, frame: &Frame, work: Nanos) {
        let rank = self.slowest.partition_point(|kept| kept.row.work_ms >= work.millis());
        if rank >= SLOWEST_OPENED {
            return;
        }
        let before = self.crossings.iter().copied().chain(std::iter::repeat(0));
        let hooks =
            run.ledger().hooks().zip(before).map(|(hook, before)| {
                (labelled(hook.name, hook.is_declared), hook.crossings - before)
            });
        let mut crossings: Vec<_> = hooks.filter(|&(_, count)| count > 0).collect();
        crossings.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let (slices, picture) = (Slice::of_last_frame(run.ledger()), run.picture().clone());
        self.slowest.insert(
            rank,
            FrameDetail { row: frame.row(run.scenario()), slices, crossings, picture },
        );
        self.slowest.truncate(SLOWEST_OPENED);
    }

    pub fn bars(&self) -> &[Bar] {
        &self.bars
    }

    pub fn causes(&self) -> &IndexSet<String> {
        &self.causes
    }

    pub fn frames_in_each_bar(&self) -> u64 {
        1 << self.halvings
    }

    pub fn slowest(&self) -> &[FrameDetail] {
        &self.slowest
    }
}

/// A picture in JSON: its width, its height and the base64 of its pixels.
mod picture_as_text {
    use base64::prelude::{BASE64_STANDARD, Engine};
    use serde::de::Error;
    use serde::{Deserializer, Serializer};

    use super::*;

    pub(super) fn serialize<S: Serializer>(picture: &Image, to: S) -> Result<S::Ok, S::Error> {
        let pixels = BASE64_STANDARD.encode(bytemuck::cast_slice(picture.pixels()));
        (picture.width(), picture.height(), pixels).serialize(to)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Image, D::Error> {
        let (width, height, pixels): (i32, i32, String) = Deserialize::deserialize(from)?;
        let mut picture = Image::new(width, height);
        let bytes = bytemuck::cast_slice_mut(picture.pixels_mut());
        BASE64_STANDARD.decode_slice(pixels, bytes).map_err(D::Error::custom)?;
        Ok(picture)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_every_spike_in_its_place() {
        let time = |frame| Nanos::from_millis(if frame % 1_001 == 7 { 40 } else { 1 });
        let history = FrameHistory::of_times((0..500_000).map(|frame| (Nanos::ZERO, time(frame))));
        let spikes = (0..).zip(history.bars()).filter(|(_, bar)| bar.longest_ms == 40.0);
        let spikes: Vec<_> = spikes.map(|(place, bar)| (place, bar.longest_frame)).collect();
        assert_eq!(
            spikes,
            Vec::from_iter((7..500_000).step_by(1_001).map(|frame| (frame / 16, frame)))
        );
        assert_eq!((history.bars().len(), history.frames_in_each_bar()), (31_250, 16));
    }
}
