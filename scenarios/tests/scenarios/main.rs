//! Scenario, profile and loader files, as people write them.

#![cfg(test)]

mod allocation;
mod autopilot;
#[cfg(feature = "desmume")]
mod emulator;
mod files;
mod hashes;
mod nesting;
mod plans;
mod properties;
mod recordings;
mod rom_maps;
mod settings;
#[cfg(feature = "lua")]
mod soak;

use std::path::Path;

use bevy_app::App;
use framelab_scenarios::{Scenario, StartError};

/// Writes the files into a new folder, and loads the first as a scenario.
fn load_files(files: &[(&str, &[u8])]) -> Result<Scenario, String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    let scenario = Scenario::load(folder.path().join(files[0].0).to_str().unwrap());
    let checked = scenario.map_err(StartError::from).and_then(|it| it.assemble().map(|_| it));
    checked.map_err(|error| without_folder(&error, folder.path()))
}

fn without_folder(error: &StartError, folder: &Path) -> String {
    error.to_string().replace(&format!("{}{}", folder.display(), std::path::MAIN_SEPARATOR), "")
}

fn load(text: &str) -> Result<Scenario, String> {
    load_files(&[("my.ron", text.as_bytes())])
}

fn play(text: &str, frames: u32) -> App {
    let mut app = load(text).unwrap().assemble().unwrap();
    (0..frames).for_each(|_| app.update());
    app
}
