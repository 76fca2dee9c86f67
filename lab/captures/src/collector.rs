//! What a capture says of .NET's collector. Only our recorder and our own runs write that down.

use framelab_sim::Nanos;
use framelab_study::statistics::{SLOW, median, ratio};
use serde::Serialize;

use crate::{Capture, cap};

/// One frame's garbage and collections.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct HeapRow {
    pub(crate) garbage_bytes: f32,
    pub(crate) collections: f32,
    /// 0 if the file does not say.
    pub(crate) pause_ms: f32,
}

/// Its keys are a run's.
#[derive(Clone, Debug, Serialize)]
pub struct Collector {
    pub garbage_kb_per_frame: f64,
    pub collections: u64,
    pub collections_per_min: f64,
    pub pause_ms_median: f64,
    pub over_20ms_with_a_collection: u64,
    /// `None` unless the capture is capped.
    pub late_frames_with_a_collection: Option<u64>,
    pub hitches_with_a_collection: u64,
}

impl Capture {
    /// `None` unless that frame is known to hold a collection.
    pub(crate) fn pause_ms(&self, frame: u64) -> Option<f64> {
        let row = self.heap.get(frame as usize).filter(|it| it.collections > 0.0)?;
        Some(Nanos::from_seconds(f64::from(row.pause_ms) / 1e3).millis())
    }
}

impl Collector {
    pub(crate) fn of(
        capture: &Capture,
        capped_hz: Option<f64>,
        hitches_with_a_collection: u64,
    ) -> Option<Self> {
        let sum =
            |of: fn(&HeapRow) -> f32| capture.heap.iter().map(|it| f64::from(of(it))).sum::<f64>();
        let collected =
            capture.heap.iter().zip(&capture.times).filter(|(row, _)| row.collections > 0.0);
        let count = |is_felt: &dyn Fn(Nanos) -> bool| {
            collected.clone().filter(|(_, time)| is_felt(**time)).count() as u64
        };
        let pauses = collected
            .clone()
            .map(|(row, _)| Nanos::from_seconds(f64::from(row.pause_ms / row.collections) / 1e3));
        let collections = sum(|it| it.collections);
        (!capture.heap.is_empty()).then(|| Self {
            garbage_kb_per_frame: ratio(
                sum(|it| it.garbage_bytes) / 1e3,
                capture.heap.len() as f64,
            ),
            collections: collections as u64,
            collections_per_min: ratio(collections, capture.length().seconds() / 60.0),
            pause_ms_median: median(&mut Vec::from_iter(pauses)).millis(),
            over_20ms_with_a_collection: count(&|time| time > SLOW),
            late_frames_with_a_collection: capped_hz
                .map(|hertz| count(&|time| cap::missed_refreshes(time, hertz) > 0)),
            hitches_with_a_collection,
        })
    }
}
