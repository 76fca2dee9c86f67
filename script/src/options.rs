//! How Lua mods are run.

/// Settings that apply to every Lua mod of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// What the API returns.
    pub bindings: Bindings,
    /// When garbage is collected.
    pub collector: Collector,
    /// What a mod's error does.
    pub on_error: OnError,
    /// How many Lua states, each on a thread, share a mod's actors.
    pub threads: framelab_sim::Threads,
    /// Whether no reload will come. Loading then skips the scans of the heap that a reload needs.
    pub never_reloads: bool,
}

/// What the API returns for a vector or an engine object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bindings {
    /// Light userdata, which allocates nothing.
    #[default]
    Light,
    /// A new full userdata each time, as most bindings do.
    Boxed,
}

/// When Lua's collector runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Collector {
    /// For a slice of each frame, just long enough to keep up with the garbage.
    #[default]
    Paced,
    /// When Lua's own pacing decides.
    Auto,
}

/// What happens after a mod's error.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OnError {
    /// The run ends after that frame.
    #[default]
    Stop,
    /// That mod is off until it is reloaded, and the run goes on.
    TurnOff,
}
