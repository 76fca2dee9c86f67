//! What call sites share with the ledger, since looking up a resource costs more than a call.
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
        self.0.store(self.get() + 1, Relaxed);
    }

    #[inline]
    pub(crate) fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }

    pub(super) fn clear(&self) {
        self.0.store(0, Relaxed);
    }
}

/// One hook point's.
#[derive(Debug, Default)]
pub(crate) struct Gate {
    pub(crate) detoured: AtomicBool,
    pub(crate) calls: Counter,
    /// To its handlers or its toll.
    pub(crate) changes: Counter,
    /// The crossings on its tab, or 0 if it has none open.
    pub(crate) tab: Counter,
}

/// Every hook point's.
#[derive(Debug, Default)]
pub(crate) struct Till {
    /// In this frame.
    pub(crate) calls: Counter,
    payer: AtomicUsize,
}

impl Till {
    #[inline]
    pub(crate) fn payer(&self) -> AccountId {
        AccountId(self.payer.load(Relaxed))
    }

    /// Charges what follows to `payer`, and gives the payer before it.
    #[inline]
    pub(crate) fn switch_payer(&self, payer: AccountId) -> AccountId {
        let before = self.payer();
        self.payer.store(payer.0, Relaxed);
        before
    }
}
