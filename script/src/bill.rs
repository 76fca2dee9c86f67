//! Telling the ledger what Lua has done.

use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;

use framelab_sim::{Bytes, Ledger, Meter, Nanos};

use crate::vm::Vm;

/// In one frame. Far beyond any real cost, and little enough for the heaps to keep up with.
const MOST_SPENT: (Nanos, Bytes) = (Nanos(60 * Nanos::SECOND.0), Bytes(1_000_000_000));
const MOST_LINES: u32 = 100;

/// A meter, and a count that it has been told of up to `settled`.
struct Line {
    meter: Meter,
    settled: Cell<u64>,
}

impl Line {
    fn unsettled(&self, count: u64) -> u64 {
        count - self.settled.replace(count)
    }
}

pub(crate) struct Bill {
    call: Line,
    instruction: Line,
    allocation: Line,
    visit: Line,
    free: Line,
    binding: Line,
    scanned_unit: Meter,
    calls: Cell<u64>,
    bindings: Cell<u64>,
    /// In this frame.
    spent: Cell<(Nanos, Bytes)>,
    lines_printed: Cell<u32>,
}

impl Bill {
    pub(crate) fn new(ledger: &mut Ledger) -> Self {
        let mut line = |name| Line { meter: ledger.meter(name), settled: Cell::default() };
        Self {
            call: line("lua.call"),
            instruction: line("lua.instruction"),
            allocation: line("lua.allocation"),
            visit: line("lua.gc_visit"),
            free: line("lua.gc_free"),
            binding: line("lua.binding"),
            scanned_unit: ledger.meter("lua.scanned_unit"),
            calls: Cell::default(),
            bindings: Cell::default(),
            spent: Cell::default(),
            lines_printed: Cell::default(),
        }
    }

    pub(crate) fn renew(&self) {
        self.spent.take();
        self.lines_printed.take();
    }

    pub(crate) fn count_call(&self) {
        self.calls.update(|it| it + 1);
    }

    #[inline]
    pub(crate) fn count_binding(&self) {
        self.bindings.update(|it| it + 1);
    }

    pub(crate) fn count_scanned(&self, ledger: &mut Ledger, units: usize) {
        ledger.count(self.scanned_unit, units as u64);
    }

    /// The modelled time of that much of the collector's work.
    pub(crate) fn time_of_collecting(&self, ledger: &Ledger, visits: u64, frees: u64) -> Nanos {
        ledger.time_of(self.visit.meter, visits) + ledger.time_of(self.free.meter, frees)
    }

    /// Bills all that has been counted since the last time.
    pub(crate) fn settle(&self, vm: &Vm, ledger: &mut Ledger) {
        let counts = &vm.watch.counts;
        // A handler that only passes its call on has these too.
        for (line, count) in [
            (&self.call, self.calls.get()),
            (&self.instruction, counts.instructions.load(Relaxed)),
            (&self.allocation, vm.memory.allocations.get()),
            (&self.visit, counts.visits.load(Relaxed)),
            (&self.free, vm.memory.frees.get()),
        ] {
            if let count @ 1.. = line.unsettled(count) {
                ledger.count_toll(line.meter, count);
            }
        }
        if let count @ 1.. = self.binding.unsettled(self.bindings.get()) {
            ledger.count(self.binding.meter, count);
        }
    }

    pub(crate) fn spend(
        &self,
        ledger: &mut Ledger,
        time: Nanos,
        garbage: Bytes,
    ) -> Result<(), String> {
        let (all_time, all_garbage) = self.spent.get();
        if time > MOST_SPENT.0 - all_time || garbage.0 > MOST_SPENT.1.0 - all_garbage.0 {
            return Err("a mod may spend at most 60 s and 1 GB in one frame".to_owned());
        }
        self.spent.set((all_time + time, all_garbage + garbage));
        ledger.spend(time, garbage);
        Ok(())
    }

    /// What to print for `line`. A loop must not flood the terminal.
    pub(crate) fn allow_line<'a>(&self, line: &'a str) -> Option<&'a str> {
        self.lines_printed.update(|it| it.saturating_add(1));
        match self.lines_printed.get().checked_sub(MOST_LINES + 1) {
            None => Some(line),
            Some(0) => Some("(the rest of this frame's lines are left out)"),
            Some(_) => None,
        }
    }
}
