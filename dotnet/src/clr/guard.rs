//! Giving the runtime up for lost, when a mod's code will never return. c/guard.c says how.

use std::ffi::c_int;
use std::io::Write;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::Duration;

/// How long mods in C# may run in one frame, or in loading.
const MOST_SECONDS: u32 = 5;
const TICKS_A_SECOND: u32 = 20;
const BETWEEN_INTERRUPTS: Duration = Duration::from_millis(2);
/// Where the platform does not tell.
const USUAL_STACK: usize = 1 << 20;

pub(super) type Function = unsafe extern "C" fn(c_int) -> c_int;

unsafe extern "C" {
    fn framelab_guard(callback: Function, stack_left: usize);
    pub(super) fn framelab_enter(serve: Function, request: c_int) -> c_int;
    pub(super) fn framelab_call_back(callback: c_int) -> c_int;
    pub(super) fn framelab_report_exit();
    safe fn framelab_loss() -> c_int;
    safe fn framelab_lose(cause: c_int);
    safe fn framelab_interrupt();
    safe fn framelab_exit(code: c_int) -> !;
}

/// Why the runtime can never be entered again. c/guard.c has the first three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Loss {
    StackOverflow = 1,
    Aborted,
    Exited,
    TooSlow,
    /// Our own code has failed inside it.
    Broken,
}

impl Loss {
    pub(crate) fn so_far() -> Option<Self> {
        let all = [Self::StackOverflow, Self::Aborted, Self::Exited, Self::TooSlow, Self::Broken];
        let code = framelab_loss();
        all.into_iter().find(|&loss| loss as c_int == code)
    }

    pub(super) fn declare(self) {
        framelab_lose(self as c_int);
    }

    pub(super) fn cause(self) -> String {
        match self {
            Self::StackOverflow => "stack overflow. Does a method call itself with no end?".into(),
            Self::Aborted => {
                "it made .NET abort, as an exception on a thread of its own or a bad pointer does"
                    .into()
            }
            Self::Exited => "it called Environment.Exit".into(),
            Self::TooSlow => {
                format!(
                    "it ran for over {MOST_SECONDS} s in one frame. Is there a loop with no end?"
                )
            }
            Self::Broken => "the runtime has failed".into(),
        }
    }
}

static IS_TIMED: AtomicBool = AtomicBool::new(false);
/// Ticks and not the time of day, so that a process which was suspended is not taken for a slow one.
static TICKS: AtomicU32 = AtomicU32::new(0);

/// Guards this thread, and starts the thread that watches it.
///
/// # Safety
///
/// It is called once, and this thread lasts as long as it enters the runtime.
pub(super) unsafe fn install(callback: Function) {
    // SAFETY: the caller's promise is all that the guard needs.
    unsafe { framelab_guard(callback, stacker::remaining_stack().unwrap_or(USUAL_STACK)) };
    std::thread::spawn(|| {
        while Loss::so_far().is_none() {
            std::thread::sleep(Duration::from_secs(1) / TICKS_A_SECOND);
            if IS_TIMED.load(Relaxed)
                && TICKS.fetch_add(1, Relaxed) >= MOST_SECONDS * TICKS_A_SECOND
            {
                Loss::TooSlow.declare();
            }
        }
        loop {
            framelab_interrupt();
            std::thread::sleep(BETWEEN_INTERRUPTS);
        }
    });
}

/// Runs `work` with the mods' time limit running, or stopped.
pub(crate) fn with_time_limit<T>(is_running: bool, work: impl FnOnce() -> T) -> T {
    let before = IS_TIMED.load(Relaxed);
    IS_TIMED.store(is_running, Relaxed);
    let result = work();
    IS_TIMED.store(before, Relaxed);
    result
}

/// Gives mods their whole time again.
pub(crate) fn renew_time_limit() {
    TICKS.store(0, Relaxed);
}

/// If the runtime has been lost, ends the process now with `code`. An ordinary exit might never end.
pub fn exit_if_lost(code: u8) {
    if Loss::so_far().is_some() {
        _ = std::io::stdout().flush();
        framelab_exit(code.into());
    }
}
