//! State that call sites share with the ledger, since looking up a resource costs more than a call.
//!
//! These are atomic only because Bevy's resources must be `Sync`. A world runs on one thread, so a
//! plain load and store will do, where a locked add would cost more than the call that it counts.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::AccountId;

#[derive(Debug, Default)]
pub(crate) struct Counter(AtomicU64);

impl Counter {
    #[inline]
    pub(crate) fn add_one(&self) {
        self.set(self.get() + 1);
    }

    #[inline]
    pub(crate) fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }

    #[inline]
    pub(crate) fn set(&self, count: u64) {
        self.0.store(count, Relaxed);
    }

    pub(super) fn clear(&self) {
        self.set(0);
    }
}

/// The state of one hook point that all its call sites share.
#[derive(Debug, Default)]
pub(crate) struct HookState {
    /// The point's calls in the whole run.
    pub(crate) calls: Counter,
    /// Goes up with each change to the point's chain, so that call sites know to copy it again.
    pub(crate) version: Counter,
    has_detour: AtomicBool,
}

impl HookState {
    #[inline]
    pub(crate) fn has_detour(&self) -> bool {
        self.has_detour.load(Relaxed)
    }

    pub(crate) fn set_detour(&self, has_detour: bool) {
        self.has_detour.store(has_detour, Relaxed);
    }
}

/// The part of the ledger that the call sites of every hook point write to.
#[derive(Debug, Default)]
pub(crate) struct SharedCounters {
    /// Calls of any hook point in this frame. They are priced as the frame closes.
    pub(crate) calls_in_frame: Counter,
    /// The handlers of all the crossings that are under way.
    pub(crate) handlers_under_way: Counter,
    payer: AtomicUsize,
}

impl SharedCounters {
    /// The account that pays for the code that is running.
    #[inline]
    pub(crate) fn payer(&self) -> AccountId {
        AccountId(self.payer.load(Relaxed))
    }

    #[inline]
    pub(crate) fn set_payer(&self, payer: AccountId) {
        self.payer.store(payer.0, Relaxed);
    }
}
