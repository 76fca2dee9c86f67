//! What a report shows of a run's frames. It stays small however long the run is.

use framelab_render_soft::Image;
use framelab_sim::Nanos;

use super::Slice;
use super::{Frame, Run};
use crate::statistics::shown_time;
use crate::words::labelled;

/// Beyond this, each two bars become one.
const MOST_BARS: usize = 1 << 15;
pub(crate) const SLOWEST_OPENED: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Collected {
    Nothing,
    Managed,
    Host,
}

/// One frame, or the worst of several, so that thinning never hides a spike.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bar {
    pub(crate) start_s: f32,
    pub(crate) longest_ms: f32,
    pub(crate) longest_frame: u64,
    pub(crate) cause: &'static str,
    pub(crate) collector: Collected,
    pub(crate) young_mb: f32,
    pub(crate) lua_mb: f32,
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

/// All that there is to say of one frame.
pub(crate) struct KeptFrame {
    pub(crate) frame: Frame,
    pub(crate) slices: Vec<Slice>,
    /// Most first.
    pub(crate) crossings: Vec<(String, u64)>,
    pub(crate) picture: Image,
}

#[derive(Default)]
pub(crate) struct Chronicle {
    bars: Vec<Bar>,
    halvings: u32,
    /// Slowest first.
    slowest: Vec<KeptFrame>,
    /// Each hook point's, up to the frame before.
    crossings: Vec<u64>,
}

impl Chronicle {
    /// Of frames of which only the start and the time are known.
    pub(crate) fn of_times(frames: impl Iterator<Item = (Nanos, Nanos)>) -> Self {
        let mut chronicle = Self::default();
        for (longest_frame, (start, time)) in (0..).zip(frames) {
            let (start_s, longest_ms) = (start.seconds() as f32, time.millis() as f32);
            let (cause, collector) = ("", Collected::Nothing);
            chronicle.add_bar(Bar {
                start_s,
                longest_ms,
                longest_frame,
                cause,
                collector,
                young_mb: 0.0,
                lua_mb: 0.0,
            });
        }
        chronicle
    }

    /// Adds the frame that `run` has just played.
    pub(crate) fn add(&mut self, run: &mut Run, frame: &Frame) {
        let record = frame.record;
        let collector = match (record.collections, record.host_collections) {
            (_, 1..) => Collected::Host,
            (1.., _) => Collected::Managed,
            _ => Collected::Nothing,
        };
        self.add_bar(Bar {
            start_s: record.start.seconds() as f32,
            longest_ms: shown_time(record.work, run.scenario().pace).millis() as f32,
            longest_frame: record.index,
            cause: frame.cause,
            collector,
            young_mb: (run.ledger().young_garbage().kb() / 1e3) as f32,
            lua_mb: (record.script_heap.kb() / 1e3) as f32,
        });
        self.keep_if_slow(run, frame, record.work);
        self.crossings.clear();
        self.crossings.extend(run.ledger().hooks().map(|hook| hook.crossings));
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
        let rank = self.slowest.partition_point(|kept| kept.frame.record.work >= work);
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
        self.slowest.insert(rank, KeptFrame { frame: *frame, slices, crossings, picture });
        self.slowest.truncate(SLOWEST_OPENED);
    }

    pub(crate) fn bars(&self) -> &[Bar] {
        &self.bars
    }

    pub(crate) fn frames_in_each_bar(&self) -> u64 {
        1 << self.halvings
    }

    pub(crate) fn slowest(&self) -> &[KeptFrame] {
        &self.slowest
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_every_spike_in_its_place() {
        let time = |frame| Nanos::from_millis(if frame % 1_001 == 7 { 40 } else { 1 });
        let chronicle = Chronicle::of_times((0..500_000).map(|frame| (Nanos::ZERO, time(frame))));
        let spikes = (0..).zip(chronicle.bars()).filter(|(_, bar)| bar.longest_ms == 40.0);
        let spikes: Vec<_> = spikes.map(|(place, bar)| (place, bar.longest_frame)).collect();
        assert_eq!(
            spikes,
            Vec::from_iter((7..500_000).step_by(1_001).map(|frame| (frame / 16, frame)))
        );
        assert_eq!((chronicle.bars().len(), chronicle.frames_in_each_bar()), (31_250, 16));
    }
}
