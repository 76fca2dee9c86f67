//! Cold caches: a crossing is dearer the longer the loader's code and data have lain unused.
//!
//! In the real game a handler costs 2 us in a tight loop, 2.4 us at a thousand frames a second, and
//! 4.5 us or more at a hundred. What lies between two frames' crossings, be it drawing or waiting,
//! is the frame itself. So a frame's `dt` decides how many of its crossings are cold.

use super::meters::Meters;
use super::{AccountId, Ledger, Meter, MeterKind};
use crate::Nanos;

/// The meter of the loader's work on cold caches. It counts boxed calls and rebuilt links.
pub const COLD_METER: &str = "loader.cold_cache";
/// After a frame of this length all crossings are cold, and after a shorter one that share of them.
/// It is fitted: the published GPU frames take under 2 ms, and the software frames over 7.
pub const COOLING_TIME: Nanos = Nanos::from_millis(8);

/// Shares are counted in these parts, so that a crossing needs no division.
const WHOLE: u64 = 1 << 10;

pub(super) struct ColdCaches {
    meter: Meter,
    share: u64,
    /// The fraction of a count that is carried over to the next crossing.
    carried: u64,
}

impl ColdCaches {
    pub(super) fn new(meters: &mut Meters) -> Self {
        Self { meter: meters.register(MeterKind::Loader, COLD_METER), share: 0, carried: 0 }
    }

    pub(super) fn open_frame(&mut self, dt: Nanos) {
        self.share = dt.min(COOLING_TIME).0 * WHOLE / COOLING_TIME.0;
    }
}

impl Ledger {
    /// Charges `payer` for the cold ones among `parts` of the loader's work.
    #[inline(always)]
    pub(super) fn charge_cold_share(&mut self, payer: AccountId, parts: u64) {
        let cold = self.cold.carried + parts * self.cold.share;
        self.cold.carried = cold % WHOLE;
        self.count_for(payer, self.cold.meter, cold / WHOLE);
    }
}
