//! Starting CoreCLR in this process, through hostfxr.

use std::error::Error;
use std::ffi::c_int;

use framelab_sim::HeapSizes;
use netcorehost::hostfxr::Hostfxr;
use netcorehost::pdcstr;
use netcorehost::pdcstring::PdCString;

use super::guard::Function;
use super::mailbox::Mailbox;
use crate::{Assembly, Sdk};

/// What mods may keep alive. Beyond it they get an exception, before the machine runs out of memory.
const ROOM_FOR_MODS: u64 = 2 << 30;
/// The young generation, what finalizers hold from it, and room to move that.
const YOUNG_BUDGETS_IN_THE_HEAP: u64 = 4;

/// Starts the runtime, gives our assembly the `mailbox`, and returns the function that serves requests.
/// With no `heaps`, .NET chooses its own young budget.
pub(super) fn start(
    sdk: &Sdk,
    library: &Assembly,
    heaps: Option<HeapSizes>,
    mailbox: *mut Mailbox,
) -> Result<Function, Box<dyn Error>> {
    let hostfxr = Hostfxr::load_from_path(&sdk.hostfxr)?;
    let [config, assembly] =
        [library.runtime_config(), library.0.clone()].map(PdCString::from_os_str);
    let context = hostfxr.initialize_for_runtime_config(config?)?;
    let assembly = assembly?;
    let functions =
        with_environment(&settings(heaps), || context.get_delegate_loader_for_assembly(assembly))?;
    let host = pdcstr!("Framelab.Host, Framelab");
    let start = functions
        .get_function_with_unmanaged_callers_only::<fn(*mut Mailbox)>(host, pdcstr!("Start"))?;
    let serve = functions
        .get_function_with_unmanaged_callers_only::<fn(c_int) -> c_int>(host, pdcstr!("Serve"))?;
    start(mailbox);
    // The runtime lasts as long as the process.
    std::mem::forget(context);
    // SAFETY: on every 64-bit platform, the system's calling convention is C's.
    Ok(unsafe { std::mem::transmute::<extern "system" fn(c_int) -> c_int, Function>(*serve) })
}

fn settings(heaps: Option<HeapSizes>) -> Vec<(&'static str, u64)> {
    // A run is tens of times faster than play. With the usual wait of 100 ms before hot code is
    // optimised, much of it would be over by then.
    let always = [("DOTNET_TC_CallCountingDelayMs", 0), ("DOTNET_EnableDiagnostics", 0)];
    let of_heap =
        heaps.map(|HeapSizes { young_budget_bytes: young, managed_live_bytes, .. }| {
            let limit = YOUNG_BUDGETS_IN_THE_HEAP * young + managed_live_bytes + ROOM_FOR_MODS;
            [("DOTNET_GCgen0size", young), ("DOTNET_GCHeapHardLimit", limit)]
        });
    always.into_iter().chain(of_heap.into_iter().flatten()).collect()
}

/// Runs `work` with these variables set. .NET takes its young budget from nowhere else.
fn with_environment<T>(variables: &[(&str, u64)], work: impl FnOnce() -> T) -> T {
    let before: Vec<_> = variables.iter().map(|(name, _)| (name, std::env::var_os(name))).collect();
    for (name, value) in variables {
        // SAFETY: framelab's other threads reach the environment only through `std`, which locks it.
        unsafe { std::env::set_var(name, format!("{value:x}")) };
    }
    let result = work();
    for (name, value) in before {
        // SAFETY: as above. .NET's threads read a copy that it has made.
        unsafe {
            value.map_or_else(|| std::env::remove_var(name), |it| std::env::set_var(name, it))
        };
    }
    result
}
