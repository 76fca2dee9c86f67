//! Opening and closing each frame's record.

use super::hooks::HookCounts;
use super::tape::Mark;
use super::{Bill, Ledger};
use crate::{Bytes, FrameTime, Nanos, Phase};

/// What one frame cost. Times are on the run's clock, except `pause`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameRecord {
    /// Its number, from 0.
    pub index: u64,
    /// When it started.
    pub start: Nanos,
    /// The time that it simulated.
    pub dt: Nanos,
    /// How long its work took.
    pub work: Nanos,
    /// Its modelled time before jitter, on either clock, plus `measured`.
    pub before_jitter: Nanos,
    /// What real .NET has measured in it: tolls, mods in C#, compiling and pauses.
    pub measured: Nanos,
    /// The part of `before_jitter` that mods stated themselves, with [`Ledger::spend`].
    pub spent: Nanos,
    /// Its work by phase, in the order of [`Phase::ALL`].
    pub phases: [Nanos; Phase::ALL.len()],
    /// The time from its start to the next frame's start.
    pub interval: Nanos,
    /// The time from its start until its picture is on the display.
    pub shown_after: Nanos,
    /// Under vsync, the most work that would have missed no refresh.
    pub deadline: Option<Nanos>,
    /// Under vsync, how many refreshes showed the old picture again.
    pub missed_refreshes: u64,
    /// The collectors' pauses. Those that are modelled are part of `work` on the model clock only.
    pub pause: Nanos,
    /// The part of `pause` that real .NET has measured.
    pub measured_pause: Nanos,
    /// Collections of the managed heap.
    pub collections: u32,
    /// Collections of the host's heap.
    pub host_collections: u32,
    /// Calls that took a detour.
    pub crossings: u64,
    /// Crossings that found no handler.
    pub empty_crossings: u64,
    /// Bytes allocated on the managed heap.
    pub garbage: Bytes,
    /// Bytes allocated on the host's heap.
    pub host_garbage: Bytes,
    /// Bytes allocated by scripts.
    pub script_garbage: Bytes,
    /// Bytes in the scripts' heaps as the frame ended.
    pub script_heap: Bytes,
    /// The modelled time of the scripts' collectors. It counts as their work, and not in `pause`.
    pub script_collecting: Nanos,
}

impl Ledger {
    /// The record of the last frame that has ended.
    pub fn last_frame(&self) -> &FrameRecord {
        &self.last_frame
    }

    /// How many frames have ended.
    pub fn frames(&self) -> u64 {
        self.frame.index
    }

    /// Forgets the work of setting up, so that the ledger holds only the work of frames.
    #[doc(hidden)]
    pub fn forget_set_up(&mut self) {
        self.tape_mark(Mark::ForgetSetUp);
        self.meters.clear();
        self.accounts.iter_mut().for_each(|account| account.bill = Bill::default());
        self.hooks.iter_mut().for_each(HookCounts::clear);
        self.heaps.clear();
        self.runtime().iter().for_each(|runtime| runtime.forget_set_up());
        self.lanes.clear();
        self.counters.calls_in_frame.clear();
        (self.priced, self.measured) = Default::default();
        self.frame = FrameRecord::default();
    }

    pub(crate) fn open_frame(&mut self, dt: Nanos) {
        self.tape_mark(Mark::OpenFrame { dt });
        self.cold.open_frame(dt);
        self.meters.open_frame();
        self.timeline.open_frame();
        self.lanes.open_frame();
    }

    pub(crate) fn close_frame(&mut self, time: &mut FrameTime) {
        let calls = self.counters.calls_in_frame.get();
        self.counters.calls_in_frame.clear();
        self.count(self.call_meter, calls);
        self.tape_mark(Mark::CloseFrame);
        self.end_frame(time);
    }

    pub(super) fn end_frame(&mut self, time: &mut FrameTime) {
        (self.frame.start, self.frame.dt) = (time.now(), time.dt());
        self.frame.measured = self.measured.nanos();
        self.frame.before_jitter = self.priced.nanos() + self.frame.measured;
        self.frame.work = self.end_phase();
        let paced = time.advance(self.frame.work);
        (self.frame.interval, self.frame.shown_after) = (paced.interval, paced.shown_after);
        self.frame.deadline = paced.deadline;
        self.frame.missed_refreshes = paced.missed_refreshes;
        self.lanes.close_frame(self.frame.interval.max(self.frame.work));

        // Work between two frames is charged to the second.
        let next = FrameRecord { index: self.frame.index + 1, ..FrameRecord::default() };
        self.last_frame = std::mem::replace(&mut self.frame, next);
        (self.priced, self.measured) = Default::default();
        self.heaps.managed.begin_frame(next.index, time.now());
    }
}
