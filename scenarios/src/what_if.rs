//! A what-if about one hook point, as a user writes it.

use std::fmt;
use std::str::FromStr;

use bevy_ecs::prelude::World;
use framelab_sim::{HookPoints, Ledger, UnknownName, WhatIf as WhatIfKind};

use crate::Choice;
use crate::InputError;
use crate::declared::DeclaredCalls;
use crate::settings::{OwnFiles, Source, Value, WordList, Words};

/// `drop:HOOK`, `drop:HOOK@MOD`, `lift:HOOK` or `merge:HOOK`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WhatIf {
    /// What happens to the hook point.
    pub kind: WhatIfKind,
    /// The hook point's name, which is checked when the game is assembled.
    pub point: String,
    /// The one mod whose handlers are dropped, if not all. Its name is checked then too.
    pub only: Option<String>,
}

impl WhatIf {
    /// Applies it to a world whose mods are prepared, but have yet to load.
    pub(crate) fn apply(&self, world: &mut World) -> Result<(), UnknownName> {
        let points = world.resource::<HookPoints>().all().to_vec();
        let declared = world.get_resource::<DeclaredCalls>();
        let names = || {
            declared
                .into_iter()
                .flat_map(DeclaredCalls::names)
                .chain(points.iter().map(|point| point.name))
        };
        // A real game may have both `get_x` and `getX`.
        let exact = names().find(|name| *name == self.point);
        let loose =
            || UnknownName::choose("hook point", &self.point, names().map(|name| (name, name)));
        let name = exact.map_or_else(loose, Ok)?.to_owned();
        let mods = world.resource::<Ledger>().mods().map(|(id, name)| (name, id));
        let only =
            self.only.as_ref().map(|name| UnknownName::choose("mod", name, mods)).transpose()?;

        if let Some(mut declared) = world.get_resource_mut::<DeclaredCalls>()
            && let Some(point) = declared.point(&name)
        {
            point.apply_what_if(self.kind, only);
        }
        match (points.iter().find(|point| point.name == name), only) {
            (Some(point), Some(owner)) => point.drop_handlers_of(world, owner),
            (Some(point), None) => point.apply_what_if(world, self.kind),
            (None, _) => {}
        }
        Ok(())
    }
}

impl Choice for WhatIfKind {
    const KIND: &'static str = "what-if";
    const ALL: &'static [(&'static str, Self)] =
        &[("drop", Self::Drop), ("lift", Self::Lift), ("merge", Self::Merge)];
}

impl FromStr for WhatIf {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (verb, point) =
            text.split_once(':').ok_or("expected drop:HOOK, lift:HOOK or merge:HOOK")?;
        let kind = WhatIfKind::named(verb.trim()).map_err(|unknown| unknown.to_string())?;
        let (point, only) =
            point.split_once('@').map_or((point, None), |(a, b)| (a, Some(b.trim())));
        if only.is_some() && kind != WhatIfKind::Drop {
            return Err("only `drop` can be for one mod".to_owned());
        }
        Ok(Self { kind, point: point.trim().to_owned(), only: only.map(str::to_owned) })
    }
}

impl fmt::Display for WhatIf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.kind.name(), self.point)?;
        self.only.iter().try_for_each(|name| write!(f, "@{name}"))
    }
}

impl Value for Vec<WhatIf> {
    type Saved = WordList<WhatIf>;
    const REPEATS: bool = true;

    fn parse(words: Words) -> Result<Self, InputError> {
        words.parse_each(str::parse)
    }

    fn read(saved: &Self::Saved, _: Source) -> Result<Self, InputError> {
        Ok(saved.items().collect())
    }

    fn save(&self, _: &mut OwnFiles) -> Option<Self::Saved> {
        (!self.is_empty()).then(|| WordList::new(self))
    }

    fn describe(&self) -> String {
        self.iter().map(WhatIf::to_string).collect::<Vec<_>>().join(", ")
    }

    /// New what-ifs are added to the old.
    fn change_to(&mut self, new: Self) {
        self.extend(new);
    }
}
