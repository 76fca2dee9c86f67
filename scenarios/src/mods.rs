//! A user's own mods.

use std::sync::{Arc, PoisonError, RwLock};

use bevy_app::App;
use framelab_sim::{Ledger, ModId, UnknownName, same_name};

use crate::plan::STAND_IN;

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
    plugin: Plugin,
}

impl Mod {
    /// Every mod that this program has [registered](register_mod).
    pub fn registered() -> Vec<Self> {
        let registered = REGISTERED.read().unwrap_or_else(PoisonError::into_inner);
        registered.iter().cloned().map(|(name, plugin)| Self { name, plugin }).collect()
    }

    /// The registered mod called `word`.
    pub fn named(word: &str) -> Result<Self, String> {
        let all = Self::registered();
        if all.is_empty() {
            return Err(format!("this program has no mod called `{word}`, nor any other"));
        }
        let found = UnknownName::choose("mod", word, all.iter().map(|it| (it.name(), it)));
        found.cloned().map_err(|unknown| unknown.to_string())
    }

    /// Its name in the bill.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn load(&self, app: &mut App) {
        let id = app.world_mut().resource_mut::<Ledger>().register_mod(&self.name);
        (self.plugin)(app, id);
    }
}

impl std::fmt::Debug for Mod {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("Mod").field(&self.name).finish()
    }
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
