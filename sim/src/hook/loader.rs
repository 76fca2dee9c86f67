//! Loaders: what a call has to do once it takes a detour, and what that is charged.

use bevy_ecs::prelude::Resource;

use crate::ledger::AccountId;
use crate::{Clock, Ledger, Meter};

/// A mod loader, as a small policy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loader {
    /// Each crossing copies its arguments into a new array.
    pub boxes_arguments: bool,
    /// Each crossing builds the chain of handlers from nothing.
    pub rebuilds_chain: bool,
    /// Each handler, at each crossing, gets a callback object with a finalizer.
    pub makes_finalizer: bool,
    /// The detour stays when the last handler is removed.
    pub keeps_detour: bool,
}

impl Loader {
    /// The real loader, which does all four.
    pub const DCCM: Self = Self {
        boxes_arguments: true,
        rebuilds_chain: true,
        makes_finalizer: true,
        keeps_detour: true,
    };
}

/// The run's loader, and the meters for each thing that it may do.
#[derive(Resource, Clone, Copy)]
pub(crate) struct Tolls {
    pub(crate) loader: Loader,
    /// Under the wall clock the loader's work is really done, so that it can be measured.
    pub(super) does_the_work: bool,
    bare_detour: Meter,
    boxed_arguments: Meter,
    handler_call: Meter,
    chain_link: Meter,
    callback: Meter,
}

impl Tolls {
    pub(crate) fn new(loader: Loader, clock: Clock, ledger: &mut Ledger) -> Self {
        Self {
            loader,
            does_the_work: clock == Clock::Wall,
            bare_detour: ledger.meter("loader.bare_detour"),
            boxed_arguments: ledger.meter("loader.boxed_arguments"),
            handler_call: ledger.meter("loader.handler_call"),
            chain_link: ledger.meter("loader.chain_link"),
            callback: ledger.meter("loader.callback"),
        }
    }

    /// What a crossing costs before any handler.
    #[inline(always)]
    pub(crate) fn charge_entry(&self, ledger: &mut Ledger, is_empty: bool, calls: u64) {
        if self.loader.boxes_arguments {
            ledger.count_toll(self.boxed_arguments, calls);
        }
        if is_empty {
            ledger.count_toll(self.bare_detour, calls);
            ledger.count_payers_crossings(calls);
        }
    }

    /// What each handler adds to a crossing, whatever it then does.
    #[inline(always)]
    pub(crate) fn charge_handler(&self, ledger: &mut Ledger, calls: u64) {
        ledger.count_toll(self.handler_call, calls);
        if self.loader.rebuilds_chain {
            ledger.count_toll(self.chain_link, calls);
        }
        if self.loader.makes_finalizer {
            ledger.count_finalizable(self.callback, calls);
        } else if self.loader.rebuilds_chain {
            ledger.count_toll(self.callback, calls);
        }
    }

    /// A loader that does not build the chain at each crossing builds it when handlers change.
    pub(super) fn charge_change(&self, ledger: &mut Ledger, payer: AccountId, handlers: usize) {
        if !self.loader.rebuilds_chain {
            let before = ledger.switch_payer(payer);
            ledger.count_toll(self.chain_link, handlers as u64);
            ledger.switch_payer(before);
        }
    }
}
