//! The loader's toll: what a crossing is charged before any handler has done anything.

use std::sync::Arc;

use super::meters::Meters;
use super::{AccountId, HookId, Ledger, Meter, MeterKind};
use crate::{Bytes, Loader};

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

    /// Who pays for entering the detour: the mod of the oldest handler, which wrote it.
    #[inline(always)]
    pub(super) fn first(&self) -> AccountId {
        self.handlers.first().map_or(self.changed_by, |&(account, _)| account)
    }

    /// The account of each handler that pays a toll.
    #[inline(always)]
    pub(super) fn of_handlers(&self) -> impl Iterator<Item = AccountId> {
        let pays = |&&(_, is_mods_first): &&(_, bool)| is_mods_first || !self.merges_handlers;
        self.handlers.iter().filter(pays).map(|&(account, _)| account)
    }

    /// The account that pays for the detour, if that is bare.
    #[inline(always)]
    pub(super) fn of_bare_detour(&self) -> Option<AccountId> {
        self.handlers.is_empty().then_some(self.changed_by)
    }
}

/// A meter for each thing that a loader may do.
pub(super) struct LoaderMeters {
    bare_detour: Meter,
    boxed_arguments: Meter,
    boxed_call: Meter,
    handler_call: Meter,
    chain_link: Meter,
    callback: Meter,
}

impl LoaderMeters {
    pub(super) fn new(meters: &mut Meters) -> Self {
        Self {
            bare_detour: meters.register(MeterKind::Loader, "loader.bare_detour"),
            boxed_arguments: meters.register(MeterKind::Loader, "loader.boxed_arguments"),
            boxed_call: meters.register(MeterKind::Loader, "loader.boxed_call"),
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
        self.count_payers(payers, calls);
        if self.loader.boxes_arguments {
            self.count_for(payers.first(), self.loader_meters.boxed_arguments, calls);
            self.charge_cold_share(payers.first(), calls);
        }
        if let Some(account) = payers.of_bare_detour() {
            self.count_for(account, self.loader_meters.bare_detour, calls);
        } else if self.loader.boxes_arguments && !self.loader.rebuilds_chain {
            // The price of a rebuilt link includes this call.
            self.count_for(payers.first(), self.loader_meters.boxed_call, calls);
        }
        payers.of_handlers().for_each(|account| self.charge_handler(account, calls));
    }

    /// Counts `calls` crossings for the hook point, and once for each mod that has a part in them.
    #[inline(always)]
    pub(super) fn count_payers(&mut self, payers: &Payers, calls: u64) {
        self.count_crossings(payers.point, payers.handlers.is_empty(), calls);
        let mods = payers.handlers.iter().filter(|it| it.1).map(|it| it.0);
        mods.chain(payers.of_bare_detour()).for_each(|it| self.bill(it).crossings += calls);
    }

    /// The garbage that the profile gives one handler in a crossing.
    pub(super) fn bytes_a_handler(&self) -> Bytes {
        let LoaderMeters { handler_call, chain_link, callback, .. } = self.loader_meters;
        let Loader { rebuilds_chain: rebuilds, makes_finalizer, .. } = self.loader;
        let parts =
            [(handler_call, true), (chain_link, rebuilds), (callback, rebuilds || makes_finalizer)];
        parts.into_iter().map(|(it, is_made)| self.meters.cost(it, is_made.into()).managed).sum()
    }

    /// Charges what one handler adds to `calls` crossings, whatever the handler then does.
    #[inline(always)]
    fn charge_handler(&mut self, account: AccountId, calls: u64) {
        let LoaderMeters { handler_call, chain_link, callback, .. } = self.loader_meters;
        self.count_for(account, handler_call, calls);
        if self.loader.rebuilds_chain {
            self.count_for(account, chain_link, calls);
            self.charge_cold_share(account, calls);
        }
        if self.loader.rebuilds_chain || self.loader.makes_finalizer {
            let finalizers = if self.loader.makes_finalizer { calls } else { 0 };
            self.count_with_finalizers(account, callback, calls, finalizers);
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
        if !self.loader.rebuilds_chain && !self.has_real_runtime() {
            self.count_for(changed_by, self.loader_meters.chain_link, accounts.len() as u64);
        }
    }
}
