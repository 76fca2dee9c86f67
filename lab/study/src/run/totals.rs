//! What a run keeps of each frame: eight bytes, and its share of some sums.

use bevy_ecs::prelude::World;
use framelab_mobs::level_is_running;
use framelab_sim::{Bytes, FrameTime, Ledger, Nanos, Pace, Phase};
use indexmap::IndexMap;

use super::Frame;
use super::blame::Blame;
use super::cause::cause_of_last_frame;
use super::history::SLOWEST_OPENED;
use super::latency::LatencyMeter;
use crate::statistics::{SLOW, shown_time};

#[derive(Default)]
pub(super) struct Totals {
    /// Each frame's work, in no particular order.
    pub(super) work: Vec<Nanos>,
    pub(super) phases: [Nanos; Phase::ALL.len()],
    pub(super) modelled_pauses: Nanos,
    spent: Nanos,
    pub(super) fixed_steps: u64,
    pub(super) guest_steps: u64,
    /// The time of play that the game was never given, as its frames were discarded as stalls.
    pub(super) stalled: Nanos,
    pub(super) garbage: Bytes,
    pub(super) host_garbage: Bytes,
    pub(super) missed_refreshes: u64,
    /// The time on screen of each frame that missed a refresh.
    pub(super) late_frames: Vec<Nanos>,
    pub(super) late_frames_with_a_collection: u64,
    pub(super) slow_frames_with_a_collection: u64,
    pub(super) slow_causes: Causes,
    pub(super) late_causes: Causes,
    pub(super) blame: Blame,
    pub(super) latency: LatencyMeter,
    /// Slowest first.
    pub(super) slowest: Vec<Frame>,
}

/// How many frames each cause set off.
#[derive(Default)]
pub(super) struct Causes(IndexMap<&'static str, u64>);

impl Causes {
    pub(super) fn commonest_first(&self) -> IndexMap<String, u64> {
        let sorted = self.0.clone().sorted_by(|_, a, _, b| b.cmp(a));
        sorted.map(|(cause, count)| (cause.to_owned(), count)).collect()
    }
}

impl Totals {
    /// What made the ledger's last frame as long as it was.
    pub(super) fn cause_of_last_frame(&self, ledger: &Ledger) -> &'static str {
        cause_of_last_frame(ledger, &self.phases, self.spent)
    }

    fn add_stall(&mut self, frame: &Frame, world: &World) {
        let lost = frame.record.interval.saturating_sub(world.resource::<FrameTime>().dt());
        if lost > Nanos::ZERO && level_is_running(world) {
            self.stalled += lost;
        }
    }

    /// Adds the ledger's last frame. If the frame is long, this also sets its cause.
    pub(super) fn add(&mut self, frame: &mut Frame, ledger: &Ledger, world: &World, pace: Pace) {
        let record = frame.record;
        self.work.push(record.work);
        for (sum, phase) in self.phases.iter_mut().zip(record.phases) {
            *sum += phase;
        }
        self.modelled_pauses += record.pause - record.measured_pause;
        self.spent += record.spent;
        self.fixed_steps += frame.fixed_steps;
        self.guest_steps += frame.guest_steps;
        self.garbage += record.garbage;
        self.host_garbage += record.host_garbage;
        let rank = self.slowest.partition_point(|slower| slower.record.work >= record.work);
        let is_slow = shown_time(&record, pace) > SLOW;
        let is_late = record.missed_refreshes > 0;
        if is_slow || is_late || rank < SLOWEST_OPENED {
            frame.cause = self.cause_of_last_frame(ledger);
        }
        self.blame.add_last_frame(ledger);
        self.latency.add(frame, world);
        self.add_stall(frame, world);
        if is_late {
            self.missed_refreshes += record.missed_refreshes;
            self.late_frames.push(shown_time(&record, pace));
            self.late_frames_with_a_collection += u64::from(record.collections > 0);
            *self.late_causes.0.entry(frame.cause).or_default() += 1;
        }
        if is_slow {
            *self.slow_causes.0.entry(frame.cause).or_default() += 1;
            self.slow_frames_with_a_collection += u64::from(record.collections > 0);
        }
        if rank < SLOWEST_OPENED {
            self.slowest.insert(rank, *frame);
            self.slowest.truncate(SLOWEST_OPENED);
        }
    }
}
