//! The values given to paths: how they are typed, saved and applied.

use std::ffi::OsStr;
use std::fmt;
use std::str::FromStr;

use framelab_document::{Entries, OneOrMore};
use framelab_sim::LoopSettings;
use serde::de::Error;
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Owner, SettingPath, Target, Tuned};
use crate::read::word::Written;
use crate::settings::{OwnFiles, Source, Value, Words};
use crate::{InputError, Overrides, Scenario};

/// `PATH=VALUE`.
#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    /// The setting.
    pub path: SettingPath,
    /// Its value, as a user would type it. A parameter's has been checked, and has one spelling.
    pub word: String,
}

impl Assignment {
    /// Checks `word`, if `path` is a parameter. A key's value is checked as it is applied.
    pub fn new(path: SettingPath, word: &str) -> Result<Self, String> {
        let word = match path.0 {
            Target::Key(_) => word.trim().to_owned(),
            Target::Parameter(it) => it.domain.word(it.domain.parse(word.trim())?),
        };
        Ok(Self { path, word })
    }

    /// Whether `text` is meant as one. The `=` of a what-if comes after its `:`.
    pub fn is_meant(text: &str) -> bool {
        text.split_once('=').is_some_and(|(path, _)| !path.contains([':', '/', '\\']))
    }

    /// Its value, if that is a finite number.
    pub fn number(&self) -> Option<f64> {
        self.path.number(&self.word)
    }

    fn value(&self) -> f64 {
        self.path.domain().parse(&self.word).unwrap_or_default()
    }
}

impl FromStr for Assignment {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (path, word) = text
            .split_once('=')
            .ok_or("expected PATH=VALUE, such as heaps.young_budget_bytes=4MiB")?;
        let path = SettingPath::named(path.trim())
            .map_err(|unknown| format!("{unknown}. `framelab list settings` lists them all"))?;
        Self::new(path, word)
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.path.name(), self.word)
    }
}

/// In the order in which they apply. Those of a [`Scenario`] are all of parameters, and each is there once.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assignments(pub Vec<Assignment>);

impl Assignments {
    /// Takes out those that name a key of the scenario, as changes of their own.
    pub(crate) fn take_keys(&mut self) -> Result<Overrides, InputError> {
        let mut changes = Overrides::default();
        for path in SettingPath::all() {
            let Target::Key(setting) = path.0 else { break };
            let taken: Vec<Assignment> = self.0.extract_if(.., |it| it.path == path).collect();
            let words: Vec<&OsStr> = taken.iter().map(|it| it.word.as_ref()).collect();
            if !words.is_empty() {
                let place = format!("--set {}", setting.key);
                (setting.parse)(&mut changes, Words { place: &place, words: &words })?;
            }
        }
        Ok(changes)
    }

    pub(crate) fn forget_those_of(&mut self, owner: Owner) {
        self.0.retain(|it| it.path.owner() != Some(owner));
    }
}

impl Scenario {
    /// Its profile, its loader and its game, with the changes of `set`.
    pub(crate) fn tuned(&self) -> Tuned {
        self.tuned_by(&self.set)
    }

    pub(crate) fn tuned_by(&self, set: &Assignments) -> Tuned {
        let mut tuned = Tuned {
            profile: self.profile.value.clone(),
            loader: self.loader.value,
            game_loop: LoopSettings::default(),
            spawn_count: None,
            guest: Default::default(),
        };
        for assignment in &set.0 {
            if let Target::Parameter(parameter) = assignment.path.0 {
                (parameter.set)(&mut tuned, assignment.value());
            }
        }
        tuned
    }

    /// The first of `changes` that would make this scenario another game.
    pub(crate) fn change_to_the_game<'a>(
        &self,
        changes: &'a Assignments,
    ) -> Option<&'a Assignment> {
        changes.0.iter().find(|it| match it.path.0 {
            Target::Parameter(parameter) if parameter.owner == Owner::Game => {
                (parameter.get)(&self.tuned()) != it.value()
            }
            _ => false,
        })
    }
}

/// In a file: a map from paths to values, or one `"PATH=VALUE"` or a list of them.
pub(crate) struct SavedAssignments(Vec<String>);

impl<'de> Deserialize<'de> for SavedAssignments {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let raw = Box::<ron::value::RawValue>::deserialize(from)?;
        let texts = if raw.trim().get_ron().starts_with('{') {
            let joined =
                |(path, Written(word)): (String, Written<String>)| format!("{path}={word}");
            raw.into_rust::<Entries<_>>().map(|it| it.0.into_iter().map(joined).collect())
        } else {
            raw.into_rust::<OneOrMore>().map(|it| it.as_list().to_vec())
        };
        let form = r#"`set` takes a map such as {"jitter.spread": 0.2, "heaps.young_budget_bytes": "4MiB"}"#;
        texts.map(Self).map_err(|error| D::Error::custom(format!("{form}: {}", error.code)))
    }
}

impl Serialize for SavedAssignments {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut map = to.serialize_map(None)?;
        for (path, word) in self.0.iter().filter_map(|text| text.split_once('=')) {
            map.serialize_entry(path, word)?;
        }
        map.end()
    }
}

impl Value for Assignments {
    type Saved = SavedAssignments;
    const REPEATS: bool = true;

    fn parse(words: Words) -> Result<Self, InputError> {
        words.parse_each(str::parse).map(Self)
    }

    fn read(saved: &SavedAssignments, Source { document, .. }: Source) -> Result<Self, InputError> {
        let read = |text: &String| {
            let path = text.split('=').next().unwrap_or_default();
            let mut assignment: Assignment =
                text.parse().map_err(|cause| document.error_at(&format!("\"{path}"), cause))?;
            // As in the file's own fields, a file's name is relative to its folder.
            let beside = document.folder.join(&assignment.word);
            if matches!(assignment.path.0, Target::Key(_))
                && beside.extension().is_some()
                && beside.is_file()
            {
                assignment.word = beside.to_string_lossy().into_owned();
            }
            Ok(assignment)
        };
        saved.0.iter().map(read).collect::<Result<_, _>>().map(Self)
    }

    fn save(&self, _: &mut OwnFiles) -> Option<SavedAssignments> {
        let texts = self.0.iter().map(Assignment::to_string);
        (!self.0.is_empty()).then(|| SavedAssignments(texts.collect()))
    }

    fn describe(&self) -> String {
        self.0.iter().map(Assignment::to_string).collect::<Vec<_>>().join(", ")
    }

    fn change_to(&mut self, new: Self) {
        for assignment in new.0 {
            self.0.retain(|old| old.path != assignment.path);
            self.0.push(assignment);
        }
    }
}
