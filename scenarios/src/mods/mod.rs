//! A user's own mods. Each kind of mod has a file here, which implements [`Loadable`].

#[cfg(feature = "dotnet")]
mod csharp;
mod declared;
#[cfg(feature = "lua")]
mod flow;
#[cfg(feature = "lua")]
mod lua;
mod rust;
#[cfg(feature = "dotnet")]
mod scanned;

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy_app::App;
use framelab_document::{Document, OneOrMore};
use framelab_sim::{ModId, UnknownName, same_name};
pub use rust::register_mod;
#[cfg(feature = "dotnet")]
pub use scanned::scan;

use crate::declared::HookTable;
use crate::plan::PLAN_MOD_NAME;
use crate::settings::{OwnFiles, Source, Value, Words};
use crate::{InputError, Scenario};

/// What every kind of mod implements.
///
/// [`Scenario::assemble`] calls `prepare` on all mods in load order, then `load`, then `finish`.
pub(crate) trait Loadable: Send + Sync {
    /// Runs before the what-ifs are applied, and before the built-in mod loads.
    fn prepare(&self, _app: &mut App, _scenario: &Scenario) -> Result<(), InputError> {
        Ok(())
    }

    /// Adds the mod to the game. Its costs are billed to `id`.
    fn load(&self, _app: &mut App, _id: ModId, _scenario: &Scenario) -> Result<(), InputError> {
        Ok(())
    }

    /// Runs once every mod has loaded.
    fn finish(&self, _app: &mut App) {}

    /// Adds the files that it has read to `files`, and gives the word that names it in a saved
    /// scenario. `name` is the mod's name.
    fn save(&self, name: &str, files: &mut OwnFiles) -> String;

    /// See [`Mod::hash_of`].
    fn hash_of(&self, _file: &str) -> Option<String> {
        None
    }

    /// The calls that it declares instead of making them.
    fn declared_hooks(&self) -> Option<&HookTable> {
        None
    }

    /// Whether its code can look at the ledger, and act on what it sees.
    fn can_read_costs(&self) -> bool {
        self.is_csharp()
    }

    /// See [`Mod::is_csharp`].
    fn is_csharp(&self) -> bool {
        false
    }
}

type Open = fn(&ModFile) -> Result<Mod, InputError>;

/// A scenario holds only text, so it holds a DLL in Base64, and a saved run has that as a file.
const SAVED_DLL: &str = ".dll.base64";

/// How to open a mod's file, by the ending of its name. The first match counts.
const ENDINGS: [(&str, Open); 9] = [
    (".lua", lua::open),
    (".flow.ron", flow::open),
    (".ron", declared::open_ron),
    (".csv", declared::open_csv),
    (".tsv", declared::open_csv),
    (".txt", declared::open_csv),
    (".cs", csharp::open),
    (".dll", csharp::open),
    (SAVED_DLL, csharp::open),
];

#[cfg(not(feature = "lua"))]
use crate::lua::missing::{self as flow, self as lua};
#[cfg(not(feature = "dotnet"))]
use crate::runtime as csharp;

fn kind_of_file(word: &str) -> Option<(&'static str, Open)> {
    let path = Some(Path::new(word)).filter(|path| path.extension().is_some())?;
    let name = path.file_name()?.to_str()?.to_ascii_lowercase();
    ENDINGS.into_iter().find(|(ending, _)| name.ends_with(ending))
}

/// A mod's file that is about to be opened.
pub(crate) struct ModFile<'a> {
    /// Its path as it was typed, or as a scenario gives it.
    word: &'a str,
    /// Its path from the working folder.
    pub(crate) path: PathBuf,
    /// The texts of files that the scenario holds. They stand in for files on disk.
    held: &'a BTreeMap<String, String>,
}

impl ModFile<'_> {
    fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn document(
        &self,
        open: fn(&Path) -> Result<Document, InputError>,
    ) -> Result<Document, InputError> {
        // A held file is in no folder, so messages give only the name that the user knows.
        let name = Path::new(self.path.file_name().unwrap_or_default());
        let held = self.held.get(self.word).map(|text| Document::at(name, text.clone()));
        held.map_or_else(|| open(&self.path), Ok)
    }
}

/// A mod that a scenario loads after the built-in one.
#[derive(Clone)]
pub struct Mod {
    name: String,
    pub(crate) content: Arc<dyn Loadable>,
}

impl Mod {
    pub(crate) fn new(name: String, content: impl Loadable + 'static) -> Self {
        Self { name, content: Arc::new(content) }
    }

    /// Whether `word` is the path of a mod's file. A plain .ron file may be a scenario instead, so
    /// it is opened to find out.
    pub fn is_file(word: &str) -> bool {
        let holds_hooks = || Document::open(Path::new(word)).is_ok_and(|it| HookTable::is_in(&it));
        kind_of_file(word).is_some_and(|(ending, _)| ending != ".ron" || holds_hooks())
    }

    /// The mod in the file `word`, or else the registered mod of that name.
    pub fn named(word: &str) -> Result<Self, InputError> {
        Self::find(word, Path::new(""), &BTreeMap::new())
    }

    /// Like [`Self::named`], with paths from `folder`. `held` stands in for files there.
    fn find(
        word: &str,
        folder: &Path,
        held: &BTreeMap<String, String>,
    ) -> Result<Self, InputError> {
        if let Some((_, open)) = kind_of_file(word) {
            return open(&ModFile { word, path: folder.join(word), held });
        }
        let (all, hint) =
            (Self::registered(), "a mod's file ends in .lua, .flow.ron, .csv, .ron, .cs or .dll");
        let found = UnknownName::choose("mod", word, all.iter().map(|it| (it.name(), it)));
        found.cloned().map_err(|unknown| match all.is_empty() {
            true => InputError::new(word, format!("this is no mod: {hint}")),
            false => InputError::new(word, format!("{unknown}; or {hint}")),
        })
    }

    /// Its name in reports.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is a table of declared hooks, and runs no code.
    pub fn is_declared(&self) -> bool {
        self.content.declared_hooks().is_some()
    }

    /// Whether it is in C#, and needs real .NET.
    pub fn is_csharp(&self) -> bool {
        self.content.is_csharp()
    }

    /// Whether it is a table of declared hooks with a row for `function`.
    pub fn declares(&self, function: &str) -> bool {
        self.content.declared_hooks().is_some_and(|table| table.declares(function))
    }

    /// The hash that a run would now give one of its files, by its path from the mod's folder.
    pub fn hash_of(&self, file: &str) -> Option<String> {
        self.content.hash_of(file)
    }
}

impl std::fmt::Debug for Mod {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("Mod").field(&self.name).finish()
    }
}

impl Value for Vec<Mod> {
    type Saved = OneOrMore;
    const REPEATS: bool = true;

    fn parse(words: Words) -> Result<Self, InputError> {
        words.parse_each(Ok::<_, Infallible>)?.into_iter().map(Mod::named).collect()
    }

    fn read(words: &OneOrMore, Source { document, held }: Source) -> Result<Self, InputError> {
        let find = |word: &String| {
            let found = Mod::find(word, &document.folder, held);
            found.map_err(|error| document.error_at(&format!("\"{word}\""), error))
        };
        words.as_list().iter().map(find).collect()
    }

    fn save(&self, files: &mut OwnFiles) -> Option<OneOrMore> {
        let words = self.iter().map(|it| it.content.save(&it.name, files)).collect();
        (!self.is_empty()).then_some(OneOrMore::More(words))
    }

    fn describe(&self) -> String {
        self.iter().map(Mod::name).collect::<Vec<_>>().join(", ")
    }
}

/// The folder of `path`, with its last separator.
fn folder_of(path: &str) -> &str {
    path.trim_end_matches(|c| !std::path::is_separator(c))
}

/// Refuses two mods of one name, since reports could not tell their costs apart.
pub(crate) fn check_names(mods: &[Mod]) -> Result<(), InputError> {
    let mut taken = vec![framelab_kirby::NAME, framelab_kirby::PROBES_NAME, PLAN_MOD_NAME];
    for name in mods.iter().map(Mod::name) {
        if taken.iter().any(|other| same_name(other, name)) {
            let cause =
                format!("there is a mod called `{name}` already, and each needs its own name");
            return Err(InputError::new("--mod", cause));
        }
        taken.push(name);
    }
    Ok(())
}

/// The loader's own line in the bill, under `--hero none`.
pub(crate) const LOADER_NAME: &str = "(loader)";

/// Whether `name` has a line in the bill and is no mod that anyone could fix: the loader itself, or the
/// original lab's probes.
pub fn is_fixture(name: &str) -> bool {
    [LOADER_NAME, framelab_kirby::PROBES_NAME].contains(&name)
}
