//! Timing a task on another thread, for the ledger to read on the frame's.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use crate::Nanos;

/// Times the tasks of one [`Lane`](super::Lane) on the wall clock.
#[derive(Clone, Debug, Default)]
pub struct Stopwatch(Arc<Mutex<Times>>);

#[derive(Clone, Copy, Debug, Default)]
struct Times {
    began: Option<Instant>,
    ended: Option<Instant>,
}

/// A task's times so far.
pub(super) struct Lap {
    /// How long its thread took to begin.
    pub(super) delay: Nanos,
    pub(super) length: Nanos,
    pub(super) has_ended: bool,
}

impl Stopwatch {
    /// Runs and times `task`.
    pub fn time<T>(&self, task: impl FnOnce() -> T) -> T {
        self.times().began = Some(Instant::now());
        let result = task();
        self.times().ended = Some(Instant::now());
        result
    }

    pub(super) fn reset(&self) {
        *self.times() = Times::default();
    }

    pub(super) fn read(&self, handed_over: Instant) -> Lap {
        let Times { began, ended } = *self.times();
        let end = ended.unwrap_or_else(Instant::now);
        let start = began.unwrap_or(end);
        let [delay, length] = [start - handed_over, end - start].map(Nanos::from_duration);
        Lap { delay, length, has_ended: ended.is_some() }
    }

    fn times(&self) -> MutexGuard<'_, Times> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
