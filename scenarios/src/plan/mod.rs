//! Plans: what the player does, and what happens in the game, by simulated time.

mod autopilot;
mod pilot;
mod player;
mod spawn;
mod stroll;

use framelab_kirby::Fixes;
use framelab_script::{Edit, Source};
use framelab_sim::Key;
use serde::{Deserialize, Serialize};

pub(crate) use player::{PLAN_MOD_NAME, check_mods, install};
pub(crate) use spawn::MOST_SPAWNED;

use crate::read::word::Written;
use crate::read::{Document, Garbage, Microseconds};
use crate::seconds::Length;
use crate::{Change, InputError, Seconds, read_text};

/// One line of a plan, with its times checked.
#[derive(Clone, Debug, PartialEq, derive_more::Into, Serialize, Deserialize)]
#[serde(try_from = "StepFields", into = "StepFields")]
pub(crate) struct Step(StepFields);

impl Step {
    pub(crate) fn of_change(at: Seconds, change: Change) -> Self {
        let action = match change {
            Change::ApplyFixes(fixes) => Action::Fix(Written(fixes)),
            Change::Edit(Edit { name, file, text }) => {
                Action::Edit { name, file, text: Some(text), from: None }
            }
            Change::Reload(name) => Action::ReloadMod(name),
            Change::Evaluate { name, code } => Action::Lua { name, code },
        };
        Self(StepFields { at, every: None, until: None, action })
    }

    /// Whether it changes a mod, and not what the player or the game does.
    pub(crate) fn changes_a_mod(&self) -> bool {
        use Action::{Edit, Fix, Lua, Reload, ReloadMod};
        matches!(self.0.action, Fix(_) | Edit { .. } | Reload | ReloadMod(_) | Lua { .. })
    }

    /// Reads the file that an edit is `from` into its `text`, so that the plan no longer needs it.
    pub(crate) fn read_edit_file(&mut self, document: &Document) -> Result<(), InputError> {
        let Action::Edit { text, from, .. } = &mut self.0.action else { return Ok(()) };
        match (&text, from.take()) {
            (Some(_), None) => {}
            // Lua may hold bytes that are not UTF-8.
            (None, Some(from)) if from.to_ascii_lowercase().ends_with(".lua") => {
                let source = Source::open(&document.folder.join(from), Default::default());
                let source = source.map_err(|it| InputError::new(it.place, it.cause))?;
                *text = source.files().into_values().next();
            }
            (None, Some(from)) => *text = Some(read_text(&document.folder.join(from))?),
            _ => return Err(document.error_at("Edit", "an edit needs either `text` or `from`")),
        }
        Ok(())
    }

    pub(crate) fn add_fixes(&mut self, more: Fixes) {
        if let Action::Fix(Written(fixes)) = &mut self.0.action {
            *fixes = *fixes | more;
        }
    }

    pub(crate) fn is_arrival(&self) -> bool {
        self.0.action == Action::Arrive
    }
}

/// `plan`, in which each `Spawn` makes `count` enemies, if that is given.
pub(crate) fn with_spawn_count(plan: &[Step], count: Option<u64>) -> Result<Vec<Step>, InputError> {
    let (mut plan, is_spawn) =
        (plan.to_vec(), |step: &Step| matches!(step.0.action, Action::Spawn(_)));
    let Some(count) = count else { return Ok(plan) };
    if !plan.iter().any(is_spawn) {
        let cause = "this scene's plan has no `Spawn` step; those of `crowd` and `horde` do";
        return Err(InputError::new("spawn.count", cause));
    }
    plan.retain(|step| count > 0 || !is_spawn(step));
    for step in &mut plan {
        if let Action::Spawn(spawn) = &mut step.0.action {
            spawn.count.0 = count as f64;
        }
    }
    Ok(plan)
}

impl TryFrom<StepFields> for Step {
    type Error = &'static str;

    fn try_from(step: StepFields) -> Result<Self, Self::Error> {
        match (step.until, step.every) {
            (Some(_), None) => Err("`until` needs `every`; to end a press, add a `Release` step"),
            (Some(until), _) if until < step.at => Err("`until` is before `at`"),
            _ => Ok(Self(step)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Step")]
struct StepFields {
    /// It happens in the first frame that starts at or after this time.
    #[serde(default)]
    at: Seconds,
    /// It happens again at this interval, at most once a frame.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    every: Option<Length>,
    /// It does not happen again after this time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    until: Option<Seconds>,
    #[serde(rename = "do")]
    action: Action,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
enum Action {
    /// Holds a key down.
    Press(Written<Key>),
    /// Lets a key go.
    Release(Written<Key>),
    /// Holds a key for one frame.
    Tap(Written<Key>),
    /// Runs to and fro with the arrow keys, up to this many cells from where the hero is now.
    Stroll { cells: std::num::NonZeroU16 },
    /// Plays to the exit of each level, with the keys.
    Explore,
    /// Ends a stroll or an exploration.
    Stop,
    /// Leaves for the next level, as the exit would.
    NextLevel,
    /// Puts enemies ahead of the hero.
    Spawn(spawn::Spawn),
    /// Starts the guest's arrival. In a plan that has this step, he is not there before it.
    Arrive,
    /// Changes the mod to the build with just these fixes.
    Fix(Written<Fixes>),
    /// Gives a file of a Lua mod a new text, as saving it would.
    Edit {
        #[serde(default, rename = "mod", skip_serializing_if = "Option::is_none")]
        name: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        file: Option<String>,
        #[serde(default)]
        text: Option<String>,
        #[serde(default, skip_serializing)]
        from: Option<String>,
    },
    /// Reloads every Lua mod.
    Reload,
    /// Reloads one Lua mod.
    ReloadMod(String),
    /// Runs a line of Lua, as the REPL does.
    Lua {
        #[serde(default, rename = "mod", skip_serializing_if = "Option::is_none")]
        name: Option<String>,
        code: String,
    },
    /// Adds a stand-in handler, which calls the original and costs this much more each time.
    Hook {
        point: String,
        #[serde(default)]
        us: Microseconds,
        #[serde(default)]
        bytes: Garbage,
    },
    /// Removes the plan's handlers from a point.
    Unhook { point: String },
}
