//! Telling the ledger what Lua has done.

use std::cell::Cell;

use framelab_sim::{Bytes, Ledger, Meter, MeterKind, Nanos};

use crate::vm::Vm;

/// What `Cost.spend` may declare in one frame: far above any real cost, yet little enough for the
/// modelled heaps to keep up with.
const MAX_SPENT: (Nanos, Bytes) = (Nanos(60 * Nanos::SECOND.0), Bytes(1_000_000_000));
/// Lines that a mod may print in one frame.
const MAX_LINES: u32 = 100;

/// The meter of each count in a [`Work`].
const METERS: [(MeterKind, &str); 7] = [
    (MeterKind::Lua, "lua.call"),
    (MeterKind::Lua, "lua.instruction"),
    (MeterKind::LuaAllocation, "lua.allocation"),
    (MeterKind::LuaCollection, "lua.gc_visit"),
    (MeterKind::LuaCollection, "lua.gc_free"),
    (MeterKind::Lua, "lua.binding"),
    (MeterKind::Lua, "lua.scanned_unit"),
];
/// The first five count as a hook's toll, since even a handler that only calls `orig` runs them up.
const TOLLS: usize = 5;
const VISIT: usize = 3;
const FREE: usize = 4;

/// What a state has done: one count for each of [`METERS`].
pub(crate) type Work = [u64; METERS.len()];

/// Counts a state's work, and charges it to the ledger.
pub(crate) struct Bill {
    meters: [Meter; METERS.len()],
    /// The counts as they were last taken.
    taken: Cell<Work>,
    calls: Cell<u64>,
    bindings: Cell<u64>,
    scanned: Cell<u64>,
    /// What `Cost.spend` has declared in this frame.
    spent: Cell<(Nanos, Bytes)>,
    lines_printed: Cell<u32>,
}

impl Bill {
    pub(crate) fn new(ledger: &mut Ledger) -> Self {
        Self {
            meters: METERS.map(|(kind, name)| ledger.meter_of(kind, name)),
            taken: Cell::default(),
            calls: Cell::default(),
            bindings: Cell::default(),
            scanned: Cell::default(),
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

    pub(crate) fn count_scanned(&self, units: usize) {
        self.scanned.update(|it| it + units as u64);
    }

    /// The units scanned since the last call, for a state whose work is not [settled](Self::settle).
    pub(crate) fn take_scanned(&self) -> u64 {
        self.scanned.take()
    }

    /// The modelled time of that much of the collector's work.
    pub(crate) fn time_of_collecting(&self, ledger: &Ledger, visits: u64, frees: u64) -> Nanos {
        ledger.time_of(self.meters[VISIT], visits) + ledger.time_of(self.meters[FREE], frees)
    }

    pub(crate) fn time_of(&self, ledger: &Ledger, work: Work) -> Nanos {
        self.meters.into_iter().zip(work).map(|(meter, count)| ledger.time_of(meter, count)).sum()
    }

    /// All the work since the last call.
    pub(crate) fn take_work(&self, vm: &Vm) -> Work {
        let memory = vm.memory();
        let now = [
            self.calls.get(),
            vm.limits.instructions(),
            memory.allocations.get(),
            vm.limits.visits(),
            memory.frees.get(),
            self.bindings.get(),
            self.scanned.get(),
        ];
        let before = self.taken.replace(now);
        std::array::from_fn(|index| now[index] - before[index])
    }

    pub(crate) fn charge(&self, ledger: &mut Ledger, work: Work) {
        for (index, count) in work.into_iter().enumerate().filter(|&(_, count)| count > 0) {
            let charge = if index < TOLLS { Ledger::count_toll } else { Ledger::count };
            charge(ledger, self.meters[index], count);
        }
    }

    pub(crate) fn settle(&self, vm: &Vm, ledger: &mut Ledger) {
        self.charge(ledger, self.take_work(vm));
    }

    /// The time that `Cost.spend` has declared in this frame.
    pub(crate) fn time_spent(&self) -> Nanos {
        self.spent.get().0
    }

    pub(crate) fn allow_spending(&self, time: Nanos, garbage: Bytes) -> Result<(), String> {
        let (all_time, all_garbage) = self.spent.get();
        if time > MAX_SPENT.0 - all_time || garbage.0 > MAX_SPENT.1.0 - all_garbage.0 {
            return Err("a mod may spend at most 60 s and 1 GB in one frame".to_owned());
        }
        self.spent.set((all_time + time, all_garbage + garbage));
        Ok(())
    }

    pub(crate) fn spend(
        &self,
        ledger: &mut Ledger,
        time: Nanos,
        garbage: Bytes,
    ) -> Result<(), String> {
        self.allow_spending(time, garbage).map(|()| ledger.spend(time, garbage))
    }

    /// What to print for `line`. A loop must not flood the terminal.
    pub(crate) fn allow_line<'a>(&self, line: &'a str) -> Option<&'a str> {
        self.lines_printed.update(|it| it.saturating_add(1));
        match self.lines_printed.get().checked_sub(MAX_LINES + 1) {
            None => Some(line),
            Some(0) => Some("(the rest of this frame's lines are left out)"),
            Some(_) => None,
        }
    }
}
