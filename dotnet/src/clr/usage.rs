//! Measuring each stretch of managed code, from where framelab leaves off to where it goes on.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use framelab_sim::{Bytes, Generation, Nanos, Pause, Usage};

use super::mailbox::Counters;

/// Reading the thread's CPU time is a system call, so it is not read for every stretch.
const CPU_TIME_EVERY: Duration = Duration::from_micros(500);

pub(super) struct UsageMeter {
    began: Instant,
    /// The counters as the last stretch left them.
    counters: Counters,
    last_cpu_time: (Instant, ThreadTime),
    /// The time of a stretch that does nothing but get measured.
    pub(super) overhead: Nanos,
}

impl UsageMeter {
    pub(super) fn new() -> Self {
        let began = Instant::now();
        let last_cpu_time = (began, ThreadTime::now());
        Self { began, counters: Counters::default(), last_cpu_time, overhead: Nanos::ZERO }
    }

    pub(super) fn begin(&mut self) {
        self.began = Instant::now();
        if self.began - self.last_cpu_time.0 > CPU_TIME_EVERY {
            self.last_cpu_time = (self.began, ThreadTime::now());
            self.began = Instant::now();
        }
    }

    pub(super) fn end(&mut self, now: Counters) -> Usage {
        let elapsed = Nanos::from_duration(self.began.elapsed());
        let before = std::mem::replace(&mut self.counters, now);
        let [compiling, paused] =
            [now.compiling - before.compiling, now.paused - before.paused].map(Nanos);
        let has_collected = now.collections[0] != before.collections[0];
        Usage {
            time: elapsed.saturating_sub(self.overhead + compiling + paused),
            compiling,
            garbage: Bytes(now.allocated - before.allocated),
            padding: Bytes(now.padding - before.padding),
            pauses: if has_collected {
                pauses(before, now, self.time_off_cpu())
            } else {
                Vec::new()
            },
        }
    }

    /// How long the thread has had no processor, since about the start of this stretch.
    fn time_off_cpu(&self) -> Nanos {
        let (at, cpu_time) = self.last_cpu_time;
        Nanos::from_duration(at.elapsed().saturating_sub(cpu_time.elapsed()))
    }
}

/// The collections between two readings. .NET gives only the sum of their pauses, so they share it.
fn pauses(before: Counters, now: Counters, off_cpu: Nanos) -> Vec<Pause> {
    let [all, from_gen1, gen2] = [0, 1, 2].map(|it| now.collections[it] - before.collections[it]);
    let paused = Nanos(now.paused - before.paused);
    let pause = |index| {
        let generation = match index {
            _ if index < gen2 => Generation::Gen2,
            _ if index < from_gen1 => Generation::Gen1,
            _ => Generation::Gen0,
        };
        let is_young = u64::from(generation != Generation::Gen2);
        Pause {
            generation,
            time: Nanos(paused.0 / all),
            cpu_time: Nanos(paused.saturating_sub(off_cpu).0 / all),
            survivors: Bytes(now.survivors * is_young),
            finalizers: now.finalizers * is_young,
        }
    };
    (0..all).map(pause).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_collection_counts_under_its_oldest_generation_only() {
        let before = Counters { collections: [7, 5, 1], paused: 1_000, ..Counters::default() };
        let now = Counters { collections: [10, 7, 2], paused: 1_900, ..before };
        let found = pauses(before, now, Nanos(300));
        let generations = Vec::from_iter(found.iter().map(|it| it.generation));
        assert_eq!(generations, [Generation::Gen2, Generation::Gen1, Generation::Gen0]);
        assert_eq!((found[0].time, found[0].cpu_time), (Nanos(300), Nanos(200)));
    }
}
