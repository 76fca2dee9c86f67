//! Where a frame's time went: its phases, and the spans inside them.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::Ledger;
use super::tape::Mark;
use crate::units::Picos;
use crate::{Clock, Jitter, JitterSample, Nanos, Phase, Profile, Seed, Stream};

/// A named stretch of a frame. Spans nest: phases hold processes, which hold their children.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// A phase, a process or a step.
    pub name: &'static str,
    /// How many spans enclose it.
    pub depth: usize,
    /// When it began, from the frame's start and on the run's clock.
    pub start: Nanos,
    /// When it ended, from the frame's start.
    pub end: Nanos,
}

pub(super) struct Timeline {
    clock: Clock,
    jitter: Jitter,
    stream: Stream,
    pause_spread: f64,
    /// A stream of its own, so that the Nth pause draws the same number in any build.
    pause_stream: Stream,
    /// This frame's jitter. It stretches every price alike, so that the parts sum to the whole.
    factor: f64,
    /// Under the wall clock, when this frame started.
    started: Option<Instant>,
    pub(super) phase: Phase,
    phase_start: Nanos,
    spans: Vec<Span>,
    /// Indices into `spans`, outermost first.
    open: Vec<usize>,
}

impl Timeline {
    pub(super) fn new(clock: Clock, profile: &Profile, seed: Seed, jitter_seed: u64) -> Self {
        Self {
            clock,
            jitter: profile.jitter,
            stream: JitterSample::stream(seed, jitter_seed),
            pause_spread: profile.pause_spread,
            pause_stream: seed.stream(&format!("pauses {jitter_seed}")),
            factor: 1.0,
            started: None,
            phase: Phase::Events,
            phase_start: Nanos::ZERO,
            spans: Vec::new(),
            open: Vec::new(),
        }
    }

    pub(super) fn open_frame(&mut self) {
        self.spans.clear();
        self.open.clear();
        match self.clock {
            Clock::Model => self.factor = self.jitter.factor(JitterSample::draw(&mut self.stream)),
            Clock::Wall => self.started = Some(Instant::now()),
        }
        self.start_phase(Phase::Events, Nanos::ZERO);
    }

    /// How many times its price the next pause takes. The median is 1.
    pub(super) fn next_pause_factor(&mut self) -> f64 {
        libm::exp(self.pause_spread * JitterSample::draw(&mut self.pause_stream).normal())
    }

    pub(super) fn stretch(&self, priced: Picos) -> Nanos {
        priced.nanos().scaled(self.factor)
    }

    /// The price that [`Self::stretch`] makes into `time`.
    pub(super) fn before_stretch(&self, time: Nanos) -> Picos {
        Picos::from_nanos(time.scaled(1.0 / self.factor))
    }

    /// Adds a span that is over, inside those that are open.
    pub(super) fn add_span(&mut self, name: &'static str, Range { start, end }: Range<Nanos>) {
        self.spans.push(Span { name, depth: self.open.len(), start, end });
    }

    fn start_phase(&mut self, phase: Phase, now: Nanos) {
        (self.phase, self.phase_start) = (phase, now);
        self.open_span(phase.name(), now);
    }

    fn open_span(&mut self, name: &'static str, now: Nanos) {
        self.spans.push(Span { name, depth: self.open.len(), start: now, end: now });
        self.open.push(self.spans.len() - 1);
    }

    fn close_spans_to(&mut self, depth: usize, now: Nanos) {
        for index in self.open.drain(depth.min(self.open.len())..) {
            self.spans[index].end = now;
        }
    }
}

impl Ledger {
    /// Where the run's times come from.
    pub fn clock(&self) -> Clock {
        self.timeline.clock
    }

    /// The spans of the last frame, in the order that they opened.
    #[doc(hidden)]
    pub fn spans(&self) -> &[Span] {
        &self.timeline.spans
    }

    /// Starts a named span of time, which shows in traces, inside the spans that are open. Do not
    /// time single hooked calls with it: reading the wall clock costs as much as a call does.
    pub fn open_span(&mut self, name: &'static str) {
        let now = self.frame_age();
        self.timeline.open_span(name, now);
    }

    /// Closes the span that was opened last.
    pub fn close_span(&mut self) {
        self.close_spans_to(self.open_spans().saturating_sub(1));
    }

    pub(crate) fn open_spans(&self) -> usize {
        self.timeline.open.len()
    }

    pub(crate) fn close_spans_to(&mut self, depth: usize) {
        if depth < self.open_spans() {
            let now = self.frame_age();
            self.timeline.close_spans_to(depth, now);
        }
    }

    /// Starts `phase`, and gives the phase that this ends.
    pub(crate) fn enter_phase(&mut self, phase: Phase) -> Phase {
        let ended = self.timeline.phase;
        self.tape_mark(Mark::EnterPhase { phase, calls: self.counters.calls_in_frame.get() });
        self.switch_phase(phase);
        // The host's work that has no meter of its own.
        if phase == Phase::Update {
            self.count(self.frame_meter, 1);
        }
        ended
    }

    pub(super) fn switch_phase(&mut self, phase: Phase) {
        let now = self.end_phase();
        self.timeline.start_phase(phase, now);
    }

    /// Sets the frame's age on the wall clock back to `elapsed`, so that a wait does not count.
    pub(crate) fn turn_wall_clock_back(&mut self, elapsed: Nanos) {
        if let Some(started) = &mut self.timeline.started {
            *started += started.elapsed().saturating_sub(Duration::from_nanos(elapsed.0));
        }
    }

    /// Ends the running phase, and gives the time at which it ended.
    pub(super) fn end_phase(&mut self) -> Nanos {
        let now = self.frame_age();
        self.timeline.close_spans_to(0, now);
        self.frame.phases[self.timeline.phase as usize] += now - self.timeline.phase_start;
        now
    }

    /// How long this frame has lasted so far, on the run's clock.
    pub fn elapsed(&self) -> Nanos {
        self.spoil_tape();
        self.frame_age()
    }

    /// [`Self::elapsed`], for the ledger's own records, which the game does not see.
    pub(super) fn frame_age(&self) -> Nanos {
        if let Some(started) = self.timeline.started {
            return Nanos::from_duration(started.elapsed());
        }
        let mut priced = self.meters.cost(self.call_meter, self.counters.calls_in_frame.get()).time;
        priced.add(self.priced);
        self.timeline.stretch(priced) + self.measured.nanos()
    }
}
