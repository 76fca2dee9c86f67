//! A scenario: everything that decides a run.

mod file;

use std::path::PathBuf;

use framelab_console::RomMap;
use framelab_levelgen::Biome;
use framelab_script::{Bindings, Collector, OnError, Options};
use framelab_sim::{Clock, KeySource, Loader, Nanos, Pace, Profile};

use crate::built_in::Loaded;
use crate::console::rom_map;
use crate::plan::Step;
use crate::read::{Document, to_ron};
use crate::recording::Recording;
use crate::{
    Budget, Catalogue, Change, ConsoleChoice, Fixes, HeroChoice, InputError, Mod, Reference,
    Seconds, Supposition, Threads, loader, profile,
};

/// The seed and the length of the original lab's runs.
const DEFAULT_SEED: u64 = 174;
const DEFAULT_LENGTH: Seconds = Seconds::whole(50);

/// A scenario with every text file that it names read and checked.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// A built-in scene's name, or a file's stem.
    pub name: String,
    /// The seed of the level and of all that happens in it.
    pub seed: u64,
    /// Picks one of many sequences of jitter.
    pub jitter_seed: u64,
    /// How long the run lasts, on its own clock.
    pub seconds: Seconds,
    /// Who the player is.
    pub hero: HeroChoice,
    /// The mod's build.
    pub fixes: Fixes,
    /// The user's own mods, in load order.
    pub mods: Vec<Mod>,
    /// How those in Lua are run.
    pub lua: Options,
    /// What is supposed about hook points.
    pub what_ifs: Vec<Supposition>,
    /// How key presses reach the game.
    pub keys: KeySource,
    /// Where frame times come from.
    pub clock: Clock,
    /// When frames start.
    pub pace: Pace,
    /// What runs the guest, if not [the default](ConsoleChoice::default).
    pub console: Option<ConsoleChoice>,
    /// How many threads paint a picture.
    pub paint_threads: Threads,
    /// Whether levels get their enemies.
    pub has_enemies: bool,
    /// Limits that the run is checked against.
    pub budgets: Vec<Budget>,
    pub(crate) biome: Loaded<Biome>,
    pub(crate) loader: Loaded<Loader>,
    pub(crate) profile: Loaded<Profile>,
    /// Opened only when the game is assembled, so that a flag can replace one that has moved.
    pub(crate) rom: Option<PathBuf>,
    pub(crate) rom_map: Option<Loaded<RomMap>>,
    pub(crate) plan: Vec<Step>,
    /// The file that the plan stands in.
    pub(crate) plan_document: Document,
    pub(crate) recording: Option<Recording>,
}

/// Changes to a scenario, each to the field of the same name. What-ifs are added, and a budget
/// replaces those of its key.
#[derive(Clone, Debug, Default)]
#[expect(missing_docs, reason = "each field is documented in `Scenario`")]
pub struct Overrides {
    pub seed: Option<u64>,
    pub jitter_seed: Option<u64>,
    pub seconds: Option<Seconds>,
    pub hero: Option<HeroChoice>,
    pub fixes: Option<Fixes>,
    pub mods: Option<Vec<Mod>>,
    pub bindings: Option<Bindings>,
    pub lua_gc: Option<Collector>,
    pub on_lua_error: Option<OnError>,
    pub what_ifs: Vec<Supposition>,
    pub keys: Option<KeySource>,
    pub clock: Option<Clock>,
    pub pace: Option<Pace>,
    pub console: Option<ConsoleChoice>,
    pub paint_threads: Option<Threads>,
    pub script_threads: Option<Threads>,
    pub has_enemies: Option<bool>,
    pub budgets: Vec<Budget>,
    pub biome: Option<Reference>,
    pub loader: Option<Reference>,
    pub profile: Option<Reference>,
    pub rom: Option<PathBuf>,
    pub rom_map: Option<PathBuf>,
}

impl Scenario {
    /// The scenario of a file with no fields: the hero stands at the entrance.
    pub fn with_defaults() -> Result<Self, InputError> {
        Ok(Self {
            name: String::new(),
            seed: DEFAULT_SEED,
            jitter_seed: 0,
            seconds: DEFAULT_LENGTH,
            hero: HeroChoice::default(),
            fixes: Fixes::default(),
            mods: Vec::new(),
            lua: Options::default(),
            what_ifs: Vec::new(),
            keys: KeySource::default(),
            clock: Clock::default(),
            pace: Pace::default(),
            console: None,
            paint_threads: Threads::default(),
            has_enemies: true,
            budgets: Vec::new(),
            biome: Loaded::read(Catalogue::Biomes.default_reference(), parse_biome)?,
            loader: Loaded::read(Catalogue::Loaders.default_reference(), loader::parse)?,
            profile: Loaded::read(Catalogue::Profiles.default_reference(), profile::parse)?,
            rom: None,
            rom_map: None,
            plan: Vec::new(),
            plan_document: Document::default(),
            recording: None,
        })
    }

    /// Makes the changes, reading any file that they name. In a recording, costs may change, but
    /// what was played may not.
    pub fn apply(&mut self, changes: Overrides) -> Result<(), InputError> {
        self.refuse_contradictions(&changes)?;
        self.seed = changes.seed.unwrap_or(self.seed);
        self.jitter_seed = changes.jitter_seed.unwrap_or(self.jitter_seed);
        self.seconds = changes.seconds.unwrap_or(self.seconds);
        self.hero = changes.hero.unwrap_or(self.hero);
        self.fixes = changes.fixes.unwrap_or(self.fixes);
        if let Some(mods) = changes.mods {
            crate::mods::check_names(&mods).map_err(|cause| InputError::new("--mod", cause))?;
            self.mods = mods;
        }
        self.lua.bindings = changes.bindings.unwrap_or(self.lua.bindings);
        self.lua.collector = changes.lua_gc.unwrap_or(self.lua.collector);
        self.lua.threads = changes.script_threads.unwrap_or(self.lua.threads);
        self.lua.on_error = changes.on_lua_error.unwrap_or(self.lua.on_error);
        self.what_ifs.extend(changes.what_ifs);
        self.keys = changes.keys.unwrap_or(self.keys);
        self.clock = changes.clock.unwrap_or(self.clock);
        self.pace = changes.pace.unwrap_or(self.pace);
        self.console = changes.console.or(self.console.take());
        self.budgets.retain(|old| changes.budgets.iter().all(|new| !new.has_key_of(old)));
        self.budgets.extend(changes.budgets);
        self.paint_threads = changes.paint_threads.unwrap_or(self.paint_threads);
        self.has_enemies = changes.has_enemies.unwrap_or(self.has_enemies);
        if let Some(biome) = changes.biome {
            self.biome = Loaded::read(biome, parse_biome)?;
        }
        if let Some(loader) = changes.loader {
            self.loader = Loaded::read(loader, loader::parse)?;
        }
        if let Some(profile) = changes.profile {
            self.profile = Loaded::read(profile, profile::parse)?;
        }
        self.rom = changes.rom.or(self.rom.take());
        if let Some(map) = changes.rom_map {
            self.rom_map = Some(Loaded::read(Reference::File(map), rom_map::parse)?);
        }
        Ok(())
    }

    /// Adds `fixes` to the mod's build, and to each build that the plan changes it to.
    pub fn add_fixes(&mut self, fixes: Fixes) {
        self.fixes = self.fixes | fixes;
        self.plan.iter_mut().for_each(|step| step.add_fixes(fixes));
    }

    /// A short name for what the plan has the player and the game do, which is the same if that is.
    pub fn plan_hash(&self) -> String {
        let steps: Vec<&Step> = self.plan.iter().filter(|step| !step.changes_a_mod()).collect();
        format!("{:08x}", xxhash_rust::xxh3::xxh3_64(to_ron(&steps).as_bytes()) as u32)
    }

    /// Adds a step to the plan, which makes `change` at that time.
    pub fn plan_to(&mut self, at: Nanos, change: Change) {
        self.plan.push(Step::of_change(Seconds::at_most_a_day(at), change));
    }

    /// The prices, the jitter and the heaps' sizes.
    pub fn profile(&self) -> &Profile {
        &self.profile.value
    }

    /// Takes up `profile` by way of a file called `name`, and gives the text of that file.
    pub fn set_profile(
        &mut self,
        name: &str,
        profile: &Profile,
        about: &str,
    ) -> Result<String, InputError> {
        let text = profile::to_file(profile, about)?;
        let document = Document::built_in(name, &text);
        self.profile = Loaded {
            value: profile::parse(&document)?,
            from: Reference::File(name.into()),
            document,
        };
        Ok(text)
    }

    /// The biome, which has been validated.
    pub fn biome(&self) -> &Biome {
        &self.biome.value
    }

    /// The biome's name.
    pub fn biome_name(&self) -> String {
        self.biome.from.file_name()
    }

    /// The loader's name.
    pub fn loader_name(&self) -> String {
        self.loader.from.file_name()
    }

    /// Whether the loader is one that nobody has measured.
    pub fn loader_is_estimate(&self) -> bool {
        !loader::is_measured(self.loader.value)
    }

    /// The profile's name.
    pub fn profile_name(&self) -> String {
        self.profile.from.file_name()
    }
}

fn parse_biome(document: &Document) -> Result<Biome, InputError> {
    let biome: Biome = document.parse()?;
    biome.validate().map_err(|error| InputError::new(&document.name, error))?;
    Ok(biome)
}
