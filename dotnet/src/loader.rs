//! Real .NET as the ledger's [`ManagedRuntime`]: our loader in C#, and the real heap.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use framelab_document::InputError;
use framelab_script::ApiValue::Integer;
use framelab_sim::{
    Bytes, Crossing, Failure, HeapSizes, Ledger, Loader, ManagedRuntime, Notices, Present, Usage,
    recursing_mod,
};

use crate::clr::{Clr, Request, renew_time_limit, with_time_limit};
use crate::{Assembly, Sdk};

/// Real memory stands behind these, and a pause must stay well within the mods' time limit.
const LARGEST_YOUNG_BUDGET: Bytes = Bytes::from_mib(1 << 10);
const LARGEST_LIVE_HEAP: Bytes = Bytes::from_mib(4 << 10);
/// Less than any young budget, so that each collection is seen alone.
const LARGEST_REQUEST: Bytes = Bytes(64 << 10);
/// The real loader has been optimised long before a level starts. This gives .NET the time to do so.
const WARM_UP_ROUNDS: usize = 5_000;

/// Refuses heaps that are too large to be real.
pub fn check_sizes(heaps: HeapSizes) -> Result<(), InputError> {
    let sizes = [
        ("heaps.young_budget_bytes", heaps.young_budget_bytes, LARGEST_YOUNG_BUDGET),
        ("heaps.managed_live_bytes", heaps.managed_live_bytes, LARGEST_LIVE_HEAP),
    ];
    if let Some((path, _, most)) = sizes.into_iter().find(|(_, size, most)| *size > most.0) {
        let cause = format!("real .NET needs real memory for it, so at most {} GiB", most.0 >> 30);
        return Err(InputError::new(path, cause));
    }
    Ok(())
}

/// Makes real .NET the runtime of `world`, and starts that if this process has not.
pub fn start(world: &mut World, loader: Loader, heaps: HeapSizes) -> Result<(), InputError> {
    let clr = Clr::get().map_or_else(|| start_and_warm_up(loader, heaps), Ok)?;
    if clr.heaps != Some(heaps) {
        let warning = ".NET was running already in this process, so it keeps its own young budget";
        world.resource_mut::<Notices>().warn(warning.to_owned());
    }
    world.resource_mut::<Ledger>().use_runtime(Arc::new(RealRuntime));
    framelab_sim::schedules_mut(world).add_systems(Present, end_frame);
    Ok(())
}

fn start_runtime(heaps: Option<HeapSizes>) -> Result<&'static Clr, InputError> {
    let sdk = Sdk::for_run()?;
    Clr::start(&sdk, &Assembly::library(&sdk)?, heaps).map_err(|cause| {
        InputError::new(sdk.hostfxr.display(), format!("cannot start .NET: {cause}"))
    })
}

fn start_and_warm_up(loader: Loader, heaps: HeapSizes) -> Result<&'static Clr, InputError> {
    let clr = start_runtime(Some(heaps))?;
    clr.tell(Request::KeepAlive, &[Integer(heaps.managed_live_bytes as i64)]);
    for round in 0..WARM_UP_ROUNDS {
        for arguments in [&[][..], &[0], &[0; 2], &[0; 3]] {
            let (handlers, bytes_a_handler) = (round % 3, Bytes(1_000));
            RealRuntime
                .cross(&Crossing { loader, arguments, handlers, bytes_a_handler }, &mut drop);
        }
        RealRuntime.allocate(Bytes(1_000));
    }
    RealRuntime.collect();
    clr.measure_overhead();
    Ok(clr)
}

/// The young budget that .NET chooses on this machine, as the bytes between two of its collections.
/// This starts the process's runtime, which is then of no use for a run.
pub fn default_young_budget() -> Result<Bytes, InputError> {
    const COLLECTIONS: usize = 5;
    let clr = start_runtime(None)?;
    let until_collected = || {
        let usages = std::iter::repeat_with(|| RealRuntime.allocate(LARGEST_REQUEST));
        let before = usages.take_while(|it| it.pauses.is_empty() && it.garbage > Bytes::ZERO);
        before.map(|it| it.garbage).sum::<Bytes>() + LARGEST_REQUEST
    };
    let mut budgets = [(); COLLECTIONS].map(|()| until_collected());
    budgets.sort();
    clr.why_lost().map_or(Ok(budgets[COLLECTIONS / 2]), |it| Err(InputError::new(".NET", it)))
}

/// A mod's own thread or finalizer can lose the runtime while no mod is being run.
fn end_frame(world: &mut World) {
    renew_time_limit();
    let Some(cause) = Clr::get().and_then(Clr::why_lost) else { return };
    let suspects = recursing_mod(world).map_or_else(|| crate::mods::owners(world), |it| vec![it]);
    let ledger = world.resource::<Ledger>();
    let names = Vec::from_iter(suspects.iter().map(|&it| format!("mod `{}`", ledger.mod_name(it))));
    let culprit = if names.is_empty() { "the loader".to_owned() } else { names.join(" or ") };
    world.resource_mut::<Notices>().fail(Failure { culprit, place: ".NET".to_owned(), cause });
}

struct RealRuntime;

impl RealRuntime {
    fn tell(request: Request, values: &[framelab_script::ApiValue]) -> Usage {
        Clr::get().map(|clr| clr.tell(request, values)).unwrap_or_default()
    }
}

impl ManagedRuntime for RealRuntime {
    fn cross(&self, crossing: &Crossing, handlers: &mut dyn FnMut(Usage)) -> Usage {
        let Crossing { loader, arguments, handlers: count, bytes_a_handler } = *crossing;
        let head = [habits(loader), count as u64, bytes_a_handler.0];
        let values = Vec::from_iter(head.iter().chain(arguments).map(|&it| Integer(it as i64)));
        let mut handlers = Some(handlers);
        let mut run_handlers = |_, _, there| {
            if let Some(run) = handlers.take() {
                run(there);
            }
            Ok(Vec::new())
        };
        let back = Clr::get().map(|clr| clr.tell_with(Request::Cross, &values, &mut run_handlers));
        // The frame goes on without a runtime that is lost.
        if let Some(run) = handlers {
            run(Usage::default());
        }
        back.unwrap_or_default()
    }

    fn allocate(&self, bytes: Bytes) -> Usage {
        let mut all = Usage::default();
        for done in (0..bytes.0).step_by(LARGEST_REQUEST.0 as usize) {
            let part = LARGEST_REQUEST.0.min(bytes.0 - done);
            let usage = Self::tell(Request::Allocate, &[Integer(part as i64)]);
            all.garbage += usage.garbage;
            all.pauses.extend(usage.pauses);
        }
        all
    }

    fn collect(&self) -> Usage {
        Self::tell(Request::Collect, &[])
    }

    fn forget_set_up(&self) {
        // It waits for finalizers, and a mod's may never end.
        with_time_limit(true, || Self::tell(Request::ForgetSetUp, &[]));
        renew_time_limit();
    }
}

/// As `Habits` in csharp/Framelab/Loader.cs.
fn habits(loader: Loader) -> u64 {
    let Loader { boxes_arguments, rebuilds_chain, makes_finalizer, suppresses_finalizer, .. } =
        loader;
    let bits = [boxes_arguments, rebuilds_chain, makes_finalizer, suppresses_finalizer];
    (0..).zip(bits).map(|(bit, is_set)| u64::from(is_set) << bit).sum()
}
