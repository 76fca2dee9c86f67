//! The flags of every command that runs a scene.

use std::ops::Range;
use std::path::PathBuf;

use clap::ArgMatches;
use framelab_scenarios::{
    Budget, Catalogue, Choice, ConsoleChoice, Fixes, HeroChoice, InputError, Mod, Overrides,
    Reference, Scenario, Seconds, Supposition, Threads,
};
use framelab_script::{Bindings, Collector};
use framelab_sim::{Clock, KeySource, Pace};

/// Each overrides the scenario's field of the same name.
#[derive(clap::Args)]
#[command(next_help_heading = "Scene (each overrides the scenario's field of that name)")]
pub(crate) struct SceneFlags {
    /// The seed of the level and of all that happens in it [default: 174]
    #[arg(long, value_name = "N", value_parser = seed, allow_negative_numbers = true)]
    pub(crate) seed: Option<u64>,

    /// How long to run: simulated seconds on the model clock, real ones on the wall clock
    /// [default: 50]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| text.parse::<Seconds>()?.above_zero())]
    pub(crate) seconds: Option<Seconds>,

    /// kirby: the guest; beheaded: the host's hero, with the mod's hooks on; asleep: the host's
    /// hero, with only the always-on hooks [default: kirby]
    #[arg(long, value_parser = HeroChoice::named)]
    hero: Option<HeroChoice>,

    /// Fixes to the mod, with commas between: sprite-hook, detour, keyboard, late-hooks (or four
    /// for those), idle-hooks, precompile; all; none. May repeat [default: none]
    #[arg(long, value_name = "LIST")]
    fix: Vec<Fixes>,

    /// A mod of your own, loaded after the built-in one: a .lua file, a .flow.ron graph, or a table of declared hooks
    /// in a .csv or .ron file. May repeat, in load order
    #[arg(long = "mod", value_name = "FILE")]
    mods: Vec<String>,

    /// What Lua's API returns. light: no garbage; boxed: a new userdata each time [default: light]
    #[arg(long, value_parser = Bindings::named)]
    bindings: Option<Bindings>,

    /// paced: Lua's collector gets a slice of each frame; auto: it paces itself [default: paced]
    #[arg(long, value_name = "COLLECTOR", value_parser = Collector::named)]
    lua_gc: Option<Collector>,

    /// Lua states, each on a thread, over which a mod's actors are spread [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    script_threads: Option<Threads>,

    /// Suppose drop:HOOK (it has no handler), drop:HOOK@MOD (none of that mod's), lift:HOOK (no
    /// detour without one) or merge:HOOK (a mod's handlers on it are one). May repeat
    #[arg(long, value_name = "VERB:HOOK")]
    what_if: Vec<Supposition>,

    /// injected or real: a mod pays more to read real keys [default: injected]
    #[arg(long, value_parser = KeySource::named)]
    keys: Option<KeySource>,

    /// A built-in biome or a .ron file [default: the scene's]
    #[arg(long, value_parser = |word: &str| Catalogue::Biomes.refer(word))]
    biome: Option<Reference>,

    /// on or off [default: on]
    #[arg(long, value_name = "ON|OFF", value_parser = bool::named)]
    enemies: Option<bool>,

    /// dccm, no-finalizer, cached, or a .ron file [default: dccm]
    #[arg(long, value_parser = |word: &str| Catalogue::Loaders.refer(word))]
    loader: Option<Reference>,

    /// Unit prices: software, gpu, or a .ron file [default: software]
    #[arg(long, value_parser = |word: &str| Catalogue::Profiles.refer(word))]
    profile: Option<Reference>,

    /// model: counts times prices, and runs repeat; wall: this machine's real time
    /// [default: model]
    #[arg(long, value_parser = Clock::named)]
    clock: Option<Clock>,

    /// free: uncapped; HZ: every dt is exactly 1/HZ; vsync:HZ: wait for a display [default: free]
    #[arg(long, allow_negative_numbers = true)]
    pace: Option<Pace>,

    /// Threads that paint each picture. The pixels and the modelled times are the same [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    paint_threads: Option<Threads>,

    #[command(flatten)]
    console: ConsoleFlag,

    /// A DS game of your own, in place of the built-in guest
    #[arg(long, value_name = "FILE")]
    rom: Option<PathBuf>,

    /// A .ron file that says where that game keeps its hero, and which inputs reach play
    #[arg(long, value_name = "FILE")]
    rom_map: Option<PathBuf>,

    /// Picks another sequence of jitter for the same level [default: 0]
    #[arg(long, value_name = "N", value_parser = seed, allow_negative_numbers = true)]
    jitter_seed: Option<u64>,

    /// Exit 1 if that figure of the summary is above MAX. Dots reach inner keys. May repeat
    #[arg(long, value_name = "KEY=MAX")]
    pub(crate) budget: Vec<Budget>,
}

#[derive(clap::Args)]
pub(crate) struct ConsoleFlag {
    #[arg(long = "console", value_name = "CONSOLE", value_parser = console)]
    #[arg(help = format!(
        "What runs the guest. desmume: the embedded emulator; native: no emulator, and quicker; \
         libretro:PATH: your own melonDS or DeSmuME core [default: {}]",
        ConsoleChoice::default()
    ))]
    pub(crate) choice: Option<ConsoleChoice>,
}

fn console(text: &str) -> Result<ConsoleChoice, String> {
    let missing = "this framelab was built without the emulator, by --no-default-features; it has \
                   native and libretro:PATH";
    Some(text.parse()?).filter(ConsoleChoice::is_built_in).ok_or(missing.to_owned())
}

pub(crate) fn seed(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| format!("expected a whole number from 0 to {}", u64::MAX))
}

pub(crate) fn seeds(text: &str) -> Result<Range<u64>, String> {
    /// So many levels alone take over an hour.
    const MOST_SEEDS: u64 = 1_000_000;
    const FORM: &str = "expected a range A..B, such as 0..1000";
    let (first, end) = text.split_once("..").ok_or(FORM)?;
    let bound = |name, text| seed(text).map_err(|error| format!("{FORM}; for {name}, {error}"));
    let range = bound("A", first)?..bound("B", end)?;
    match range.end.saturating_sub(range.start) {
        0 => Err("the range is empty: B is excluded, so it must be above A".to_owned()),
        1..=MOST_SEEDS => Ok(range),
        _ => Err(format!("at most {MOST_SEEDS} seeds can be taken at a time")),
    }
}

fn scenario_from_stdin() -> Result<Scenario, InputError> {
    let mut bytes = Vec::new();
    let mut stdin = std::io::Read::take(std::io::stdin(), framelab_scenarios::LARGEST_FILE + 1);
    std::io::Read::read_to_end(&mut stdin, &mut bytes)
        .map_err(|it| InputError::new("stdin", it))?;
    if bytes.len() as u64 > framelab_scenarios::LARGEST_FILE {
        return Err(InputError::new(
            "stdin",
            format!("it is over {} MiB", framelab_scenarios::LARGEST_FILE >> 20),
        ));
    }
    let not_text = |line| InputError::new(format!("stdin:{line}"), "this is not UTF-8 text");
    Scenario::parse("stdin", &framelab_sim::decode_text(&bytes).map_err(not_text)?)
}

impl SceneFlags {
    /// Those that were typed, as words, less any of `except`.
    pub(crate) fn as_typed(typed: &ArgMatches, except: &[&str]) -> Vec<String> {
        let all = <Self as clap::Args>::augment_args(clap::Command::new(""));
        let mut words = Vec::new();
        for flag in all.get_arguments() {
            let Some(name) = flag.get_long().filter(|name| !except.contains(name)) else {
                continue;
            };
            for value in typed.get_raw(flag.get_id().as_str()).into_iter().flatten() {
                words.extend([format!("--{name}"), value.to_string_lossy().into_owned()]);
            }
        }
        words
    }

    /// The scenario that `scene` names, with these flags applied.
    pub(crate) fn resolve(self, scene: &str) -> Result<Scenario, InputError> {
        let mut scenario =
            if scene == "-" { scenario_from_stdin() } else { Scenario::load(scene) }?;
        scenario.apply(self.into_overrides()?)?;
        Ok(scenario)
    }

    pub(crate) fn into_overrides(self) -> Result<Overrides, InputError> {
        let mods = self.mods.iter().map(|word| Mod::named(word)).collect::<Result<Vec<_>, _>>()?;
        Ok(Overrides {
            seed: self.seed,
            jitter_seed: self.jitter_seed,
            seconds: self.seconds,
            hero: self.hero,
            fixes: self.fix.into_iter().reduce(|a, b| a | b),
            mods: Some(mods).filter(|mods| !mods.is_empty()),
            bindings: self.bindings,
            lua_gc: self.lua_gc,
            script_threads: self.script_threads,
            on_lua_error: None,
            what_ifs: self.what_if,
            keys: self.keys,
            clock: self.clock,
            pace: self.pace,
            paint_threads: self.paint_threads,
            console: self.console.choice,
            rom: self.rom,
            rom_map: self.rom_map,
            has_enemies: self.enemies,
            budgets: self.budget,
            biome: self.biome,
            loader: self.loader,
            profile: self.profile,
        })
    }
}
