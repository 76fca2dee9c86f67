//! What a run keeps of each frame: eight bytes, and its share of some sums.

use framelab_sim::{Bytes, Nanos, Phase};

use super::Frame;

const SLOWEST_KEPT: usize = 5;

#[derive(Default)]
pub(super) struct Tally {
    /// In no particular order.
    pub(super) work: Vec<Nanos>,
    pub(super) phases: [Nanos; Phase::ALL.len()],
    pub(super) pauses: Nanos,
    pub(super) fixed_steps: u64,
    pub(super) guest_steps: u64,
    pub(super) garbage: Bytes,
    pub(super) host_garbage: Bytes,
    pub(super) missed_refreshes: u64,
    pub(super) late_frames: u64,
    pub(super) late_frames_with_a_collection: u64,
    /// Slowest first.
    pub(super) slowest: Vec<Frame>,
}

impl Tally {
    pub(super) fn add(&mut self, frame: &Frame) {
        let record = &frame.record;
        self.work.push(record.work);
        for (sum, phase) in self.phases.iter_mut().zip(record.phases) {
            *sum += phase;
        }
        self.pauses += record.pause;
        self.fixed_steps += frame.fixed_steps;
        self.guest_steps += frame.guest_steps;
        self.garbage += record.garbage;
        self.host_garbage += record.host_garbage;
        if record.missed_refreshes > 0 {
            self.missed_refreshes += record.missed_refreshes;
            self.late_frames += 1;
            self.late_frames_with_a_collection += u64::from(record.collections > 0);
        }
        let rank = self.slowest.partition_point(|slower| slower.record.work >= record.work);
        if rank < SLOWEST_KEPT {
            self.slowest.insert(rank, *frame);
            self.slowest.truncate(SLOWEST_KEPT);
        }
    }
}
