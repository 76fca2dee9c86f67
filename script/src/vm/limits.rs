//! Counting a mod's work, and stopping one that does not end.
//!
//! Three things stop it. A count of instructions does so at the same place in every run. Real time
//! catches loops of few but slow instructions. If even that is not noticed, the process ends.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Once, PoisonError, Weak};
use std::time::Duration;

/// For each mod, in one frame or while it loads.
pub(crate) const MOST_INSTRUCTIONS: u64 = 200_000_000;
pub(crate) const MOST_SECONDS: u32 = 4;
const LAST_RESORT_SECONDS: u32 = 7;
/// Time is counted in ticks, not read from a clock, so being suspended costs a mod nothing.
const TICKS_PER_SECOND: u32 = 20;

/// c/user.h has the same struct. Only the state's own thread adds to the counts.
#[repr(C)]
#[derive(Default)]
pub(crate) struct Counts {
    pub(crate) instructions: AtomicU64,
    limit: AtomicU64,
    /// Values marked and objects swept by the collector.
    pub(crate) visits: AtomicU64,
    /// Whether the collector ignores `__mode` and `__gc`, so that nothing can tell when it runs.
    pub(crate) is_unseen: AtomicBool,
}

unsafe extern "C" {
    safe fn framelab_swap_counts(counts: *const Counts) -> *const Counts;
}

/// One state's counts, as the watchdog's thread sees them too.
#[derive(Default)]
pub(crate) struct Watch {
    pub(crate) counts: Counts,
    /// Whether its own code is running, and not the host's on its behalf.
    is_running: AtomicBool,
    ticks: AtomicU32,
    /// In instructions, for the message.
    allowance: AtomicU64,
    name: String,
}

static WATCHED: Mutex<Vec<Weak<Watch>>> = Mutex::new(Vec::new());

impl Watch {
    pub(super) fn start(name: &str) -> Arc<Self> {
        static WATCHDOG: Once = Once::new();
        WATCHDOG.call_once(|| _ = std::thread::spawn(keep_watch));
        let watch = Arc::new(Self { name: name.to_owned(), ..Self::default() });
        WATCHED.lock().unwrap_or_else(PoisonError::into_inner).push(Arc::downgrade(&watch));
        watch.renew();
        watch
    }

    /// Gives it a whole allowance again.
    pub(super) fn renew(&self) {
        self.ticks.store(0, Relaxed);
        self.allow(MOST_INSTRUCTIONS, 0);
    }

    /// Gives it what is left of an `allowance` of instructions, unless its real time is up.
    pub(crate) fn allow(&self, allowance: u64, used: u64) {
        let limit = self.counts.instructions.load(Relaxed) + allowance.saturating_sub(used);
        let has_time = self.ticks.load(Relaxed) < MOST_SECONDS * TICKS_PER_SECOND;
        self.counts.limit.store(if has_time { limit } else { 0 }, Relaxed);
        self.allowance.store(allowance, Relaxed);
    }

    /// From now on each of its instructions is an error.
    pub(super) fn stop(&self) {
        self.counts.limit.store(0, Relaxed);
    }

    /// Why it was stopped, if it was.
    pub(super) fn overrun(&self) -> Option<String> {
        let limit = self.counts.limit.load(Relaxed);
        (self.counts.instructions.load(Relaxed) > limit).then(|| {
            let millions = self.allowance.load(Relaxed) / 1_000_000;
            let allowance = match limit {
                0 => format!("{MOST_SECONDS} s"),
                _ => format!("{millions} million instructions"),
            };
            format!(
                "it ran for over {allowance} in one frame, and was stopped. Does this ever end?"
            )
        })
    }

    /// Runs `work`, which may call this state's Lua.
    #[inline]
    pub(super) fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = framelab_swap_counts(&self.counts);
        let result = self.with_running(true, work);
        framelab_swap_counts(before);
        result
    }

    #[inline]
    pub(super) fn with_running<T>(&self, is_running: bool, work: impl FnOnce() -> T) -> T {
        let before = self.is_running.load(Relaxed);
        self.is_running.store(is_running, Relaxed);
        let result = work();
        self.is_running.store(before, Relaxed);
        result
    }

    fn tick(&self) {
        let ticks = self.ticks.fetch_add(self.is_running.load(Relaxed).into(), Relaxed);
        if ticks >= LAST_RESORT_SECONDS * TICKS_PER_SECOND {
            let name = &self.name;
            eprintln!(
                "error: mod `{name}` has been in one call of a library for {LAST_RESORT_SECONDS} s, and cannot be stopped"
            );
            std::process::exit(3);
        } else if ticks >= MOST_SECONDS * TICKS_PER_SECOND {
            self.stop();
        }
    }
}

fn keep_watch() {
    loop {
        std::thread::sleep(Duration::from_secs(1) / TICKS_PER_SECOND);
        let mut watched = WATCHED.lock().unwrap_or_else(PoisonError::into_inner);
        watched.retain(|watch| watch.upgrade().map(|watch| watch.tick()).is_some());
    }
}
