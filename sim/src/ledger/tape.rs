//! The tape: a record of what a ledger was charged for, without the prices.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::own_work::Change;
use super::{AccountId, Ledger, Meter};
use crate::{Bytes, Nanos, Phase};

/// A frame with more charges than this is no quicker to follow than to play.
const MOST_CHARGES: usize = 100_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Work {
    /// Units of a meter that the loader has done, and the finalizers that they made.
    Loader { meter: Meter, count: u64, finalizers: u64 },
    /// Units of a meter that are the payer's own work.
    Own { meter: Meter, count: u64, change: Option<Change> },
    /// Own work whose cost a mod has stated.
    Spent { time: Nanos, managed: Bytes, change: Option<Change> },
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Charge {
    pub(super) payer: AccountId,
    pub(super) work: Work,
}

/// A moment at which the ledger does more than add.
#[derive(Clone, Copy)]
pub(super) enum Mark {
    ForgetSetUp,
    OpenFrame { dt: Nanos },
    EnterPhase { phase: Phase, calls: u64 },
    CloseFrame,
}

/// The charges up to a mark.
pub(super) struct Stretch {
    pub(super) charges: Range<usize>,
    /// Each distinct charge, with how often it was made.
    pub(super) sums: Vec<(Charge, u64)>,
    pub(super) end: Mark,
}

/// What a ledger has been charged for since the tape was last wound back.
#[derive(Default)]
pub(super) struct Tape {
    pub(super) charges: Vec<Charge>,
    pub(super) stretches: Vec<Stretch>,
    /// Whether the game has seen a time, which other prices would have made another, or the tape
    /// is full.
    is_spoilt: AtomicBool,
}

impl Tape {
    pub(super) fn is_spoilt(&self) -> bool {
        self.is_spoilt.load(Relaxed)
    }

    #[inline(never)]
    fn add(&mut self, charge: Charge) {
        if self.charges.len() < MOST_CHARGES {
            self.charges.push(charge);
        } else {
            *self.is_spoilt.get_mut() = true;
        }
    }

    fn mark(&mut self, end: Mark) {
        let charges = self.stretches.last().map_or(0, |it| it.charges.end)..self.charges.len();
        let mut sums = BTreeMap::new();
        self.charges[charges.clone()].iter().for_each(|&it| *sums.entry(it).or_default() += 1);
        self.stretches.push(Stretch { charges, sums: sums.into_iter().collect(), end });
    }
}

impl Ledger {
    /// Records all work from now on, for [`Repricing`](super::Repricing)s. Call it before any work.
    #[doc(hidden)]
    pub fn start_tape(&mut self) {
        self.tape = Some(Box::default());
    }

    /// Records no more work.
    #[doc(hidden)]
    pub fn stop_tape(&mut self) {
        self.tape = None;
    }

    /// Forgets the work that every repricing has followed.
    #[doc(hidden)]
    pub fn wind_tape_back(&mut self) {
        let Some(tape) = &mut self.tape else { return };
        let followed = tape.stretches.last().map_or(0, |it| it.charges.end);
        tape.charges.drain(..followed);
        tape.stretches.clear();
    }

    #[inline(always)]
    pub(super) fn tape_charge(&mut self, payer: AccountId, work: Work) {
        if let Some(tape) = &mut self.tape {
            tape.add(Charge { payer, work });
        }
    }

    pub(super) fn tape_mark(&mut self, mark: Mark) {
        self.tape.iter_mut().for_each(|tape| tape.mark(mark));
    }

    pub(super) fn spoil_tape(&self) {
        self.tape.iter().for_each(|tape| tape.is_spoilt.store(true, Relaxed));
    }
}
