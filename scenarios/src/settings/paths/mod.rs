//! `--set PATH=VALUE`. A path names a key of the scenario, or a parameter: a field of its profile,
//! its loader or its game.

mod assignments;
mod domain;
mod parameters;

pub use assignments::{Assignment, Assignments};
use domain::{BYTES, Domain, Numbers};
use framelab_sim::{UnknownName, same_name};
pub(crate) use parameters::{Owner, Tuned};
use parameters::{PARAMETERS, Parameter};

use crate::{SETTINGS, Scenario, Setting};

/// A setting, as `--set`, `--vary` and `--find` name it.
#[derive(Clone, Copy)]
pub struct SettingPath(Target);

#[derive(Clone, Copy)]
enum Target {
    Key(&'static Setting),
    Parameter(&'static Parameter),
}

impl SettingPath {
    /// Every path: the scenario's own keys, and then the parameters.
    pub fn all() -> impl Iterator<Item = Self> {
        let keys = SETTINGS.iter().filter(|it| it.key != "set").map(Target::Key);
        keys.chain(PARAMETERS.iter().map(Target::Parameter)).map(Self)
    }

    /// The path that `typed` names. A field of a profile or a loader may be named with that word
    /// before it, or without.
    pub fn named(typed: &str) -> Result<Self, UnknownName> {
        let is_other_spelling = |it: &Self| match it.owner() {
            Some(Owner::Profile) => same_name(&format!("profile.{}", it.name()), typed),
            Some(Owner::Loader) => same_name(it.name(), &format!("loader.{typed}")),
            _ => false,
        };
        UnknownName::choose("setting", typed, Self::all().map(|it| (it.name(), it)))
            .or_else(|unknown| Self::all().find(is_other_spelling).ok_or(unknown))
    }

    /// The path itself.
    pub fn name(self) -> &'static str {
        match self.0 {
            Target::Key(setting) => setting.key,
            Target::Parameter(parameter) => &parameter.path,
        }
    }

    /// What it means.
    pub fn about(self) -> &'static str {
        match self.0 {
            Target::Key(setting) => setting.help,
            Target::Parameter(parameter) => &parameter.about,
        }
    }

    /// Its unit, or nothing.
    pub fn unit(self) -> &'static str {
        match (self.0, self.domain()) {
            (Target::Key(setting), _) => setting.unit,
            (_, Domain::Number(numbers)) => numbers.unit,
            _ => "",
        }
    }

    /// The values that it takes, in words.
    pub fn range(self) -> String {
        match self.0 {
            Target::Key(setting) => (setting.choices)().unwrap_or(setting.range.to_owned()),
            Target::Parameter(parameter) => parameter.domain.range(),
        }
    }

    /// Each path with its default, as a user would type it, if it has one.
    pub fn defaults() -> Result<Vec<(Self, Option<String>)>, crate::InputError> {
        let tuned = Scenario::with_defaults()?.tuned();
        let default = |path: Self| match path.0 {
            Target::Key(setting) => Some(setting.default.to_owned()).filter(|it| !it.is_empty()),
            Target::Parameter(it) => {
                Some((it.get)(&tuned)).filter(|it| !it.is_nan()).map(|value| it.domain.word(value))
            }
        };
        Ok(Self::all().map(|path| (path, default(path))).collect())
    }

    /// The number that `text` is, with any unit of this setting. It may be out of range.
    pub fn number(self, text: &str) -> Option<f64> {
        self.domain().number(text.trim())
    }

    /// `number`, as a user would type it for this setting.
    pub fn word(self, number: f64) -> String {
        match self.domain() {
            numbers @ Domain::Number(_) => numbers.word(number),
            _ => number.to_string(),
        }
    }

    /// Whether a search through its values steps by whole numbers.
    pub fn is_whole(self) -> bool {
        matches!(self.domain(), Domain::Number(Numbers { is_whole: true, .. }))
    }

    /// Whether its values are sizes in bytes.
    pub fn is_size(self) -> bool {
        self.unit() == BYTES
    }

    /// Whether another value makes another game, and not only other costs.
    pub fn decides_the_game(self) -> bool {
        self.owner() == Some(Owner::Game)
    }

    /// Whether it changes only what the ledger makes of the work that it is charged for. The time factor
    /// changes that work's own charges, and has a warning.
    pub(crate) fn is_only_a_price(self) -> bool {
        self.owner() == Some(Owner::Profile) && self.name() != "mod_time_factor"
    }

    fn owner(self) -> Option<Owner> {
        match self.0 {
            Target::Key(_) => None,
            Target::Parameter(parameter) => Some(parameter.owner),
        }
    }

    /// A key checks its own values. Those that are numbers are counts, or hertz.
    fn domain(self) -> Domain {
        match self.0 {
            Target::Key(_) => Domain::Number(Numbers {
                least: 0.0,
                most: f64::MAX,
                unit: "",
                is_whole: true,
                takes_none: false,
            }),
            Target::Parameter(parameter) => parameter.domain,
        }
    }
}

impl PartialEq for SettingPath {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl std::fmt::Debug for SettingPath {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.name())
    }
}
