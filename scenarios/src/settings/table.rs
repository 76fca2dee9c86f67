//! The table of settings. To add a setting, add an entry here.
//!
//! ```text
//! /// The help text.
//! pub field: Type { key: "key_in_files", flag: "--flag VALUE", default: "174" }
//! ```
//!
//! The type implements [`Value`]. In the braces are `key` and any other fields of [`Setting`].
//! Saved files hold the settings in this order.

use std::path::PathBuf;

use framelab_console::RomMap;
use framelab_levelgen::Biome;
use framelab_sim::{Clock, KeySource, Loader, Pace, Profile};

use crate::{
    Assignments, Bindings, Budget, Collector, ConsoleChoice, Fixes, HeroChoice, Loaded, Mod,
    OnError, Runtime, Seconds, Threads, WhatIf,
};

super::expand::settings! {
    // The default seed and length are those of the original lab's runs.

    /// The seed of the level and of all that happens in it
    pub seed: u64 {
        key: "seed", flag: "--seed N", default: "174",
        range: "a whole number from 0", fixed_by_recording: true
    }

    /// Picks another sequence of jitter for the same level
    pub jitter_seed: u64 {
        key: "jitter_seed", flag: "--jitter-seed N", default: "0", range: "a whole number from 0"
    }

    /// How long to run: simulated seconds on the model clock, real ones on the wall clock
    pub seconds: Seconds {
        key: "seconds", flag: "--seconds S", default: "50", unit: "s", range: "up to a day"
    }

    /// A built-in biome or a .ron file. Each built-in scene names its own
    pub(crate) biome: Loaded<Biome> {
        key: "biome", flag: "--biome BIOME", default: "quarters",
        range: "a built-in biome or a file", fixed_by_recording: true
    }

    /// Whether levels get their enemies
    pub has_enemies: bool {
        key: "enemies", flag: "--enemies ON|OFF", default: "on", fixed_by_recording: true
    }

    /// kirby: the guest; beheaded: the host's hero, with the mod's hooks on; asleep: the host's
    /// hero, with only the always-on hooks; none: the host's hero and no built-in mod, for trying
    /// your own
    pub hero: HeroChoice {
        key: "hero", flag: "--hero HERO", default: "kirby", fixed_by_recording: true
    }

    /// Fixes to the mod, with commas between: sprite-hook, detour, keyboard, late-hooks (or four
    /// for those), idle-hooks, precompile; all; none
    pub fixes: Fixes { key: "fix", flag: "--fix LIST", default: "none", range: "a list of fixes" }

    /// Suppose drop:HOOK (it has no handler), lift:HOOK (no detour without a handler), merge:HOOK (a
    /// mod's handlers on it become one), scale:HOOK=0.5 (its handler's own time), no-garbage:HOOK or
    /// every:HOOK=4 (it works on one call in 4). HOOK@MOD is one mod's handlers, and @MOD its frame event
    pub what_ifs: Vec<WhatIf> { key: "what_if", flag: "--what-if VERB:HOOK", range: "VERB:HOOK" }

    /// A mod of your own: a .lua file, a .flow.ron graph, a table of declared hooks in a .csv or
    /// .ron file, or under --runtime dotnet a .cs or .dll file that you trust. Mods load in the order given, after the built-in one
    pub mods: Vec<Mod> { key: "mod" or "mods", flag: "--mod FILE", range: "a file" }

    /// What Lua's API returns. light: no garbage; boxed: a new userdata each time
    pub bindings: Bindings { key: "bindings", flag: "--bindings BINDINGS", default: "light" }

    /// paced: Lua's collector gets a slice of each frame; auto: it paces itself
    pub lua_gc: Collector { key: "lua_gc", flag: "--lua-gc COLLECTOR", default: "paced" }

    /// Lua states, each on a thread, over which a mod's actors are spread
    pub script_threads: Threads {
        key: "script_threads", flag: "--script-threads N", default: "1",
        unit: "threads", range: "1 to 64"
    }

    /// What a Lua mod's error does. stop: the run ends; turn-off: the run goes on without the mod
    pub on_lua_error: OnError { key: "on_lua_error", default: "stop" }

    /// injected or real: a mod pays more to read real keys
    pub keys: KeySource { key: "keys", flag: "--keys KEYS", default: "injected" }

    /// The mod loader: dccm, suppressed-finalizer, no-finalizer, cached-chain, cached, or a .ron file
    pub(crate) loader: Loaded<Loader> {
        key: "loader", flag: "--loader LOADER", default: "dccm",
        range: "a built-in loader or a file"
    }

    /// Unit prices: software, gpu, or a .ron file
    pub(crate) profile: Loaded<Profile> {
        key: "profile", flag: "--profile PROFILE", default: "software",
        range: "a built-in profile or a file"
    }

    /// model: counts times prices, and runs repeat; wall: this machine's real time
    pub clock: Clock { key: "clock", flag: "--clock CLOCK", default: "model" }

    /// model: the loader and the managed heap are counts and prices; dotnet: they are real .NET,
    /// and their tolls and pauses are measured
    pub runtime: Runtime { key: "runtime", flag: "--runtime RUNTIME", default: "model" }

    /// free: uncapped; HZ: every dt is exactly 1/HZ; vsync:HZ: wait for a display
    pub pace: Pace {
        key: "pace", flag: "--pace PACE", default: "free",
        unit: "Hz", range: "free, HZ or vsync:HZ", fixed_by_recording: true
    }

    /// Threads that paint each picture. The pixels and the modelled times are the same
    pub paint_threads: Threads {
        key: "paint_threads", flag: "--paint-threads N", default: "1",
        unit: "threads", range: "1 to 64"
    }

    /// What runs the guest. desmume: the embedded emulator, which is the default in a build that
    /// has it; native: no emulator, and quicker; libretro:PATH: your own melonDS or DeSmuME core
    pub console: Option<ConsoleChoice> {
        key: "console", flag: "--console CONSOLE", range: "desmume, native or libretro:PATH"
    }

    // The ROM is opened only when the game is assembled, so a flag can replace one that has moved.
    /// A DS game of your own, in place of the built-in guest
    pub(crate) rom: Option<PathBuf> {
        key: "rom", flag: "--rom FILE", range: "a file", fixed_by_recording: true
    }

    /// A .ron file that says where that game keeps its hero, and which inputs reach play
    pub(crate) rom_map: Option<Loaded<RomMap>> {
        key: "rom_map", flag: "--rom-map FILE", range: "a file", fixed_by_recording: true
    }

    /// Any setting of the scenario, its profile, its loader or its loop, such as
    /// heaps.young_budget_bytes=4MiB; see `framelab list settings`
    pub set: Assignments { key: "set", flag: "--set PATH=VALUE" }

    /// Exit 1 if that figure of the summary is above MAX. Dots reach inner keys
    pub budgets: Vec<Budget> { key: "budget", flag: "--budget KEY=MAX", range: "KEY=MAX" }
}
