//! One frame, as reports show it.

use framelab_mobs::FIXED_STEP_METER;
use framelab_scenarios::{Choice, GUEST_STEP_METER, Scenario};
use framelab_sim::{FrameRecord, Ledger, Meter, Nanos};
use serde::{Deserialize, Serialize};

use crate::statistics::shown_time;

/// The file of a saved run that holds a [`FrameRow`] for each frame.
pub const FRAMES_FILE: &str = "frames.csv";

/// A frame's record in the ledger, and the steps that it ran.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub record: FrameRecord,
    pub fixed_steps: u64,
    pub guest_steps: u64,
    /// What made the frame long. Empty unless it is slow, or was among the slowest so far.
    pub cause: &'static str,
}

pub(super) struct StepMeters {
    fixed: Option<Meter>,
    guest: Option<Meter>,
}

impl StepMeters {
    pub(super) fn find(ledger: &Ledger) -> Self {
        Self {
            fixed: ledger.find_meter(FIXED_STEP_METER),
            guest: ledger.find_meter(GUEST_STEP_METER),
        }
    }

    pub(super) fn last_frame(&self, ledger: &Ledger) -> Frame {
        let count = |meter: Option<Meter>| meter.map_or(0, |meter| ledger.in_frame(meter));
        let record = *ledger.last_frame();
        Frame { record, fixed_steps: count(self.fixed), guest_steps: count(self.guest), cause: "" }
    }
}

/// A line of `frames.csv`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FrameRow {
    pub frame: u64,
    pub start_s: f64,
    pub frame_ms: f64,
    pub work_ms: f64,
    dt_ms: f64,
    events_ms: f64,
    update_ms: f64,
    post_update_ms: f64,
    mod_frame_ms: f64,
    draw_ms: f64,
    present_ms: f64,
    pub modelled_pause_ms: f64,
    pub collections: u32,
    pub host_collections: u32,
    pub fixed_steps: u64,
    pub guest_steps: u64,
    pub crossings: u64,
    empty_crossings: u64,
    pub garbage_bytes: u64,
    host_garbage_bytes: u64,
    lua_bytes: u64,
    lua_heap_bytes: u64,
    modelled_lua_gc_ms: f64,
    pub missed_refreshes: u64,
    clock: String,
    pub cause: String,
    /// The part of `work_ms` that real .NET has measured, and the part of that which is pauses.
    measured_ms: f64,
    measured_pause_ms: f64,
}

impl FrameRow {
    /// Its modelled and its measured pauses together.
    pub fn pause_ms(&self) -> f64 {
        self.modelled_pause_ms + self.measured_pause_ms
    }

    /// Where [`Self::pause_ms`] comes from. The host heap's pause is always modelled.
    pub fn pause_origin(&self) -> &'static str {
        let is_any_measured = self.measured_pause_ms > 0.0;
        crate::words::origin(is_any_measured && self.modelled_pause_ms == 0.0, is_any_measured)
    }
}

impl Frame {
    pub fn row(&self, scenario: &Scenario) -> FrameRow {
        let record = &self.record;
        let [events_ms, update_ms, post_update_ms, mod_frame_ms, draw_ms, present_ms] =
            record.phases.map(Nanos::millis);
        FrameRow {
            frame: record.index,
            start_s: record.start.seconds(),
            frame_ms: shown_time(record, scenario.pace).millis(),
            work_ms: record.work.millis(),
            dt_ms: record.dt.millis(),
            events_ms,
            update_ms,
            post_update_ms,
            mod_frame_ms,
            draw_ms,
            present_ms,
            modelled_pause_ms: (record.pause - record.measured_pause).millis(),
            collections: record.collections,
            host_collections: record.host_collections,
            fixed_steps: self.fixed_steps,
            guest_steps: self.guest_steps,
            crossings: record.crossings,
            empty_crossings: record.empty_crossings,
            garbage_bytes: record.garbage.0,
            host_garbage_bytes: record.host_garbage.0,
            lua_bytes: record.script_garbage.0,
            lua_heap_bytes: record.script_heap.0,
            modelled_lua_gc_ms: record.script_collecting.millis(),
            missed_refreshes: record.missed_refreshes,
            clock: scenario.clock.name().to_owned(),
            cause: self.cause.to_owned(),
            measured_ms: record.measured.millis(),
            measured_pause_ms: record.measured_pause.millis(),
        }
    }
}
