//! Charging what a [`ManagedRuntime`] has measured. Jitter never stretches a measured time.

use std::sync::Arc;

use bevy_ecs::prelude::World;

use super::meters::Cost;
use super::{AccountId, Ledger, Meter, MeterKind, Payers};
use crate::units::Picos;
use crate::{Bytes, Crossing, ManagedRuntime, Usage};

/// The meter of the bytes that the real runtime's loader allocates only to reach the profile's.
pub const PADDING_METER: &str = "dotnet.padding";
/// The meter of the real runtime's loader, which counts one for each handler or bare detour crossed.
pub const TOLL_METER: &str = "dotnet.toll";

/// The runtime, and a meter for each thing that it measures.
pub(super) struct Measuring {
    runtime: Arc<dyn ManagedRuntime>,
    toll: Meter,
    padding: Meter,
    mod_code: Meter,
    compiling: Meter,
}

impl Ledger {
    /// From now on `runtime` takes every crossing and all managed garbage.
    #[doc(hidden)]
    pub fn use_runtime(&mut self, runtime: Arc<dyn ManagedRuntime>) {
        let mut meter = |kind, name| self.meters.register_measured(kind, name);
        self.measuring = Some(Measuring {
            runtime,
            toll: meter(MeterKind::Loader, TOLL_METER),
            padding: meter(MeterKind::Loader, PADDING_METER),
            mod_code: meter(MeterKind::CSharp, "dotnet.mod_code"),
            compiling: meter(MeterKind::Compiling, "dotnet.jit"),
        });
    }

    /// Whether the loader's toll and the managed heap's pauses are measured, and not modelled.
    #[doc(hidden)]
    #[inline]
    pub fn has_real_runtime(&self) -> bool {
        self.measuring.is_some()
    }

    pub(super) fn runtime(&self) -> Option<&Arc<dyn ManagedRuntime>> {
        self.measuring.as_ref().map(|it| &it.runtime)
    }

    /// Charges the running mod for a stretch of its managed code.
    #[doc(hidden)]
    pub fn charge_managed_code(&mut self, usage: Usage) {
        let Some(Measuring { mod_code, .. }) = self.measuring else { return };
        let payer = self.counters.payer();
        let time = Picos::from_nanos(usage.time.scaled(self.time_scale(payer)));
        let bill = self.bill(payer);
        bill.own_time.add(time);
        bill.own_measured_time.add(time);
        bill.own_garbage += usage.garbage;
        // Even a handler that only passes the call on takes time, but it makes no garbage.
        bill.has_own_work |= usage.garbage > Bytes::ZERO;
        self.charge_measured(payer, mod_code, 1, time, usage.garbage);
        self.charge_stops(payer, &usage);
    }

    /// Really allocates `bytes` for `payer`. The time of that is in the price of the work already.
    pub(super) fn allocate_for(&mut self, payer: AccountId, bytes: Bytes) {
        let Some(usage) = self.runtime().map(|it| it.allocate(bytes)) else { return };
        self.charge_real_garbage(payer, usage.garbage);
        usage.pauses.into_iter().for_each(|pause| self.charge_real_pause(pause));
    }

    /// Counts one crossing, and describes it for the runtime.
    fn count_real_crossing<'a>(&mut self, payers: &Payers, arguments: &'a [u64]) -> Crossing<'a> {
        self.count_payers(payers, 1);
        for account in payers.of_handlers() {
            self.bill(account).finalizers += u64::from(self.loader.makes_finalizer);
        }
        let (handlers, bytes_a_handler) = (payers.of_handlers().count(), self.bytes_a_handler());
        Crossing { loader: self.loader, arguments, handlers, bytes_a_handler }
    }

    /// Takes `calls` crossings through the runtime, with no code behind the handlers.
    pub(crate) fn cross_with_no_code(&mut self, payers: &Payers, calls: u64) {
        let Some(runtime) = self.runtime().cloned() else { return };
        for _ in 0..calls {
            // Most functions are methods with no argument but their object.
            let crossing = self.count_real_crossing(payers, &[0]);
            let back = runtime.cross(&crossing, &mut |there| self.share_toll(payers, &there, 1));
            self.share_toll(payers, &back, 0);
        }
    }

    /// The loader does the same for each handler, so each pays the same. A crossing is measured in
    /// two stretches, and the meters `count` only one of them.
    fn share_toll(&mut self, payers: &Payers, usage: &Usage, count: u64) {
        let Some(Measuring { toll, padding, .. }) = self.measuring else { return };
        let shares = payers.of_handlers().count().max(1) as u64;
        let accounts = payers.of_handlers().chain(payers.of_bare_detour());
        for (index, account) in (0..).zip(accounts) {
            let share = |all: u64| (all + index) / shares;
            let time = Picos(share(Picos::from_nanos(usage.time).0));
            let needed = Bytes(share(usage.garbage.0.saturating_sub(usage.padding.0)));
            self.charge_measured(account, toll, count, time, needed);
            if usage.padding > Bytes::ZERO {
                let added = Bytes(share(usage.padding.0));
                self.charge_measured(account, padding, count, Picos::default(), added);
            }
        }
        self.charge_stops(payers.first(), usage);
    }

    /// Charges the times for which the runtime stopped the code: to compile it, and to collect.
    fn charge_stops(&mut self, payer: AccountId, usage: &Usage) {
        if let Some(meter) = self.measuring.as_ref().map(|it| it.compiling)
            && usage.compiling.0 > 0
        {
            self.charge_measured(payer, meter, 1, Picos::from_nanos(usage.compiling), Bytes::ZERO);
        }
        usage.pauses.iter().for_each(|&pause| self.charge_real_pause(pause));
    }

    fn charge_measured(
        &mut self,
        payer: AccountId,
        meter: Meter,
        count: u64,
        time: Picos,
        managed: Bytes,
    ) {
        self.meters.add_measured(meter, count, Cost { time, managed, host: Bytes::ZERO });
        self.measured.add(time);
        let bill = self.bill(payer);
        bill.time.add(time);
        bill.measured_time.add(time);
        self.charge_real_garbage(payer, managed);
    }

    fn charge_real_garbage(&mut self, payer: AccountId, bytes: Bytes) {
        self.bill(payer).garbage += bytes;
        self.frame.garbage += bytes;
        self.heaps.real_young_bytes += bytes;
    }
}

/// Takes one crossing through the runtime's loader, from inside which it runs `handlers`.
pub(crate) fn cross_for_real(
    world: &mut World,
    payers: &Payers,
    arguments: &[u64],
    handlers: &mut dyn FnMut(&mut World),
) {
    let mut ledger = world.resource_mut::<Ledger>();
    let Some(runtime) = ledger.runtime().cloned() else { return handlers(world) };
    let crossing = ledger.count_real_crossing(payers, arguments);
    let back = runtime.cross(&crossing, &mut |there| {
        world.resource_mut::<Ledger>().share_toll(payers, &there, 1);
        handlers(world);
    });
    world.resource_mut::<Ledger>().share_toll(payers, &back, 0);
}
