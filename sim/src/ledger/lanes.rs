//! Lanes: the threads that work beside the frame. Each does one task at a time, and a frame pays
//! only for waiting on it.
//!
//! A task may outlast its frame, so its times count from the start of the run. That count leaves
//! each frame room for all its work, which a fixed pace does not.

use std::time::Instant;

use super::meters::Cost;
use super::{Ledger, Meter, Stopwatch};
use crate::units::Picos;
use crate::{Clock, Nanos};

/// A registered lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane(usize);

impl Lane {
    /// Its place in [`Ledger::lanes`].
    pub fn index(self) -> usize {
        self.0
    }
}

/// What one lane has done, on the run's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LaneTally {
    /// Its thread's name in reports.
    pub name: &'static str,
    /// The time of the tasks that have ended.
    pub busy: Nanos,
    /// How long frames have waited for it.
    pub waited: Nanos,
    /// How many of its tasks a frame had to wait for.
    pub waits: u64,
}

/// A task, as one frame saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LaneSpan {
    /// Where it ran.
    pub lane: Lane,
    /// What it did.
    pub name: &'static str,
    /// When it began, from the frame's start. Zero if that was earlier.
    pub start: Nanos,
    /// How long before the frame's start it began, if it did.
    pub head_start: Nanos,
    /// All its time, as far as that is known.
    pub length: Nanos,
    /// True in the last frame that lists it.
    pub has_ended: bool,
}

#[derive(Default)]
pub(super) struct Lanes {
    all: Vec<LaneState>,
    frame_start: Nanos,
    spans: Vec<LaneSpan>,
}

struct LaneState {
    tally: LaneTally,
    wait_meter: Meter,
    stopwatch: Stopwatch,
    /// The modelled time of the next task.
    priced: Picos,
    task: Option<Task>,
}

#[derive(Clone, Copy)]
struct Task {
    name: &'static str,
    handed_over: Nanos,
    timing: Timing,
}

#[derive(Clone, Copy)]
enum Timing {
    Modelled { length: Nanos },
    Measured { handed_over: Instant },
}

impl Lanes {
    pub(super) fn open_frame(&mut self) {
        self.spans.clear();
    }

    /// Ends a frame that lasted `length`, its wait for the next one included.
    pub(super) fn close_frame(&mut self, length: Nanos) {
        let end = self.frame_start + length;
        (0..self.all.len()).for_each(|index| self.list_task(Lane(index), end, false));
        self.frame_start = end;
    }

    pub(super) fn clear(&mut self) {
        self.all.iter_mut().for_each(|lane| lane.priced = Picos::default());
    }

    /// Adds the lane's task to this frame's spans, and frees the lane if the task is over.
    fn list_task(&mut self, lane: Lane, now: Nanos, was_awaited: bool) {
        let state = &mut self.all[lane.0];
        let Some(Task { name, handed_over, timing }) = state.task else { return };
        let (start, mut length, has_ended) = match timing {
            Timing::Modelled { length } => (handed_over, length, handed_over + length <= now),
            Timing::Measured { handed_over: instant } => {
                let lap = state.stopwatch.read(instant);
                ((handed_over + lap.delay).min(now), lap.length, lap.has_ended)
            }
        };
        let has_ended = has_ended || was_awaited;
        if has_ended {
            state.tally.busy += length;
            state.task = None;
            // A thread also works between frames, in real time that the run's clock leaves out.
            length = length.min(now.saturating_sub(start));
        }
        let head_start = self.frame_start.saturating_sub(start);
        let start = start.saturating_sub(self.frame_start);
        self.spans.push(LaneSpan { lane, name, start, head_start, length, has_ended });
    }
}

impl Ledger {
    /// Adds a lane, whose thread must time each task with the stopwatch if the clock is the wall's.
    /// The modelled time that frames wait for the lane becomes the time of `wait_meter`.
    #[doc(hidden)]
    pub fn add_lane(&mut self, name: &'static str, wait_meter: Meter) -> (Lane, Stopwatch) {
        let stopwatch = Stopwatch::default();
        self.lanes.all.push(LaneState {
            tally: LaneTally { name, ..LaneTally::default() },
            wait_meter,
            stopwatch: stopwatch.clone(),
            priced: Picos::default(),
            task: None,
        });
        (Lane(self.lanes.all.len() - 1), stopwatch)
    }

    /// Every lane, with what it has done. The frame's own thread is not among them.
    #[doc(hidden)]
    pub fn lanes(&self) -> impl Iterator<Item = LaneTally> {
        self.lanes.all.iter().map(|lane| lane.tally)
    }

    /// The tasks that ran during the last frame, or were found to have ended before it.
    #[doc(hidden)]
    pub fn lane_spans(&self) -> &[LaneSpan] {
        &self.lanes.spans
    }

    /// Like [`Self::count`], but the time goes to the lane's next task and not to the frame.
    #[doc(hidden)]
    pub fn count_on(&mut self, lane: Lane, meter: Meter, count: u64) {
        self.spoil_tape();
        let payer = self.counters.payer();
        let change = self.change_for(payer, Some((meter, count)));
        let cost = self.meters.count_changed(meter, count, change);
        self.lanes.all[lane.0].priced.add(cost.time);
        let garbage = Cost { time: Picos::default(), ..cost };
        self.meters.correct(meter, cost, garbage);
        self.bill(payer).has_own_work = true;
        self.charge_as_own(payer, garbage);
    }

    /// Hands the lane the work that has been counted on it. Call this before the thread gets that
    /// work, and after [`Self::wait_for`] its last.
    #[doc(hidden)]
    pub fn start_task(&mut self, lane: Lane, name: &'static str) {
        let (handed_over, clock) = (self.lanes.frame_start + self.elapsed(), self.clock());
        let state = &mut self.lanes.all[lane.0];
        let length = self.timeline.stretch(std::mem::take(&mut state.priced));
        state.stopwatch.reset();
        let timing = match clock {
            Clock::Model => Timing::Modelled { length },
            Clock::Wall => Timing::Measured { handed_over: Instant::now() },
        };
        state.task = Some(Task { name, handed_over, timing });
    }

    /// Holds the frame until the lane's task is over, in a span called `name`. `join` gets the task's
    /// result, and blocks for it if a real thread is at work.
    #[doc(hidden)]
    pub fn wait_for<T>(&mut self, lane: Lane, name: &'static str, join: impl FnOnce() -> T) -> T {
        let state = &self.lanes.all[lane.0];
        let Some(Task { handed_over, timing, .. }) = state.task else { return join() };
        let began = self.elapsed();
        let age = (self.lanes.frame_start + began).saturating_sub(handed_over);
        let (result, waited) = match timing {
            Timing::Modelled { length } => {
                self.charge_wait(state.wait_meter, length.saturating_sub(age));
                (join(), self.elapsed() - began)
            }
            Timing::Measured { handed_over } if state.stopwatch.read(handed_over).has_ended => {
                (join(), Nanos::ZERO)
            }
            Timing::Measured { handed_over } => {
                // A wait between frames that was only simulated would have been the thread's to use.
                let simulated = age.saturating_sub(Nanos::from_duration(handed_over.elapsed()));
                let result = join();
                let waited = (self.elapsed() - began).saturating_sub(simulated);
                self.turn_wall_clock_back(began + waited);
                (result, waited)
            }
        };
        if waited > Nanos::ZERO {
            self.timeline.add_span(name, began..began + waited);
            let tally = &mut self.lanes.all[lane.0].tally;
            (tally.waited, tally.waits) = (tally.waited + waited, tally.waits + 1);
        }
        self.lanes.list_task(lane, self.lanes.frame_start + began + waited, true);
        result
    }

    /// No what-if changes a wait: it has changed the task already.
    fn charge_wait(&mut self, meter: Meter, wait: Nanos) {
        let cost = Cost { time: self.timeline.before_stretch(wait), ..Cost::default() };
        self.meters.correct(meter, Cost::default(), cost);
        self.charge_as_own(self.counters.payer(), cost);
    }
}
