//! Which DLLs make up a mod.

use std::path::{Path, PathBuf};

use framelab_document::{InputError, read_bytes, read_text};
use indexmap::IndexSet;
use serde::Deserialize;

use crate::code::Assembly;
use crate::metadata;

const MOD_INFO: &str = "modinfo.json";
/// A folder with more is the game's or the loader's, and each takes time to read.
const MOST_DLLS: usize = 100;

/// A mod's own assemblies, the main one first.
#[derive(Default)]
pub(crate) struct ModFiles {
    pub(crate) main: PathBuf,
    pub(crate) names: Vec<String>,
    pub(crate) assemblies: Vec<Assembly>,
    pub(crate) not_followed: Vec<String>,
}

#[derive(Deserialize)]
struct ModInfo {
    #[serde(default, alias = "Assemblies")]
    assemblies: Vec<String>,
}

impl ModFiles {
    /// The DLL at `path`, or those of the mod in that folder, with the mod's own libraries beside them.
    pub(crate) fn open(path: &Path) -> Result<Self, InputError> {
        let is_info = path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(MOD_INFO));
        let folder = if is_info { path.parent() } else { Some(path).filter(|it| it.is_dir()) };
        let roots = match folder {
            Some(folder) => in_folder(&Path::new(".").join(folder), path)?,
            None => vec![(path.to_owned(), read(path)?)],
        };
        let mut files = Self { main: roots[0].0.clone(), ..Self::default() };
        let mut seen = IndexSet::<_>::from_iter(roots.iter().map(|(path, _)| stem(path)));
        let mut open = std::collections::VecDeque::from(roots);
        while let Some((path, assembly)) = open.pop_front() {
            let references = assembly
                .references
                .iter()
                .filter(|it| !it.contains(['/', '\\']) && seen.insert(it.to_string()));
            for beside in references
                .map(|it| path.with_file_name(format!("{it}.dll")))
                .filter(|it| it.is_file())
            {
                match read(&beside) {
                    // A library that knows nothing of the game hooks nothing, and would only bury the findings.
                    Ok(library) if library.uses_game && !library.is_platform() => {
                        open.push_back((beside, library))
                    }
                    Err(error) if !is_platform_name(&beside) => {
                        files.not_followed.push(format!("the library {error}"))
                    }
                    _ => {}
                }
            }
            files.names.push(path.file_name().unwrap_or_default().to_string_lossy().into_owned());
            files.assemblies.push(assembly);
        }
        Ok(files)
    }
}

pub(crate) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The game's classes may be too large to read, and are of no use.
fn is_platform_name(path: &Path) -> bool {
    ["GameProxy", "ModCore"].contains(&stem(path).as_str())
}

fn read(path: &Path) -> Result<Assembly, InputError> {
    metadata::read(&read_bytes(path)?).map_err(|it| InputError::new(path.display(), it.0))
}

/// The assemblies that `modinfo.json` names, or else those with a mod's class. There is at least one.
fn in_folder(folder: &Path, typed: &Path) -> Result<Vec<(PathBuf, Assembly)>, InputError> {
    let refuse = |cause: String| InputError::new(typed.display(), cause);
    let entries = folder.read_dir().map_err(|it| refuse(format!("cannot read it: {it}")))?;
    let mut paths = Vec::from_iter(entries.flatten().map(|it| {
        it.path().components().skip_while(|it| it.as_os_str() == ".").collect::<PathBuf>()
    }));
    paths.sort();
    let info =
        paths.iter().find(|it| it.file_name().is_some_and(|it| it.eq_ignore_ascii_case(MOD_INFO)));
    let named = info.map(|it| named_in(it)).transpose()?.unwrap_or_default();
    paths.retain(|it| it.extension().is_some_and(|it| it.eq_ignore_ascii_case("dll")));
    let candidates = if named.is_empty() { &paths } else { &named };
    match candidates.len() {
        0 => return Err(refuse("this folder holds no DLL; name the one that the mod is built into, such as bin/Release/net10.0".to_owned())),
        1..=MOST_DLLS => {}
        _ => return Err(refuse(format!("this folder holds over {MOST_DLLS} DLLs; name the mod's own"))),
    }
    let (mut found, mut first_error) = (Vec::new(), None);
    for path in candidates {
        match read(path) {
            Ok(assembly)
                if candidates.len() == 1 || assembly.uses_game && !assembly.is_platform() =>
            {
                found.push((path.clone(), assembly))
            }
            Ok(_) => {}
            Err(error) if !named.is_empty() => return Err(error),
            Err(error) => _ = first_error.get_or_insert(error),
        }
    }
    found.sort_by_key(|(_, assembly)| !assembly.has_mod());
    if found.is_empty() {
        return Err(first_error.unwrap_or_else(|| {
            refuse("none of its DLLs uses the game or the loader, so it has no hooks".to_owned())
        }));
    } else if named.is_empty() && found.iter().filter(|(_, it)| it.has_mod()).count() > 1 {
        let mods = Vec::from_iter(
            found.iter().filter(|(_, it)| it.has_mod()).map(|(path, _)| path.display().to_string()),
        );
        return Err(refuse(format!(
            "this folder holds several mods; name one of {}",
            mods.join(", ")
        )));
    }
    Ok(found)
}

fn named_in(info: &Path) -> Result<Vec<PathBuf>, InputError> {
    let parsed: ModInfo = serde_json::from_str(&read_text(info)?).map_err(|error| {
        InputError::new(
            format!("{}:{}", info.display(), error.line()),
            format!("{error}; or name the mod's DLL itself"),
        )
    })?;
    Ok(parsed.assemblies.iter().map(|it| info.with_file_name(it.replace('\\', "/"))).collect())
}
