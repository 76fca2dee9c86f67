//! Pricing a run's work again, heaps and all, without playing it again.
//!
//! At a fixed pace no cost decides what the game does. So a second ledger that is charged for the same
//! work, in the same order, ends exactly as it would have in a run of its own.

use super::meters::Cost;
use super::tape::{Charge, Mark, Stretch, Work};
use super::{Account, Bill, FrameRecord, Ledger, Purpose};
use crate::{Bytes, FrameTime, Settings};

/// Beyond this many collections, a run is better off in a process of its own: the ledger keeps each.
const MOST_COLLECTIONS_KEPT: usize = 4_000;

/// A ledger with other prices, which follows the tape of one that is being played.
pub struct Repricing {
    ledger: Ledger,
    time: FrameTime,
}

impl Repricing {
    /// `settings` may differ from the played ledger's only in their profile's prices, jitter and heaps.
    pub fn new(settings: Settings) -> Self {
        let Settings { seed, jitter_seed, profile, loader, clock, pace, game_loop } = settings;
        let ledger = Ledger::new(profile, loader, clock, seed, jitter_seed);
        Self { ledger, time: FrameTime::new(pace, &game_loop) }
    }

    /// Its frames, bills, meters and collections. It counts no hook, and has no span within a phase.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// Charges what is on the tape of `played`, which has just closed a frame. Gives false if these
    /// prices need a run of their own.
    pub fn follow(&mut self, played: &Ledger) -> bool {
        let Some(tape) = played.tape.as_ref().filter(|it| !it.is_spoilt()) else { return false };
        let ledger = &mut self.ledger;
        let is_unpriced = ledger.frames() == 0 && !ledger.unpriced_meters().is_empty();
        if is_unpriced || !ledger.meters.keep_up_with(&played.meters) {
            return false;
        }
        ledger.accounts.resize(played.accounts.len(), Account::new(None, Purpose::OwnWork));
        for Stretch { charges, sums, end } in &tape.stretches {
            // The order of charges matters only if one of them sets off a collection.
            if ledger.has_room_for(sums) {
                sums.iter().for_each(|&(charge, times)| ledger.charge_again(charge, times));
            } else {
                tape.charges[charges.clone()].iter().for_each(|&it| ledger.charge_again(it, 1));
            }
            match *end {
                Mark::ForgetSetUp => ledger.forget_set_up(),
                Mark::OpenFrame { dt } => ledger.open_frame(dt),
                Mark::EnterPhase { phase, calls } => {
                    ledger.counters.calls_in_frame.set(calls);
                    ledger.switch_phase(phase);
                }
                Mark::CloseFrame => {
                    ledger.counters.calls_in_frame.set(0);
                    ledger.frame.take_counts(&played.last_frame);
                    ledger.end_frame(&mut self.time);
                }
            }
        }
        ledger.collections().len() <= MOST_COLLECTIONS_KEPT
    }

    /// Makes `played` the ledger of a run at these prices. It must play no further frame.
    pub fn replace_prices_of(self, played: &mut Ledger) {
        let Ledger { meters, heaps, accounts, last_frame, .. } = self.ledger;
        (played.meters, played.heaps, played.last_frame) = (meters, heaps, last_frame);
        for (account, repriced) in played.accounts.iter_mut().zip(accounts) {
            let Bill { crossings, altered_calls, has_own_work, .. } = account.bill;
            account.bill = Bill { crossings, altered_calls, has_own_work, ..repriced.bill };
        }
    }
}

impl FrameRecord {
    /// Copies what no price changes.
    fn take_counts(&mut self, played: &Self) {
        (self.crossings, self.empty_crossings) = (played.crossings, played.empty_crossings);
        (self.script_garbage, self.script_heap) = (played.script_garbage, played.script_heap);
        (self.script_collecting, self.spent) = (played.script_collecting, played.spent);
    }
}

impl Ledger {
    /// The cost of `work`, before any what-if.
    fn price(&self, work: Work) -> Cost {
        match work {
            Work::Loader { meter, count, .. } | Work::Own { meter, count, .. } => {
                self.meters.cost(meter, count)
            }
            Work::Spent { time, managed, .. } => Cost::stated(time, managed),
        }
    }

    fn has_room_for(&self, sums: &[(Charge, u64)]) -> bool {
        let costs = sums.iter().map(|&(charge, times)| self.price(charge.work).times(times));
        let add = |a: Bytes, b: Bytes| Bytes(a.0.saturating_add(b.0));
        let (managed, host) = costs.fold(Default::default(), |(managed, host), cost| {
            (add(managed, cost.managed), add(host, cost.host))
        });
        self.heaps.have_room_for(managed, host)
    }

    fn charge_again(&mut self, Charge { payer, work }: Charge, times: u64) {
        let once = self.price(work);
        match work {
            Work::Loader { meter, count, finalizers } => {
                self.meters.count(meter, count * times);
                self.charge(payer, once.times(times), finalizers * times);
            }
            Work::Own { meter, count, change } => {
                let charged = once.changed(change).times(times);
                let priced = self.meters.count(meter, count * times);
                self.meters.correct(meter, priced, charged);
                self.charge_as_own(payer, charged);
            }
            Work::Spent { change, .. } => {
                self.charge_as_own(payer, once.changed(change).times(times));
            }
        }
    }
}
