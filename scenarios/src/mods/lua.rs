//! Mods in Lua.

use bevy_app::App;
use framelab_script::{Source, SourceError};
use framelab_sim::ModId;

use super::{Loadable, Mod, ModFile, folder_of};
use crate::settings::OwnFiles;
use crate::{InputError, Scenario};

pub(super) fn open(file: &ModFile) -> Result<Mod, InputError> {
    let source = open_source(file)?;
    Ok(Mod::new(source.name(), source))
}

/// The source gets the code files that the scenario holds for its folder.
pub(super) fn open_source(file: &ModFile) -> Result<Source, InputError> {
    let is_code = |path: &str| {
        path.to_ascii_lowercase().ends_with(".lua")
            || framelab_flow::is_graph(path)
            || framelab_flow::declares_nodes(path)
    };
    let held = file.held.iter().filter(|(path, _)| is_code(path)).filter_map(|(path, text)| {
        Some((path.strip_prefix(folder_of(file.word))?.to_owned(), text.clone()))
    });
    Source::open(&file.path, held.collect()).map_err(input_error)
}

fn input_error(SourceError { place, cause }: SourceError) -> InputError {
    InputError::new(place, cause)
}

impl Loadable for Source {
    fn load(&self, app: &mut App, _: ModId, scenario: &Scenario) -> Result<(), InputError> {
        framelab_script::load(app.world_mut(), self, scenario.lua_options()).map_err(input_error)
    }

    fn save(&self, name: &str, files: &mut OwnFiles) -> String {
        // Held files keep their real paths, so that `require` and reloading still find the folder.
        let word = match files.are_written_beside {
            true => format!("mod/{name}/{}", self.entry()),
            false => self.path().display().to_string(),
        };
        for (path, text) in self.files() {
            files.texts.insert(format!("{}{path}", folder_of(&word)), text);
        }
        word
    }

    fn hash_of(&self, file: &str) -> Option<String> {
        Source::hash_of(self, file)
    }
}
