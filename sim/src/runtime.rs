//! A real managed runtime, in place of the modelled loader and heap. `framelab-dotnet` has one.

use crate::{Bytes, Generation, Loader, Nanos};

/// A runtime that really does what the loader and the managed heap are otherwise priced for.
///
/// Each method gives what the runtime has used, as the runtime itself reports it.
pub trait ManagedRuntime: Send + Sync {
    /// Takes one call through the loader. From inside the loader it calls `handlers` exactly once,
    /// with the usage up to there, and it gives the usage of the way back.
    fn cross(&self, crossing: &Crossing, handlers: &mut dyn FnMut(Usage)) -> Usage;

    /// Allocates `bytes` of small objects that nothing keeps.
    fn allocate(&self, bytes: Bytes) -> Usage;

    /// Asks for a gen1 collection, as the loader does before the host collects. .NET may decline.
    fn collect(&self) -> Usage;

    /// Collects everything, so that a run starts with no garbage.
    fn forget_set_up(&self);
}

/// One call that has taken a detour.
#[derive(Clone, Copy, Debug)]
pub struct Crossing<'a> {
    /// What the loader does.
    pub loader: Loader,
    /// The call's arguments, each as the word that it has in a register.
    pub arguments: &'a [u64],
    /// How many handlers pay a toll.
    pub handlers: usize,
    /// The garbage that the profile gives each handler. The loader pads its own up to that.
    pub bytes_a_handler: Bytes,
}

/// What a stretch of managed code has used.
#[derive(Clone, Debug, Default)]
pub struct Usage {
    /// Its measured time, without `compiling` and `pauses`.
    pub time: Nanos,
    /// The time that it waited for the JIT compiler.
    pub compiling: Nanos,
    /// All that it allocated.
    pub garbage: Bytes,
    /// The part of `garbage` that was allocated only to reach [`Crossing::bytes_a_handler`].
    pub padding: Bytes,
    /// The collections that ended during it.
    pub pauses: Vec<Pause>,
}

/// One real collection.
#[derive(Clone, Copy, Debug)]
pub struct Pause {
    /// The oldest generation that it collected.
    pub generation: Generation,
    /// How long it stopped the game.
    pub time: Nanos,
    /// The part of `time` in which the game's thread had a processor. On a busy machine it is less.
    pub cpu_time: Nanos,
    /// The bytes that it could not free.
    pub survivors: Bytes,
    /// The dead objects that it found with a finalizer.
    pub finalizers: u64,
}
