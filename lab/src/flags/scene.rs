//! The flags of every command that runs a scene. They come from the table of [`SETTINGS`].

use std::ffi::{OsStr, OsString};
use std::io::Read;
use std::ops::Range;

use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};
pub(crate) use framelab_scenarios::parse_whole_number as seed;
use framelab_scenarios::{
    ConsoleChoice, InputError, LARGEST_FILE, Overrides, SETTINGS, Scenario, Setting,
};

/// Flags keep the order of the table, except that each of these keys follows another. The order
/// shows in `--help`, and in the commands that a sweep saves.
const MOVED: [(&str, &str); 4] = [
    ("what_if", "script_threads"),
    ("biome", "keys"),
    ("enemies", "biome"),
    ("jitter_seed", "rom_map"),
];

/// Each setting that has a flag, with that flag.
fn flags() -> impl Iterator<Item = (&'static Setting, Arg)> {
    let mut settings: Vec<&Setting> = SETTINGS.iter().collect();
    for (key, after) in MOVED {
        let moved: Vec<_> = settings.extract_if(.., |it| it.key == key).collect();
        let at = settings.iter().position(|it| it.key == after).map_or(0, |at| at + 1);
        settings.splice(at..at, moved);
    }
    settings.into_iter().filter_map(|setting| Some((setting, flag(setting)?)))
}

fn flag(setting: &Setting) -> Option<Arg> {
    let (long, value_name) = setting.flag()?;
    let mut help = setting.help.to_owned();
    if setting.repeats {
        help += ". May repeat";
    }
    if !setting.default.is_empty() {
        help += &format!(" [default: {}]", setting.default);
    }
    let action = if setting.repeats { ArgAction::Append } else { ArgAction::Set };
    let hint = if value_name == "FILE" { ValueHint::AnyPath } else { ValueHint::Unknown };
    let flag = Arg::new(setting.key).long(long).value_name(value_name).help(help).action(action);
    Some(flag.value_parser(value_parser!(OsString)).value_hint(hint).allow_negative_numbers(true))
}

/// Each flag that was typed, with its values.
pub(crate) struct SceneFlags(Vec<(&'static Setting, Vec<OsString>)>);

impl clap::Args for SceneFlags {
    fn augment_args(command: Command) -> Command {
        let heading = "Scene (each overrides the scenario's field of that name)";
        command.next_help_heading(heading).args(flags().map(|(_, flag)| flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for SceneFlags {
    fn from_arg_matches(typed: &ArgMatches) -> Result<Self, clap::Error> {
        let values = |key| Some(typed.get_many(key)?.cloned().collect());
        Ok(Self(flags().filter_map(|(it, _)| Some((it, values(it.key)?))).collect()))
    }

    fn update_from_arg_matches(&mut self, typed: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(typed).map(|flags| *self = flags)
    }
}

impl SceneFlags {
    /// The flags as words of a command, without those whose keys are in `except`.
    pub(crate) fn as_typed(&self, except: &[&str]) -> Vec<String> {
        let mut words = Vec::new();
        for (setting, values) in self.0.iter().filter(|(it, _)| !except.contains(&it.key)) {
            for value in values {
                words.extend(setting.flag().map(|(long, _)| format!("--{long}")));
                words.push(value.to_string_lossy().into_owned());
            }
        }
        words
    }

    /// Parses the values, and reads the files that they name.
    pub(crate) fn overrides(&self) -> Result<Overrides, InputError> {
        let mut changes = Overrides::default();
        for (setting, values) in &self.0 {
            let words: Vec<&OsStr> = values.iter().map(AsRef::as_ref).collect();
            setting.parse_into(&mut changes, &words)?;
        }
        Ok(changes)
    }

    /// The scenario that `scene` names, with these flags applied.
    pub(crate) fn resolve(&self, scene: &str) -> Result<Scenario, InputError> {
        resolve(scene, self.overrides()?)
    }
}

/// The scenario that `scene` names, with `changes` applied. `-` is standard input.
pub(crate) fn resolve(scene: &str, changes: Overrides) -> Result<Scenario, InputError> {
    let mut scenario = if scene == "-" { scenario_from_stdin() } else { Scenario::load(scene) }?;
    scenario.apply(changes)?;
    scenario.is_unattended = true;
    Ok(scenario)
}

fn scenario_from_stdin() -> Result<Scenario, InputError> {
    let mut bytes = Vec::new();
    let mut stdin = std::io::stdin().take(LARGEST_FILE + 1);
    stdin.read_to_end(&mut bytes).map_err(|it| InputError::new("stdin", it))?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(InputError::new("stdin", format!("it is over {} MiB", LARGEST_FILE >> 20)));
    }
    let not_text = |line| InputError::new(format!("stdin:{line}"), "this is not UTF-8 text");
    Scenario::parse("stdin", &framelab_sim::decode_text(&bytes).map_err(not_text)?)
}

/// `--console` alone, for commands that take no other scene flag.
#[derive(clap::Args)]
pub(crate) struct ConsoleFlag {
    #[arg(long = "console", value_name = "CONSOLE", value_parser = ConsoleChoice::in_this_build)]
    #[arg(help = SETTINGS.iter().find(|it| it.key == "console").map_or("", |it| it.help))]
    pub(crate) choice: Option<ConsoleChoice>,
}

pub(crate) fn seeds(text: &str) -> Result<Range<u64>, String> {
    /// So many levels alone take over an hour.
    const MOST_SEEDS: u64 = 1_000_000;
    const FORM: &str = "expected a range A..B, such as 0..1000";
    let (first, end) = text.split_once("..").ok_or(FORM)?;
    let bound = |name, text| seed(text).map_err(|error| format!("{FORM}; for {name}, {error}"));
    let range = bound("A", first)?..bound("B", end)?;
    match range.end.saturating_sub(range.start) {
        0 => Err("the range is empty: B is excluded, so it must be above A".to_owned()),
        1..=MOST_SEEDS => Ok(range),
        _ => Err(format!("at most {MOST_SEEDS} seeds can be taken at a time")),
    }
}
