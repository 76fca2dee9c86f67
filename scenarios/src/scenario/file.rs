//! The scenario file: reading one, and writing a scenario as one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use framelab_script::{Bindings, Collector, OnError};
use framelab_sim::{Clock, KeySource, Pace};
use serde::{Deserialize, Serialize};

use super::{Overrides, Scenario, parse_biome};
use crate::built_in::Loaded;
use crate::console::{rom_map, with_home_expanded};
use crate::plan::Step;
use crate::read::word::{OneOrMore, Written, one_or_more};
use crate::read::{Document, Version, to_ron};
use crate::recording::{Line, Recording};
use crate::{
    Budget, Catalogue, ConsoleChoice, Fixes, HeroChoice, InputError, Mod, Reference, Seconds,
    Supposition, Threads, loader, profile,
};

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
    fix: Option<Written<Fixes>>,
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "one_or_more")]
    what_if: Vec<Written<Supposition>>,
    #[serde(rename = "mod", alias = "mods", skip_serializing_if = "Option::is_none")]
    mods: Option<OneOrMore>,
    bindings: Option<Written<Bindings>>,
    lua_gc: Option<Written<Collector>>,
    script_threads: Option<Written<Threads>>,
    on_lua_error: Option<Written<OnError>>,
    keys: Option<Written<KeySource>>,
    loader: Option<String>,
    profile: Option<String>,
    clock: Option<Written<Clock>>,
    pace: Option<Written<Pace>>,
    paint_threads: Option<Written<Threads>>,
    console: Option<Written<ConsoleChoice>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rom: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rom_map: Option<String>,
    #[serde(deserialize_with = "one_or_more")]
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
        Self::read(&scene, None)
    }

    /// Reads the file at `path`.
    pub fn open(path: &Path) -> Result<Self, InputError> {
        Self::read(&Reference::File(path.to_owned()), None)
    }

    /// This scenario with every field that the file at `path` gives changed to that.
    pub fn overlaid_with(&self, path: &Path) -> Result<Self, InputError> {
        let changed = Self::read(&Reference::File(path.to_owned()), Some(self.clone()))?;
        Ok(Self { name: self.name.clone(), ..changed })
    }

    fn read(scene: &Reference, under: Option<Self>) -> Result<Self, InputError> {
        Self::from_document(scene.open()?, &scene.name(), under)
    }

    /// Reads `text`, which errors call `name`. Paths in it are from the working folder.
    pub fn parse(name: &str, text: &str) -> Result<Self, InputError> {
        Self::from_document(Document::built_in(name, text), name, None)
    }

    fn from_document(
        document: Document,
        name: &str,
        under: Option<Self>,
    ) -> Result<Self, InputError> {
        let file: ScenarioFile = document.parse()?;
        let base = file.based_on.map(|word| Catalogue::Scenes.refer_from(&document, &word));
        let mut scenario = match base.transpose()? {
            None => under.map_or_else(Self::with_defaults, Ok)?,
            Some(base @ Reference::BuiltIn { .. }) => Self::read(&base, under)?,
            Some(Reference::File(_)) => {
                let cause = "a scenario can be based only on a built-in scene";
                return Err(document.error_at("based_on", cause));
            }
        };
        scenario.name = file.name.unwrap_or_else(|| name.to_owned());
        let find_mod = |word: &String| {
            let found = Mod::find(word, &document.folder, &file.files);
            found.map_err(|error| document.error_at(&format!("\"{word}\""), error))
        };
        scenario.apply(Overrides {
            seed: file.seed,
            jitter_seed: file.jitter_seed,
            seconds: file.seconds,
            hero: file.hero.map(|it| it.0),
            fixes: file.fix.map(|it| it.0),
            what_ifs: file.what_if.into_iter().map(|it| it.0).collect(),
            mods: file.mods.map(|it| it.into_list().iter().map(find_mod).collect()).transpose()?,
            bindings: file.bindings.map(|it| it.0),
            lua_gc: file.lua_gc.map(|it| it.0),
            script_threads: file.script_threads.map(|it| it.0),
            on_lua_error: file.on_lua_error.map(|it| it.0),
            keys: file.keys.map(|it| it.0),
            clock: file.clock.map(|it| it.0),
            pace: file.pace.map(|it| it.0),
            paint_threads: file.paint_threads.map(|it| it.0),
            console: file.console.map(|it| match it.0 {
                ConsoleChoice::Libretro(core) => {
                    ConsoleChoice::Libretro(document.folder.join(core))
                }
                other => other,
            }),
            rom: file.rom.map(|rom| document.folder.join(with_home_expanded(&rom))),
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
        if let Some(word) = file.rom_map {
            let on_disk = || Ok(Reference::File(document.folder.join(&word)));
            scenario.rom_map = Some(named.read(&word, on_disk, rom_map::parse)?);
        }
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
        if let Some(mut plan) = file.plan {
            plan.iter_mut().try_for_each(|step| step.take_in_file(&document))?;
            (scenario.plan, scenario.plan_document) = (plan, document);
        }
        Ok(scenario)
    }

    /// The paths and texts of files that hold this scenario and need no others: `scenario.ron`
    /// with every field filled in, and a copy of each of the user's own files that it names.
    pub fn to_files(&self) -> Vec<(String, String)> {
        let mut file = self.resolved(true);
        let own_files = std::mem::take(&mut file.files);
        own_files.into_iter().chain([("scenario.ron".to_owned(), to_ron(&file))]).collect()
    }

    /// The text of one file that needs no other, since it holds the user's own files too.
    pub fn to_one_file(&self) -> String {
        to_ron(&self.resolved(false))
    }

    fn resolved(&self, moves_mods: bool) -> ScenarioFile {
        let mut files = BTreeMap::new();
        let mods: Vec<String> =
            self.mods.iter().map(|it| it.store(&mut files, moves_mods)).collect();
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
            // A whole recording gives its own length, so that no edit can cut it short unnoticed.
            seconds: Some(self.seconds)
                .filter(|&it| self.recording.iter().all(|whole| whole.length != it)),
            biome: refer("biome", &self.biome.from, &self.biome.document),
            enemies: Some(Written(self.has_enemies)),
            hero: Some(Written(self.hero)),
            fix: Some(Written(self.fixes)),
            what_if: self.what_ifs.iter().cloned().map(Written).collect(),
            mods: Some(mods).filter(|mods| !mods.is_empty()).map(OneOrMore::More),
            bindings: Some(Written(self.lua.bindings)),
            lua_gc: Some(Written(self.lua.collector)),
            script_threads: Some(Written(self.lua.threads)),
            on_lua_error: Some(Written(self.lua.on_error)),
            keys: Some(Written(self.keys)),
            loader: refer("loader", &self.loader.from, &self.loader.document),
            profile: refer("profile", &self.profile.from, &self.profile.document),
            clock: Some(Written(self.clock)),
            pace: Some(Written(self.pace)),
            paint_threads: Some(Written(self.paint_threads)),
            // A core and a ROM are named and never copied: they may be large, and not the user's
            // to pass on.
            console: Some(Written(match self.console.clone().unwrap_or_default() {
                ConsoleChoice::Libretro(core) => ConsoleChoice::Libretro(from_anywhere(&core)),
                other => other,
            })),
            rom: self.rom.as_ref().map(|rom| from_anywhere(rom).display().to_string()),
            rom_map: self.rom_map.as_ref().and_then(|it| refer("rom_map", &it.from, &it.document)),
            budget: self.budgets.iter().cloned().map(Written).collect(),
            plan: Some(self.plan.clone()),
            recording: self.recording.as_ref().map(Recording::to_lines),
            files,
            ..ScenarioFile::default()
        }
    }
}

fn from_anywhere(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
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
        if let Some(word) = word {
            *field = self.read(&word, || kind.refer_from(self.document, &word), parse)?;
        }
        Ok(())
    }

    fn read<T>(
        &self,
        word: &str,
        otherwise: impl FnOnce() -> Result<Reference, InputError>,
        parse: fn(&Document) -> Result<T, InputError>,
    ) -> Result<Loaded<T>, InputError> {
        let Some(text) = self.held.get(word) else { return Loaded::read(otherwise()?, parse) };
        let document = Document::built_in(&format!("{}: {word}", self.document.name), text);
        Ok(Loaded { value: parse(&document)?, from: Reference::File(word.into()), document })
    }
}
