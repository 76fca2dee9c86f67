//! The loader's toll: what a crossing is charged before any handler has done anything.

use std::sync::Arc;

use super::meters::Meters;
use super::{AccountId, HookId, Ledger, Meter, MeterKind};

/// The accounts that pay for the crossings of one hook point.
#[derive(Clone)]
pub(crate) struct Payers {
    pub(crate) point: HookId,
    /// Each handler's account, oldest first, and whether it is its mod's first handler here.
    handlers: Arc<[(AccountId, bool)]>,
    /// Whoever last added or removed a handler. If none is left, they pay for the bare detour.
    pub(crate) changed_by: AccountId,
    /// The `merge` what-if: only each mod's first handler pays.
    pub(crate) merges_handlers: bool,
}

impl Payers {
    pub(crate) fn new(point: HookId) -> Self {
        Self { point, handlers: Arc::new([]), changed_by: AccountId::HOST, merges_handlers: false }
    }
}

/// A meter for each thing that a loader may do.
pub(super) struct LoaderMeters {
    bare_detour: Meter,
    boxed_arguments: Meter,
    handler_call: Meter,
    chain_link: Meter,
    callback: Meter,
}

impl LoaderMeters {
    pub(super) fn new(meters: &mut Meters) -> Self {
        Self {
            bare_detour: meters.register(MeterKind::Loader, "loader.bare_detour"),
            boxed_arguments: meters.register(MeterKind::Loader, "loader.boxed_arguments"),
            handler_call: meters.register(MeterKind::Loader, "loader.handler_call"),
            chain_link: meters.register(MeterKind::Loader, "loader.chain_link"),
            callback: meters.register(MeterKind::Loader, "loader.callback"),
        }
    }
}

impl Ledger {
    /// Counts `calls` crossings of a hook point, and charges the loader's toll for them.
    #[inline(always)]
    pub(crate) fn charge_crossings(&mut self, payers: &Payers, calls: u64) {
        let is_bare = payers.handlers.is_empty();
        self.count_crossings(payers.point, is_bare, calls);

        // The oldest handler wrote the detour, so its mod pays for entering it.
        let first = payers.handlers.first().map_or(payers.changed_by, |&(account, _)| account);
        if self.loader.boxes_arguments {
            self.count_for(first, self.loader_meters.boxed_arguments, calls);
        }
        if is_bare {
            self.count_for(first, self.loader_meters.bare_detour, calls);
            self.bill(first).crossings += calls;
        }

        for &(account, is_mods_first) in payers.handlers.iter() {
            if is_mods_first {
                self.bill(account).crossings += calls;
            }
            if is_mods_first || !payers.merges_handlers {
                self.charge_handler(account, calls);
            }
        }
    }

    /// Charges what one handler adds to `calls` crossings, whatever the handler then does.
    #[inline(always)]
    fn charge_handler(&mut self, account: AccountId, calls: u64) {
        let LoaderMeters { handler_call, chain_link, callback, .. } = self.loader_meters;
        self.count_for(account, handler_call, calls);
        if self.loader.rebuilds_chain {
            self.count_for(account, chain_link, calls);
        }
        if self.loader.rebuilds_chain || self.loader.makes_finalizer {
            let cost = self.meters.count(callback, calls);
            self.charge(account, cost, if self.loader.makes_finalizer { calls } else { 0 });
        }
    }

    /// Records that a hook point's handlers are now those of `accounts`, oldest first.
    pub(crate) fn change_payers(
        &mut self,
        payers: &mut Payers,
        accounts: &[AccountId],
        changed_by: AccountId,
    ) {
        let handlers = accounts.iter().enumerate().map(|(index, &account)| {
            let is_mods_first = !accounts[..index].contains(&account);
            self.accounts[account.0].has_second_handler |= !is_mods_first;
            (account, is_mods_first)
        });
        (payers.handlers, payers.changed_by) = (handlers.collect(), changed_by);

        // A loader that does not build the chain at each crossing builds it now.
        if !self.loader.rebuilds_chain {
            self.count_for(changed_by, self.loader_meters.chain_link, accounts.len() as u64);
        }
    }
}
