//! A scenario: everything that decides a run.

use std::collections::BTreeMap;

use framelab_levelgen::Biome;
use framelab_sim::{Clock, KeySource, Loader, Pace, Profile};
use serde::{Deserialize, Serialize};

use crate::built_in::Loaded;
use crate::plan::Step;
use crate::read::word::Written;
use crate::read::{Document, Version, to_ron};
use crate::recording::{Line, Recording};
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
    /// Whether levels get their enemies.
    pub has_enemies: bool,
    /// Limits that the run is checked against.
    pub budgets: Vec<Budget>,
    pub(crate) biome: Loaded<Biome>,
    pub(crate) loader: Loaded<Loader>,
    pub(crate) profile: Loaded<Profile>,
    pub(crate) plan: Vec<Step>,
    /// The file that the plan stands in.
    pub(crate) plan_document: Document,
    pub(crate) recording: Option<Recording>,
}

/// Changes to a scenario, each to the field of the same name. A budget replaces those of its key.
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
    pub has_enemies: Option<bool>,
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
    enemies: Option<Written<bool>>,
    hero: Option<Written<HeroChoice>>,
    keys: Option<Written<KeySource>>,
    loader: Option<String>,
    profile: Option<String>,
    clock: Option<Written<Clock>>,
    pace: Option<Written<Pace>>,
    console: Option<Written<ConsoleChoice>>,
    budget: Vec<Written<Budget>>,
    plan: Option<Vec<Step>>,
    /// The texts of files that the fields above name, by path. They stand in for those on disk.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    files: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    recording: Option<Vec<Line>>,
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
        let base = file.based_on.map(|word| Catalogue::Scenes.refer_from(&document, &word));
        let mut scenario = match base.transpose()? {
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
            budgets: file.budget.into_iter().map(|it| it.0.found_in(&document)).collect(),
            has_enemies: file.enemies.map(|it| it.0),
            ..Overrides::default()
        })?;
        let named = NamedFiles { document: &document, held: &file.files };
        named.read_into(&mut scenario.biome, Catalogue::Biomes, file.biome, parse_biome)?;
        named.read_into(&mut scenario.loader, Catalogue::Loaders, file.loader, loader::parse)?;
        named.read_into(
            &mut scenario.profile,
            Catalogue::Profiles,
            file.profile,
            profile::parse,
        )?;
        if let Some(lines) = file.recording {
            let recording = Recording::from_lines(lines, scenario.pace).map_err(|cause| {
                document.error_at("recording:", format!("the recording is damaged: {cause}"))
            })?;
            scenario.seconds = file.seconds.unwrap_or(recording.length);
            recording
                .check_length(scenario.seconds)
                .map_err(|cause| document.error_at("seconds:", cause))?;
            scenario.recording = Some(recording);
        }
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
            has_enemies: true,
            budgets: Vec::new(),
            biome: Loaded::read(Catalogue::Biomes.default_reference(), parse_biome)?,
            loader: Loaded::read(Catalogue::Loaders.default_reference(), loader::parse)?,
            profile: Loaded::read(Catalogue::Profiles.default_reference(), profile::parse)?,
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
        self.keys = changes.keys.unwrap_or(self.keys);
        self.clock = changes.clock.unwrap_or(self.clock);
        self.pace = changes.pace.unwrap_or(self.pace);
        self.console = changes.console.unwrap_or(self.console);
        self.budgets.retain(|old| changes.budgets.iter().all(|new| new.key != old.key));
        self.budgets.extend(changes.budgets);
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
        Ok(())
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

    /// The paths and texts of files that hold this scenario and need no others: `scenario.ron`
    /// with every field filled in, and a copy of each of the user's own files that it names.
    pub fn to_files(&self) -> Vec<(String, String)> {
        let mut file = self.resolved();
        let own_files = std::mem::take(&mut file.files);
        own_files.into_iter().chain([("scenario.ron".to_owned(), to_ron(&file))]).collect()
    }

    /// The text of one file that needs no other, since it holds the user's own files too.
    pub fn to_one_file(&self) -> String {
        to_ron(&self.resolved())
    }

    fn resolved(&self) -> ScenarioFile {
        let mut files = BTreeMap::new();
        let mut refer = |folder: &str, from: &Reference, document: &Document| {
            if let Reference::BuiltIn { .. } = from {
                return Some(from.name());
            }
            let path = format!("{folder}/{}.ron", from.name());
            files.insert(path.clone(), document.text().to_owned());
            Some(path)
        };
        ScenarioFile {
            name: Some(self.name.clone()),
            seed: Some(self.seed),
            jitter_seed: Some(self.jitter_seed),
            seconds: Some(self.seconds),
            biome: refer("biome", &self.biome.from, &self.biome.document),
            enemies: Some(Written(self.has_enemies)),
            hero: Some(Written(self.hero)),
            keys: Some(Written(self.keys)),
            loader: refer("loader", &self.loader.from, &self.loader.document),
            profile: refer("profile", &self.profile.from, &self.profile.document),
            clock: Some(Written(self.clock)),
            pace: Some(Written(self.pace)),
            console: Some(Written(self.console)),
            budget: self.budgets.iter().cloned().map(Written).collect(),
            plan: Some(self.plan.clone()),
            recording: self.recording.as_ref().map(Recording::to_lines),
            files,
            ..ScenarioFile::default()
        }
    }
}

/// The files that a scenario file can name: those that it holds, and those around it.
struct NamedFiles<'a> {
    document: &'a Document,
    held: &'a BTreeMap<String, String>,
}

impl NamedFiles<'_> {
    fn read_into<T>(
        &self,
        field: &mut Loaded<T>,
        kind: Catalogue,
        word: Option<String>,
        parse: fn(&Document) -> Result<T, InputError>,
    ) -> Result<(), InputError> {
        let Some(word) = word else { return Ok(()) };
        *field = match self.held.get(&word) {
            None => Loaded::read(kind.refer_from(self.document, &word)?, parse)?,
            Some(text) => {
                let document = Document::built_in(&format!("{}: {word}", self.document.name), text);
                Loaded { value: parse(&document)?, from: Reference::File(word.into()), document }
            }
        };
        Ok(())
    }
}

fn parse_biome(document: &Document) -> Result<Biome, InputError> {
    let biome: Biome = document.parse()?;
    biome.validate().map_err(|error| InputError::new(&document.name, error))?;
    Ok(biome)
}
