//! A scenario: everything that decides a run.

use framelab_levelgen::Biome;
use framelab_sim::{Clock, KeySource, Loader, Pace, Profile};
use serde::{Deserialize, Serialize};

use crate::built_in::Loaded;
use crate::plan::Step;
use crate::read::word::Written;
use crate::read::{Document, Version, to_ron};
use crate::{
    Budget, Catalogue, ConsoleChoice, HeroChoice, InputError, Reference, Seconds, loader, profile,
};

/// The seed and the length of the original lab's runs.
const DEFAULT_SEED: u64 = 174;
const DEFAULT_LENGTH: Seconds = Seconds::whole(50);

/// A scenario with every file that it names read and checked.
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
    /// How key presses reach the game.
    pub keys: KeySource,
    /// Where frame times come from.
    pub clock: Clock,
    /// When frames start.
    pub pace: Pace,
    /// What runs the guest.
    pub console: ConsoleChoice,
    /// Limits that the run is checked against.
    pub budgets: Vec<Budget>,
    pub(crate) biome: Loaded<Biome>,
    pub(crate) loader: Loaded<Loader>,
    pub(crate) profile: Loaded<Profile>,
    pub(crate) plan: Vec<Step>,
    /// The file that the plan stands in.
    pub(crate) plan_document: Document,
}

/// Changes to a scenario, each to the field of the same name. Budgets are added.
#[derive(Clone, Debug, Default)]
#[expect(missing_docs, reason = "each field is documented in `Scenario`")]
pub struct Overrides {
    pub seed: Option<u64>,
    pub jitter_seed: Option<u64>,
    pub seconds: Option<Seconds>,
    pub hero: Option<HeroChoice>,
    pub keys: Option<KeySource>,
    pub clock: Option<Clock>,
    pub pace: Option<Pace>,
    pub console: Option<ConsoleChoice>,
    pub budgets: Vec<Budget>,
    pub biome: Option<Reference>,
    pub loader: Option<Reference>,
    pub profile: Option<Reference>,
}

/// The scenario format. Every field may be left out.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Scenario")]
struct ScenarioFile {
    version: Version,
    name: Option<String>,
    #[serde(skip_serializing)]
    about: String,
    #[serde(skip_serializing)]
    based_on: Option<String>,
    seed: Option<u64>,
    jitter_seed: Option<u64>,
    #[serde(deserialize_with = "crate::seconds::some_length")]
    seconds: Option<Seconds>,
    biome: Option<String>,
    hero: Option<Written<HeroChoice>>,
    keys: Option<Written<KeySource>>,
    loader: Option<String>,
    profile: Option<String>,
    clock: Option<Written<Clock>>,
    pace: Option<Written<Pace>>,
    console: Option<Written<ConsoleChoice>>,
    budget: Vec<Written<Budget>>,
    plan: Option<Vec<Step>>,
}

impl Scenario {
    /// Reads the built-in scene or the file that `scene` names.
    pub fn load(scene: &str) -> Result<Self, InputError> {
        let scene = Catalogue::Scenes.refer(scene).map_err(|it| InputError::new("SCENE", it))?;
        Self::read(&scene)
    }

    fn read(scene: &Reference) -> Result<Self, InputError> {
        let document = scene.open()?;
        let file: ScenarioFile = document.parse()?;
        let refer = |kind: Catalogue, word: Option<String>| {
            word.map(|word| kind.refer_from(&document, &word)).transpose()
        };
        let mut scenario = match refer(Catalogue::Scenes, file.based_on)? {
            None => Self::with_defaults()?,
            Some(base @ Reference::BuiltIn { .. }) => Self::read(&base)?,
            Some(Reference::File(_)) => {
                let cause = "a scenario can be based only on a built-in scene";
                return Err(document.error_at("based_on", cause));
            }
        };
        scenario.name = file.name.unwrap_or_else(|| scene.name());
        scenario.apply(Overrides {
            seed: file.seed,
            jitter_seed: file.jitter_seed,
            seconds: file.seconds,
            hero: file.hero.map(|it| it.0),
            keys: file.keys.map(|it| it.0),
            clock: file.clock.map(|it| it.0),
            pace: file.pace.map(|it| it.0),
            console: file.console.map(|it| it.0),
            budgets: file.budget.into_iter().map(|it| it.0).collect(),
            biome: refer(Catalogue::Biomes, file.biome)?,
            loader: refer(Catalogue::Loaders, file.loader)?,
            profile: refer(Catalogue::Profiles, file.profile)?,
        })?;
        if let Some(plan) = file.plan {
            (scenario.plan, scenario.plan_document) = (plan, document);
        }
        Ok(scenario)
    }

    /// The scenario of a file with no fields: the hero stands at the entrance.
    pub fn with_defaults() -> Result<Self, InputError> {
        Ok(Self {
            name: String::new(),
            seed: DEFAULT_SEED,
            jitter_seed: 0,
            seconds: DEFAULT_LENGTH,
            hero: HeroChoice::default(),
            keys: KeySource::default(),
            clock: Clock::default(),
            pace: Pace::default(),
            console: ConsoleChoice::default(),
            budgets: Vec::new(),
            biome: Loaded::read(Catalogue::Biomes.default_reference(), parse_biome)?,
            loader: Loaded::read(Catalogue::Loaders.default_reference(), loader::parse)?,
            profile: Loaded::read(Catalogue::Profiles.default_reference(), profile::parse)?,
            plan: Vec::new(),
            plan_document: Document::default(),
        })
    }

    /// Makes the changes, reading any file that they name.
    pub fn apply(&mut self, changes: Overrides) -> Result<(), InputError> {
        self.seed = changes.seed.unwrap_or(self.seed);
        self.jitter_seed = changes.jitter_seed.unwrap_or(self.jitter_seed);
        self.seconds = changes.seconds.unwrap_or(self.seconds);
        self.hero = changes.hero.unwrap_or(self.hero);
        self.keys = changes.keys.unwrap_or(self.keys);
        self.clock = changes.clock.unwrap_or(self.clock);
        self.pace = changes.pace.unwrap_or(self.pace);
        self.console = changes.console.unwrap_or(self.console);
        for budget in changes.budgets {
            self.budgets.retain(|old| old.key != budget.key);
            self.budgets.push(budget);
        }
        if let Some(biome) = changes.biome {
            self.biome = Loaded::read(biome, parse_biome)?;
        }
        if let Some(loader) = changes.loader {
            self.loader = Loaded::read(loader, loader::parse)?;
        }
        if let Some(profile) = changes.profile {
            self.profile = Loaded::read(profile, profile::parse)?;
        }
        Ok(())
    }

    /// The biome's name.
    pub fn biome_name(&self) -> String {
        self.biome.from.name()
    }

    /// The loader's name.
    pub fn loader_name(&self) -> String {
        self.loader.from.name()
    }

    /// The profile's name.
    pub fn profile_name(&self) -> String {
        self.profile.from.name()
    }

    /// The paths and texts of files that hold this scenario and need no others: `scenario.ron`
    /// with every field filled in, and a copy of each of the user's own files that it names.
    pub fn to_files(&self) -> Vec<(String, String)> {
        let mut files = Vec::new();
        let mut refer = |folder: &str, from: &Reference, document: &Document| {
            if let Reference::BuiltIn { .. } = from {
                return Some(from.name());
            }
            let path = format!("{folder}/{}.ron", from.name());
            files.push((path.clone(), document.text().to_owned()));
            Some(path)
        };
        let file = ScenarioFile {
            name: Some(self.name.clone()),
            seed: Some(self.seed),
            jitter_seed: Some(self.jitter_seed),
            seconds: Some(self.seconds),
            biome: refer("biome", &self.biome.from, &self.biome.document),
            hero: Some(Written(self.hero)),
            keys: Some(Written(self.keys)),
            loader: refer("loader", &self.loader.from, &self.loader.document),
            profile: refer("profile", &self.profile.from, &self.profile.document),
            clock: Some(Written(self.clock)),
            pace: Some(Written(self.pace)),
            console: Some(Written(self.console)),
            budget: self.budgets.iter().cloned().map(Written).collect(),
            plan: Some(self.plan.clone()),
            ..ScenarioFile::default()
        };
        files.push(("scenario.ron".to_owned(), to_ron(&file)));
        files
    }
}

fn parse_biome(document: &Document) -> Result<Biome, InputError> {
    let biome: Biome = document.parse()?;
    biome.validate().map_err(|error| InputError::new(&document.name, error))?;
    Ok(biome)
}
