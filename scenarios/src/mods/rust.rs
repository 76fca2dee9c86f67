//! Mods in Rust, which are compiled into the program.

use std::sync::{PoisonError, RwLock};

use bevy_app::App;
use framelab_sim::ModId;

use super::{Loadable, Mod};
use crate::settings::OwnFiles;
use crate::{InputError, Scenario};

/// Global, because any scenario may name one of these, as it may a built-in file.
static REGISTERED: RwLock<Vec<Mod>> = RwLock::new(Vec::new());

/// Makes `plugin` the mod that scenarios call `name`. It is given the game, in its first level, and
/// the id under which the mod's costs are billed.
pub fn register_mod(name: &str, plugin: impl Fn(&mut App, ModId) + Send + Sync + 'static) {
    let mut registered = REGISTERED.write().unwrap_or_else(PoisonError::into_inner);
    registered.retain(|other| other.name != name);
    registered.push(Mod::new(name.to_owned(), RustMod(Box::new(plugin))));
}

impl Mod {
    /// Every mod that this program has [registered](register_mod).
    pub fn registered() -> Vec<Self> {
        REGISTERED.read().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

struct RustMod(Box<dyn Fn(&mut App, ModId) + Send + Sync>);

impl Loadable for RustMod {
    fn load(&self, app: &mut App, id: ModId, _: &Scenario) -> Result<(), InputError> {
        self.0(app, id);
        Ok(())
    }

    fn can_read_costs(&self) -> bool {
        true
    }

    fn save(&self, name: &str, _: &mut OwnFiles) -> String {
        name.to_owned()
    }
}
