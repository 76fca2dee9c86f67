//! Mods that are tables of declared hooks.
//!
//! Two tables may name the same function, and then share its calls. So the first table of a
//! scenario prepares and installs the calls of all its tables, and the others find that done.

use bevy_app::App;
use framelab_document::Document;
use framelab_sim::Ledger;

use super::{Loadable, Mod, ModFile, folder_of};
use crate::declared::{DeclaredCalls, HookTable};
use crate::settings::OwnFiles;
use crate::{InputError, Scenario};

pub(super) fn open_ron(file: &ModFile) -> Result<Mod, InputError> {
    Ok(Mod::new(file.stem(), HookTable::from_ron(file.document(Document::open)?)?))
}

pub(super) fn open_csv(file: &ModFile) -> Result<Mod, InputError> {
    Ok(Mod::new(file.stem(), HookTable::from_csv(file.document(Document::open_table)?)?))
}

impl Loadable for HookTable {
    fn prepare(&self, app: &mut App, scenario: &Scenario) -> Result<(), InputError> {
        if app.world().contains_resource::<DeclaredCalls>() {
            return Ok(());
        }
        let mut ledger = app.world_mut().resource_mut::<Ledger>();
        let tables = scenario.mods.iter().filter_map(|it| {
            it.content.declared_hooks().map(|table| (ledger.register_mod(it.name()), table))
        });
        let tables: Vec<_> = tables.collect();
        let calls = DeclaredCalls::new(app.world_mut(), &tables)?;
        app.insert_resource(calls);
        Ok(())
    }

    fn finish(&self, app: &mut App) {
        DeclaredCalls::install(app);
    }

    fn save(&self, name: &str, files: &mut OwnFiles) -> String {
        let path = &self.document.name;
        let word = format!("mod/{name}/{}", &path[folder_of(path).len()..]);
        files.texts.insert(word.clone(), self.document.text().to_owned());
        word
    }

    fn declared_hooks(&self) -> Option<&HookTable> {
        Some(self)
    }
}
