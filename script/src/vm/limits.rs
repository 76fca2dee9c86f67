//! Counting a mod's work, and stopping one that does not end.
//!
//! Three things stop it. A count of instructions does so at the same place in every run. Real time
//! catches loops of few but slow instructions. If even that is not noticed, the process ends.

use std::cell::Cell;
use std::io::Write;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Once, PoisonError, Weak};
use std::time::Duration;

/// The limits of each mod, in one frame or while it loads.
pub(crate) const MAX_INSTRUCTIONS: u64 = 200_000_000;
pub(crate) const MAX_SECONDS: u32 = 4;
const LAST_RESORT_SECONDS: u32 = 7;
/// Time is counted in ticks, not read from a clock, so suspending the process costs a mod nothing.
const TICKS_PER_SECOND: u32 = 20;

/// c/user.h has the same struct. C updates the counts without atomics, so only the state's own thread
/// may touch them. The watchdog writes only `limit`.
#[repr(C)]
#[derive(Default)]
struct Counts {
    instructions: AtomicU64,
    limit: AtomicU64,
    visits: AtomicU64,
    ignores_gc_metamethods: AtomicBool,
}

unsafe extern "C" {
    /// Makes Lua count in `counts` on this thread, until the next call. Returns the counts before.
    fn framelab_swap_counts(counts: *const Counts) -> *const Counts;
}

/// What a state shares with the watchdog's thread.
#[derive(Default)]
struct Watched {
    counts: Counts,
    /// Whether the mod's own code is running, and not the host's on its behalf.
    is_running: AtomicBool,
    ticks: AtomicU32,
    name: String,
}

static WATCHED: Mutex<Vec<Weak<Watched>>> = Mutex::new(Vec::new());

/// One state's counts and limits.
pub(crate) struct Limits {
    watched: Arc<Watched>,
    /// In instructions, for the message. Being a `Cell`, it also keeps other threads from the counts.
    allowance: Cell<u64>,
}

impl Limits {
    pub(super) fn start(name: &str) -> Self {
        static WATCHDOG: Once = Once::new();
        WATCHDOG.call_once(|| _ = std::thread::spawn(run_watchdog));
        let watched = Arc::new(Watched { name: name.to_owned(), ..Watched::default() });
        WATCHED.lock().unwrap_or_else(PoisonError::into_inner).push(Arc::downgrade(&watched));
        let limits = Self { watched, allowance: Cell::new(0) };
        limits.renew();
        limits
    }

    /// Instructions run so far.
    pub(crate) fn instructions(&self) -> u64 {
        self.watched.counts.instructions.load(Relaxed)
    }

    /// Values marked and objects swept by the collector so far.
    pub(crate) fn visits(&self) -> u64 {
        self.watched.counts.visits.load(Relaxed)
    }

    /// Makes the collector ignore `__mode` and `__gc`, so that no script can tell when it runs.
    pub(crate) fn ignore_gc_metamethods(&self) {
        self.watched.counts.ignores_gc_metamethods.store(true, Relaxed);
    }

    /// Resets both limits.
    pub(super) fn renew(&self) {
        self.watched.ticks.store(0, Relaxed);
        self.allow(MAX_INSTRUCTIONS, 0);
    }

    /// Lets the state run what is left of an `allowance` of instructions, unless its time is up.
    pub(crate) fn allow(&self, allowance: u64, used: u64) {
        let limit = self.instructions() + allowance.saturating_sub(used);
        let has_time = self.watched.ticks.load(Relaxed) < MAX_SECONDS * TICKS_PER_SECOND;
        self.watched.counts.limit.store(if has_time { limit } else { 0 }, Relaxed);
        self.allowance.set(allowance);
    }

    /// From now on, each instruction is an error.
    pub(super) fn stop(&self) {
        self.watched.counts.limit.store(0, Relaxed);
    }

    /// Why the state was stopped, if it was.
    pub(super) fn overrun(&self) -> Option<String> {
        let limit = self.watched.counts.limit.load(Relaxed);
        (self.instructions() > limit).then(|| {
            let millions = self.allowance.get() / 1_000_000;
            let allowance = match limit {
                0 => format!("{MAX_SECONDS} s"),
                _ => format!("{millions} million instructions"),
            };
            format!(
                "it ran for over {allowance} in one frame, and was stopped. Is there an endless loop?"
            )
        })
    }

    /// Runs `work`, which may call this state's Lua.
    #[inline]
    pub(super) fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        struct Outer(*const Counts);
        impl Drop for Outer {
            fn drop(&mut self) {
                // SAFETY: these counts are static, or are those of a `during` that is still running.
                unsafe { framelab_swap_counts(self.0) };
            }
        }
        // SAFETY: `_outer` takes the pointer back before this borrow ends, even in a panic.
        let _outer = Outer(unsafe { framelab_swap_counts(&self.watched.counts) });
        self.with_running(true, work)
    }

    /// Runs `work` with the clock of the time limit running, or stopped.
    #[inline]
    pub(super) fn with_running<T>(&self, is_running: bool, work: impl FnOnce() -> T) -> T {
        let before = self.watched.is_running.load(Relaxed);
        self.watched.is_running.store(is_running, Relaxed);
        let result = work();
        self.watched.is_running.store(before, Relaxed);
        result
    }
}

impl Watched {
    fn tick(&self) {
        let ticks = self.ticks.fetch_add(self.is_running.load(Relaxed).into(), Relaxed);
        if ticks >= LAST_RESORT_SECONDS * TICKS_PER_SECOND {
            let name = &self.name;
            _ = writeln!(
                std::io::stderr(),
                "error: mod `{name}` has been in one call of a library for {LAST_RESORT_SECONDS} s, and cannot be stopped"
            );
            std::process::exit(3);
        } else if ticks >= MAX_SECONDS * TICKS_PER_SECOND {
            self.counts.limit.store(0, Relaxed);
        }
    }
}

fn run_watchdog() {
    loop {
        std::thread::sleep(Duration::from_secs(1) / TICKS_PER_SECOND);
        let mut watched = WATCHED.lock().unwrap_or_else(PoisonError::into_inner);
        watched.retain(|watch| watch.upgrade().map(|watch| watch.tick()).is_some());
    }
}
