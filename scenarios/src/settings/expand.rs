//! What follows from the table of settings. Each `$(...)+` is repeated once for every entry.

macro_rules! settings {
    ($(
        $(#[doc = $help:literal])+
        $visibility:vis $name:ident: $type:ty {
            key: $key:literal $(or $alias:literal)? $(, $property:ident: $value:expr)*
        }
    )+) => {
        use std::collections::BTreeMap;

        use framelab_document::{Document, Version};
        use serde::{Deserialize, Serialize};

        use super::{Field, OwnFiles, Setting, Source, Value};
        use crate::InputError;
        use crate::plan::Step;
        use crate::recording::{Line, Recording};

        /// Everything that decides a run. Each text file that it names has been read and checked.
        #[derive(Clone, Debug)]
        pub struct Scenario {
            /// A built-in scene's name, or a file's stem.
            pub name: String,
            $($(#[doc = $help])+ $visibility $name: $type,)+
            /// Whether only its plan can change a mod, and no window or prompt. It changes no figure.
            pub is_unattended: bool,
            /// Whether it is assembled only to be checked. It then starts no .NET, which a process can
            /// do only once.
            pub is_only_checked: bool,
            /// Whether its ledger records its work, so that other prices can follow it.
            pub keeps_tape: bool,
            pub(crate) plan: Vec<Step>,
            /// The file that holds the plan.
            pub(crate) plan_document: Document,
            pub(crate) recording: Option<Recording>,
        }

        /// New values for some of a scenario's settings, for [`Scenario::apply`].
        #[derive(Clone, Debug, Default)]
        pub struct Overrides {
            $($(#[doc = $help])+ pub $name: Option<$type>,)+
        }

        /// The scenario format. Every field may be left out.
        #[derive(Default, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields, rename = "Scenario")]
        pub(crate) struct ScenarioFile {
            version: Version,
            pub(crate) name: Option<String>,
            #[serde(skip_serializing)]
            about: String,
            #[serde(skip_serializing)]
            pub(crate) based_on: Option<String>,
            $(
                #[serde(rename = $key, $(alias = $alias,)? skip_serializing_if = "Field::is_left_out")]
                pub(crate) $name: Field<$type>,
            )+
            pub(crate) plan: Option<Vec<Step>>,
            /// The texts of files that the settings name, by path. They stand in for those on disk.
            #[serde(skip_serializing_if = "BTreeMap::is_empty")]
            pub(crate) files: BTreeMap<String, String>,
            #[serde(skip_serializing_if = "Option::is_none")]
            pub(crate) recording: Option<Vec<Line>>,
        }

        /// Every setting of a scenario.
        #[expect(clippy::needless_update, reason = "a few entries give every field")]
        pub static SETTINGS: [Setting; [$($key),+].len()] = [$(
            Setting {
                key: $key,
                help: concat!($($help),+).trim_ascii(),
                choices: <$type>::choices,
                repeats: <$type>::REPEATS,
                parse: |changes, words| {
                    changes.$name = Some(Value::parse(words)?);
                    Ok(())
                },
                changed_from: |scenario, changes| {
                    let (old, new) = (&scenario.$name, changes.$name.as_ref()?);
                    old.differs_from(new).then(|| Value::describe(old))
                },
                $($property: $value,)*
                ..Setting::BLANK
            },
        )+];

        impl Scenario {
            /// The scenario of a file with no fields: the hero stands at the entrance.
            pub fn with_defaults() -> Result<Self, InputError> {
                let [$($name),+] = &SETTINGS;
                Ok(Self {
                    name: String::new(),
                    $($name: $name.default_value()?,)+
                    is_unattended: false,
                    is_only_checked: false,
                    keeps_tape: false,
                    plan: Vec::new(),
                    plan_document: Document::default(),
                    recording: None,
                })
            }

            pub(crate) fn change_settings(&mut self, changes: Overrides) {
                $(if let Some(new) = changes.$name {
                    self.$name.change_to(new);
                })+
            }
        }

        impl ScenarioFile {
            /// The settings that this file gives. It was parsed from `document`.
            pub(crate) fn settings(&self, document: &Document) -> Result<Overrides, InputError> {
                let source = Source { document, held: &self.files };
                Ok(Overrides { $($name: self.$name.read(source)?,)+ })
            }

            /// A file with every setting of `scenario`, and nothing else.
            pub(crate) fn of_settings(scenario: &Scenario, files: &mut OwnFiles) -> Self {
                Self { $($name: Field(scenario.$name.save(files)),)+ ..Self::default() }
            }
        }
    };
}

pub(super) use settings;
