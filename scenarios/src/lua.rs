//! The Lua mods of a running game. A build without the feature `lua` never has any.

use bevy_ecs::prelude::*;
use framelab_script::Options;
#[cfg(feature = "lua")]
pub(crate) use framelab_script::{edit, evaluate, reload};
#[cfg(feature = "lua")]
pub use framelab_script::{files_run, loaded_mods};
#[cfg(not(feature = "lua"))]
pub(crate) use missing::{edit, evaluate, reload};
#[cfg(not(feature = "lua"))]
pub use missing::{files_run, loaded_mods};

use crate::Scenario;
use crate::plan::Step;

/// The options of the running scenario, for Lua that starts after the first frame.
#[derive(Resource, Clone, Copy)]
pub(crate) struct LuaOptions(pub(crate) Options);

impl Scenario {
    pub(crate) fn lua_options(&self) -> Options {
        Options {
            bindings: self.bindings,
            collector: self.lua_gc,
            on_error: self.on_lua_error,
            threads: self.script_threads,
            never_reloads: self.is_unattended && !self.plan.iter().any(Step::changes_a_mod),
        }
    }
}

/// The answers of a build without Lua.
#[cfg(not(feature = "lua"))]
pub(crate) mod missing {
    use std::collections::BTreeMap;

    use bevy_ecs::prelude::World;
    use framelab_script::{Edit, Options};

    use crate::mods::ModFile;
    use crate::{InputError, Mod};

    const NO_LUA: &str = "this build has no Lua; it needs the feature `lua`";

    /// The name of each Lua mod, and whether it is on: there are none.
    pub fn loaded_mods(_: &World) -> Vec<(String, bool)> {
        Vec::new()
    }

    /// The hash of each file that a Lua mod has run: there are none.
    pub fn files_run(_: &World, _name: &str) -> BTreeMap<String, String> {
        BTreeMap::new()
    }

    pub(crate) fn open(file: &ModFile) -> Result<Mod, InputError> {
        Err(InputError::new(file.path.display(), NO_LUA))
    }

    pub(crate) fn edit(_: &mut World, _: &Edit) -> Result<(), String> {
        Err(NO_LUA.to_owned())
    }

    pub(crate) fn reload(_: &mut World, _name: &str) -> Result<(), String> {
        Err(NO_LUA.to_owned())
    }

    pub(crate) fn evaluate(
        _: &mut World,
        _name: Option<&str>,
        _code: &str,
        _: Options,
    ) -> Result<String, String> {
        Err(NO_LUA.to_owned())
    }
}
