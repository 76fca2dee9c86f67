//! The REPL, which runs lines of Lua in the running game.

use bevy_ecs::prelude::World;
use framelab_scenarios::Change;
use framelab_script::loaded_mods;
use framelab_sim::UnknownName;

/// The text that `:help` prints.
pub const REPL_HELP: &str = "\
Type Lua, such as Unit.position(World.hero()). It runs in a mod's own state, between two frames.
  :mod NAME   go to that mod's state; at first it is the last one loaded
  :reload     run that mod's files again, as they are on disk
  :help       this text";

/// A REPL session: the chosen mod, and any unfinished statement.
#[derive(Default)]
pub struct Repl {
    /// The mod chosen with `:mod`. Without one, code runs in the last mod loaded.
    name: Option<String>,
    /// The lines of a statement that is not complete yet.
    unfinished: String,
}

impl Repl {
    /// The prompt for the next line. It ends in `>>` inside an unfinished statement.
    pub fn prompt(&self) -> String {
        let mark = if self.unfinished.is_empty() { ">" } else { ">>" };
        format!("{}{mark} ", self.name.as_deref().unwrap_or_default())
    }

    /// Runs `line`, and returns its output. Each change to the game is added to `made`.
    pub fn run_line(
        &mut self,
        line: &str,
        world: &mut World,
        made: &mut Vec<Change>,
    ) -> Result<String, String> {
        if let Some(command) = line.trim().strip_prefix(':').filter(|it| !it.contains(['(', ':'])) {
            return self.execute(command, world, made);
        }
        let code = std::mem::take(&mut self.unfinished) + line;
        if code.trim().is_empty() {
            return Ok(String::new());
        }
        let change = Change::Evaluate { name: self.name.clone(), code: code.clone() };
        let answer = change.make(world);
        // An empty line gives up on a statement.
        if answer.as_ref().is_err_and(|it| it.ends_with("near <eof>")) && !line.trim().is_empty() {
            self.unfinished = code + "\n";
            return Ok(String::new());
        }
        made.push(change);
        answer
    }

    fn execute(
        &mut self,
        command: &str,
        world: &mut World,
        made: &mut Vec<Change>,
    ) -> Result<String, String> {
        let names: Vec<String> = loaded_mods(world).into_iter().map(|(name, _)| name).collect();
        match command.split_once(' ').unwrap_or((command, "")) {
            ("mod", name) => {
                let choices = names.iter().map(|it| (it.as_str(), it));
                let found = UnknownName::choose("Lua mod", name.trim(), choices);
                self.name = Some(found.map_err(|unknown| unknown.to_string())?.clone());
                Ok(String::new())
            }
            ("reload", "") => {
                let name = self.name.as_ref().or(names.last()).ok_or("there is no Lua mod")?;
                let edits = framelab_script::edits_on_disk(world).into_iter();
                let edits = edits.filter(|edit| edit.name.as_ref() == Some(name)).map(Change::Edit);
                for change in edits.chain([Change::Reload(name.clone())]) {
                    made.push(change.clone());
                    change.make(world)?;
                }
                Ok(format!("Reloaded {name}."))
            }
            ("help", "") => Ok(REPL_HELP.to_owned()),
            _ => Err(format!("there is no command :{command}; try :help")),
        }
    }
}
