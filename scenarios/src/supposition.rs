//! A what-if about one hook point, as a user writes it.

use std::fmt;
use std::str::FromStr;

use bevy_ecs::prelude::World;
use framelab_sim::{HookPoints, Ledger, UnknownName, WhatIf};

use crate::Choice;
use crate::declared::DeclaredCalls;

/// `drop:HOOK`, `drop:HOOK@MOD`, `lift:HOOK` or `merge:HOOK`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Supposition {
    /// What is supposed.
    pub what_if: WhatIf,
    /// The point's name, which is checked when the game is assembled.
    pub point: String,
    /// The one mod whose handlers are dropped. It is checked then too.
    pub only: Option<String>,
}

impl Supposition {
    /// Makes it true, in a world whose mods have their names but have yet to load.
    pub(crate) fn make_true(
        &self,
        world: &mut World,
        declared: &mut DeclaredCalls,
    ) -> Result<(), UnknownName> {
        let points = world.resource::<HookPoints>().all().to_vec();
        let names = || declared.names().chain(points.iter().map(|point| point.name));
        // A real game may have both `get_x` and `getX`.
        let exact = names().find(|name| *name == self.point);
        let loose =
            || UnknownName::choose("hook point", &self.point, names().map(|name| (name, name)));
        let name = exact.map_or_else(loose, Ok)?.to_owned();
        let mods = world.resource::<Ledger>().mods().map(|(id, name)| (name, id));
        let only =
            self.only.as_ref().map(|name| UnknownName::choose("mod", name, mods)).transpose()?;

        declared.point(&name).into_iter().for_each(|point| point.suppose(self.what_if, only));
        match (points.iter().find(|point| point.name == name), only) {
            (Some(point), Some(owner)) => point.drop_handlers_of(world, owner),
            (Some(point), None) => point.suppose(world, self.what_if),
            (None, _) => {}
        }
        Ok(())
    }
}

impl Choice for WhatIf {
    const KIND: &'static str = "what-if";
    const ALL: &'static [(&'static str, Self)] =
        &[("drop", Self::Drop), ("lift", Self::Lift), ("merge", Self::Merge)];
}

impl FromStr for Supposition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (verb, point) =
            text.split_once(':').ok_or("expected drop:HOOK, lift:HOOK or merge:HOOK")?;
        let what_if = WhatIf::named(verb.trim()).map_err(|unknown| unknown.to_string())?;
        let (point, only) =
            point.split_once('@').map_or((point, None), |(a, b)| (a, Some(b.trim())));
        if only.is_some() && what_if != WhatIf::Drop {
            return Err("only `drop` can be for one mod".to_owned());
        }
        Ok(Self { what_if, point: point.trim().to_owned(), only: only.map(str::to_owned) })
    }
}

impl fmt::Display for Supposition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.what_if.name(), self.point)?;
        self.only.iter().try_for_each(|name| write!(f, "@{name}"))
    }
}
