//! A user's own mods.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, PoisonError, RwLock};

use bevy_app::App;
use framelab_flow as flow;
use framelab_script::{Options, Source, SourceError};
use framelab_sim::{HookPoints, Ledger, ModId, UnknownName, same_name};

use crate::declared::HookTable;
use crate::plan::STAND_IN;
use crate::read::Document;
use crate::{Flow, InputError};

type Plugin = Arc<dyn Fn(&mut App, ModId) + Send + Sync>;

/// Scenarios name them, so they are the program's, like its built-in files.
static REGISTERED: RwLock<Vec<(String, Plugin)>> = RwLock::new(Vec::new());

/// Makes `plugin` the mod that scenarios call `name`. It is given the game, in its first level, and
/// the id under which the mod's costs are billed.
pub fn register_mod(name: &str, plugin: impl Fn(&mut App, ModId) + Send + Sync + 'static) {
    let mut registered = REGISTERED.write().unwrap_or_else(PoisonError::into_inner);
    registered.retain(|(other, _)| other != name);
    registered.push((name.to_owned(), Arc::new(plugin)));
}

/// A mod that a scenario loads after the built-in one.
#[derive(Clone)]
pub struct Mod {
    name: String,
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    Rust(Plugin),
    Lua(Source),
    Declared(Arc<HookTable>),
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Lua,
    Flow,
    Csv,
    Ron,
}

impl Format {
    fn of(path: &str) -> Option<Self> {
        match Path::new(path).extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "lua" => Some(Self::Lua),
            "csv" | "tsv" | "txt" => Some(Self::Csv),
            "ron" if flow::is_graph(path) => Some(Self::Flow),
            "ron" => Some(Self::Ron),
            _ => None,
        }
    }
}

impl Mod {
    /// Every mod that this program has [registered](register_mod).
    pub fn registered() -> Vec<Self> {
        let registered = REGISTERED.read().unwrap_or_else(PoisonError::into_inner);
        let all = registered.iter().cloned();
        all.map(|(name, plugin)| Self { name, kind: Kind::Rust(plugin) }).collect()
    }

    /// Whether `word` is the path of a mod's file. A .ron file is one by what it holds.
    pub fn is_file(word: &str) -> bool {
        match Format::of(word) {
            Some(Format::Ron) => {
                Document::open(Path::new(word)).is_ok_and(|it| HookTable::is_in(&it))
            }
            format => format.is_some(),
        }
    }

    /// The mod in the file `word`, or else the registered one of that name.
    pub fn named(word: &str) -> Result<Self, InputError> {
        Self::find(word, Path::new(""), &BTreeMap::new())
    }

    /// Like [`Self::named`], with paths from `folder`. `held` stands in for files there.
    pub(crate) fn find(
        word: &str,
        folder: &Path,
        held: &BTreeMap<String, String>,
    ) -> Result<Self, InputError> {
        let Some(format) = Format::of(word) else { return Self::find_registered(word) };
        let path = folder.join(word);
        let document = |open: fn(&Path) -> Result<Document, InputError>| {
            held.get(word).map_or_else(|| open(&path), |text| Ok(Document::at(&path, text.clone())))
        };
        let kind = match format {
            Format::Csv => Kind::Declared(HookTable::from_csv(document(Document::open_table)?)?),
            Format::Ron => Kind::Declared(HookTable::from_ron(document(Document::open)?)?),
            Format::Lua | Format::Flow => {
                let is_code =
                    |path: &str| matches!(Format::of(path), Some(Format::Lua | Format::Flow));
                let scripts =
                    held.iter().filter(|(path, _)| is_code(path) || flow::declares_nodes(path));
                let own = scripts.filter_map(|(path, text)| {
                    Some((path.strip_prefix(folder_of(word))?.to_owned(), text.clone()))
                });
                Kind::Lua(Source::open(&path, own.collect()).map_err(refusal)?)
            }
        };
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { name: if let Kind::Lua(source) = &kind { source.name() } else { stem }, kind })
    }

    fn find_registered(word: &str) -> Result<Self, InputError> {
        let (all, hint) =
            (Self::registered(), "a mod's file ends in .lua, .flow.ron, .csv or .ron");
        let found = UnknownName::choose("mod", word, all.iter().map(|it| (it.name(), it)));
        found.cloned().map_err(|unknown| match all.is_empty() {
            true => InputError::new(word, format!("this is no mod: {hint}")),
            false => InputError::new(word, format!("{unknown}; or {hint}")),
        })
    }

    /// Whether it is a table of declared hooks, and runs no code.
    pub fn is_declared(&self) -> bool {
        self.table().is_some()
    }

    /// Whether it is such a table, and has a row for `function`.
    pub fn declares(&self, function: &str) -> bool {
        self.table().is_some_and(|table| table.declares(function))
    }

    pub(crate) fn table(&self) -> Option<&HookTable> {
        if let Kind::Declared(table) = &self.kind { Some(table) } else { None }
    }

    /// Its name in the bill.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The hash that a run would now give one of its files, by its path from the mod's folder.
    pub fn hash_of(&self, file: &str) -> Option<String> {
        let Kind::Lua(source) = &self.kind else { return None };
        source.hash_of(file)
    }

    /// The word that names it in a scenario file, whose `files` get the files that it has read.
    /// With `moves`, they are copies in a folder of their own, and else they stand in for the real ones.
    pub(crate) fn store(&self, files: &mut BTreeMap<String, String>, moves: bool) -> String {
        let source = match &self.kind {
            Kind::Rust(_) => return self.name.clone(),
            Kind::Lua(source) => source,
            Kind::Declared(table) => {
                let file = &table.document.name[folder_of(&table.document.name).len()..];
                let word = format!("mod/{}/{file}", self.name);
                files.insert(word.clone(), table.document.text().to_owned());
                return word;
            }
        };
        let word = match moves {
            true => format!("mod/{}/{}", self.name, source.entry()),
            false => source.path().display().to_string(),
        };
        let paths = source.files().into_iter();
        files.extend(paths.map(|(path, text)| (format!("{}{path}", folder_of(&word)), text)));
        word
    }

    pub(crate) fn load(&self, app: &mut App, options: Options) -> Result<(), InputError> {
        match &self.kind {
            Kind::Lua(source) if flow::is_graph(&source.entry()) => {
                let points = app.world().resource::<HookPoints>().all();
                // Here, so that a mistake is shown in its file.
                Flow::read(source.path(), &|file| source.read(file), points)?;
                let source = source.translated_by(Flow::translator(source.path(), points));
                framelab_script::load(app.world_mut(), &source, options).map_err(refusal)
            }
            Kind::Lua(source) => {
                framelab_script::load(app.world_mut(), source, options).map_err(refusal)
            }
            // All tables are installed together, since they may name the same functions.
            Kind::Declared(_) => Ok(()),
            Kind::Rust(plugin) => {
                let id = app.world_mut().resource_mut::<Ledger>().register_mod(&self.name);
                plugin(app, id);
                Ok(())
            }
        }
    }
}

impl std::fmt::Debug for Mod {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("Mod").field(&self.name).finish()
    }
}

/// With its last separator.
fn folder_of(path: &str) -> &str {
    path.trim_end_matches(|c| !std::path::is_separator(c))
}

pub(crate) fn refusal(SourceError { place, cause }: SourceError) -> InputError {
    InputError::new(place, cause)
}

/// Two mods of one name would share a line of the bill.
pub(crate) fn check_names(mods: &[Mod]) -> Result<(), String> {
    let mut taken = vec![framelab_kirby::NAME, framelab_kirby::PROBES_NAME, STAND_IN];
    for name in mods.iter().map(Mod::name) {
        if taken.iter().any(|other| same_name(other, name)) {
            return Err(format!(
                "there is a mod called `{name}` already, and each needs its own name"
            ));
        }
        taken.push(name);
    }
    Ok(())
}
