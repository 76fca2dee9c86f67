//! `os.clock`.

use std::cell::Cell;
use std::ffi::c_int;

use framelab_sim::Nanos;

use crate::vm::{Error, Stack, Vm};

/// What the built-in profiles charge for one. It is fixed here, so that no price changes what a mod does.
const INSTRUCTION: Nanos = Nanos(4);

/// The run's time, which moves on within a frame as the mod works. So a mod can time itself, and a
/// loop that works until a deadline ends, at the same place in every run.
#[derive(Default)]
pub(crate) struct Clock {
    start_of_frame: Cell<Nanos>,
    instructions_before: Cell<u64>,
    last_reading: Cell<Nanos>,
}

impl Clock {
    pub(crate) fn begin_frame(&self, now: Nanos, vm: &Vm) {
        // Loading takes none of the run's time, and a fixed pace may allow less than the work needs.
        self.start_of_frame.set(now.max(self.last_reading.get()));
        self.instructions_before.set(vm.limits.instructions());
    }
}

/// `clock()` returns the seconds so far.
pub(super) fn read(stack: Stack) -> Result<c_int, Error> {
    let script = stack.script;
    let Clock { start_of_frame, instructions_before, last_reading } = &script.clock;
    // A mind's own count would depend on which other actors share its state.
    let now = script.context.borrow().as_ref().map(|it| it.now()).unwrap_or_else(|| {
        let work =
            Nanos(INSTRUCTION.0 * (script.vm.limits.instructions() - instructions_before.get()));
        last_reading.update(|it| it.max(start_of_frame.get() + work + script.bill.time_spent()));
        last_reading.get()
    });
    stack.push_number(now.seconds());
    Ok(1)
}
