//! Which of the mods' costs the stutter comes from.
//!
//! A frame stutters if it misses a refresh, or without vsync if it is over 20 ms. A cost is to blame for
//! each such frame that would have been on time without it. Two costs may be to blame for one frame.

use framelab_sim::{Clock, Ledger, MeterKind, Nanos};

use crate::statistics::{SLOW, rounded};

#[derive(Default)]
pub(super) struct Blame {
    /// In the order of the ledger's accounts.
    accounts: Vec<AccountBlame>,
    /// The frames that would have been on time without their managed collection.
    frames_by_pauses: u64,
}

#[derive(Clone, Copy, Default)]
struct AccountBlame {
    /// The account's time up to the frame before.
    time: Nanos,
    /// The frames that would have been on time without the account's time in them.
    frames: u64,
    /// Those of them that are among `frames_by_pauses` too.
    frames_by_pauses: u64,
}

impl Blame {
    pub(super) fn add_last_frame(&mut self, ledger: &Ledger) {
        // Accounts hold modelled times, which are no part of a measured frame.
        if ledger.clock() == Clock::Wall {
            return;
        }
        let frame = ledger.last_frame();
        let excess = frame.work.saturating_sub(frame.deadline.unwrap_or(SLOW));
        let jitter = frame.work.0 as f64 / frame.before_jitter.0.max(1) as f64;
        let decides = |time: Nanos| excess > Nanos::ZERO && time.scaled(jitter) >= excess;
        let collecting = ledger.meters_in_frame().filter(|it| it.kind == MeterKind::Pause);
        let is_by_pause = frame.collections > 0
            && frame.host_collections == 0
            && decides(collecting.map(|it| it.time).sum());
        self.frames_by_pauses += u64::from(is_by_pause);

        self.accounts.resize(ledger.accounts().len(), AccountBlame::default());
        for (blame, account) in self.accounts.iter_mut().zip(ledger.accounts()) {
            let before = std::mem::replace(&mut blame.time, account.bill.time());
            if decides(blame.time.saturating_sub(before)) {
                blame.frames += 1;
                blame.frames_by_pauses += u64::from(is_by_pause);
            }
        }
    }

    /// The frames that the account at `index` is to blame for. Garbage decides how many collections
    /// there are, so it gets its `garbage_share` of theirs.
    pub(super) fn frames(&self, index: usize, garbage_share: f64) -> f64 {
        let own = self.accounts.get(index).copied().unwrap_or_default();
        let by_pauses = (self.frames_by_pauses - own.frames_by_pauses) as f64 * garbage_share;
        rounded(own.frames as f64 + by_pauses)
    }
}
