//! Changes to the mods of a game that is running: from the window, the REPL or a plan.

use bevy_ecs::prelude::*;
use framelab_script::{Edit, OnError};
use framelab_sim::{Failure, Ledger, Notices};

use crate::Fixes;
use crate::lua::{self, LuaOptions};

/// A change to a running game's mods. It can be made at once, and [planned](crate::Scenario::plan_to) for a replay.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// The built-in mod becomes the build with just these fixes.
    ApplyFixes(Fixes),
    /// A Lua mod's file gets a new text.
    Edit(Edit),
    /// The Lua mod of this name is reloaded.
    Reload(String),
    /// A line of Lua is run.
    Evaluate {
        /// The mod in whose Lua state it runs. With `None`, the last mod loaded.
        name: Option<String>,
        /// The line.
        code: String,
    },
}

impl Change {
    /// Makes the change, outside any hook. Gives the values of a line of Lua, or an empty text.
    pub fn make(&self, world: &mut World) -> Result<String, String> {
        match self {
            Self::ApplyFixes(fixes) => framelab_kirby::apply_fixes(world, *fixes),
            Self::Edit(edit) => lua::edit(world, edit)?,
            Self::Reload(name) => lua::reload(world, name).inspect_err(|cause| {
                let frame = world.resource::<Ledger>().frames();
                let warning = format!("mod `{name}` was not reloaded in frame {frame}, and keeps its old code: {cause}");
                world.resource_mut::<Notices>().warn(warning);
            })?,
            Self::Evaluate { name, code } => {
                let LuaOptions(options) = *world.resource();
                return lua::evaluate(world, name.as_deref(), code, options);
            }
        }
        Ok(String::new())
    }

    /// Makes the change as a step of a plan. Nobody reads the answer, so an error may end the run.
    pub(crate) fn make_as_planned(&self, world: &mut World) {
        let Err(cause) = self.make(world) else { return };
        // A recording holds every mistake typed at the REPL, so it is saved with `turn-off`.
        let stops = world.resource::<LuaOptions>().0.on_error == OnError::Stop;
        if stops && !matches!(self, Self::Reload(_)) {
            let (culprit, place) = ("the plan".to_owned(), "a step".to_owned());
            world.resource_mut::<Notices>().fail(Failure { culprit, place, cause });
        }
    }
}
