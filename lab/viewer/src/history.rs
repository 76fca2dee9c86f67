//! What the overlays remember: the latest frames, and what each phase of this one did.

use std::collections::VecDeque;

use framelab_sim::{Bytes, Collection, Ledger, Nanos, Phase, Span};
use framelab_study::Frame;

/// One frame for each pixel column of the frame graph.
pub(super) const FRAMES_KEPT: usize = 200;

#[derive(Default)]
pub(super) struct History {
    /// Oldest first.
    pub(super) frames: VecDeque<PastFrame>,
    /// The phases that have ended in the current frame; between frames, those of the last frame.
    pub(super) phases: Vec<PhaseWork>,
    /// The ledger's totals when the running phase began.
    before: Totals,
}

pub(super) struct PastFrame {
    pub(super) frame: Frame,
    pub(super) spans: Vec<Span>,
}

/// What one phase did.
pub(super) struct PhaseWork {
    pub(super) phase: Phase,
    pub(super) time: Nanos,
    /// Each hook point that was called and how often, the busiest first.
    pub(super) calls: Vec<(String, u64)>,
    pub(super) crossings: u64,
    pub(super) garbage: Bytes,
    pub(super) collections: Vec<Collection>,
}

#[derive(Default)]
struct Totals {
    calls: Vec<u64>,
    crossings: u64,
    garbage: Bytes,
    collections: usize,
}

impl Totals {
    fn of(ledger: &Ledger) -> Self {
        Self {
            calls: ledger.hooks().map(|hook| hook.calls).collect(),
            crossings: ledger.hooks().map(|hook| hook.crossings).sum(),
            garbage: ledger.accounts().iter().map(|account| account.bill.garbage).sum(),
            collections: ledger.collections().len(),
        }
    }
}

impl History {
    pub(super) fn begin_frame(&mut self, ledger: &Ledger) {
        self.phases.clear();
        self.before = Totals::of(ledger);
    }

    pub(super) fn end_phase(&mut self, ledger: &Ledger, phase: Phase) {
        let before = std::mem::replace(&mut self.before, Totals::of(ledger));
        // A hook point that was added during the phase had no calls before it.
        let calls_before = before.calls.into_iter().chain(std::iter::repeat(0));
        let called = ledger.hooks().zip(calls_before).filter(|(it, old)| it.calls > *old);
        let mut calls: Vec<_> =
            called.map(|(it, old)| (it.name.to_owned(), it.calls - old)).collect();
        calls.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let span = ledger.spans().iter().rfind(|it| it.depth == 0 && it.name == phase.name());
        self.phases.push(PhaseWork {
            phase,
            time: span.map_or(Nanos::ZERO, |span| span.end - span.start),
            calls,
            crossings: self.before.crossings - before.crossings,
            garbage: self.before.garbage - before.garbage,
            collections: ledger.collections()[before.collections..].to_vec(),
        });
    }

    pub(super) fn end_frame(&mut self, ledger: &Ledger, frame: Frame) {
        if self.frames.len() == FRAMES_KEPT {
            self.frames.pop_front();
        }
        self.frames.push_back(PastFrame { frame, spans: ledger.spans().to_vec() });
    }

    /// Whether a frame has begun and not ended.
    pub(super) fn is_inside_frame(&self) -> bool {
        self.phases.last().is_some_and(|work| work.phase != Phase::Present)
    }

    /// How often the hook point called `name` has been called in this frame.
    pub(super) fn calls_of(&self, name: &str) -> u64 {
        let calls = self.phases.iter().flat_map(|work| &work.calls);
        calls.filter(|(point, _)| *point == name).map(|(_, count)| count).sum()
    }
}
