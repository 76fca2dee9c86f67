//! A what-if about one hook point or frame event, as a user writes it.

use std::fmt;
use std::mem::discriminant;
use std::str::FromStr;

use bevy_ecs::prelude::{Mut, World};
use framelab_sim::{HookPoints, Ledger, Purpose, UnknownName, WhatIf as WhatIfKind};

use crate::InputError;
use crate::declared::DeclaredCalls;
use crate::settings::{OwnFiles, Source, Value, WordList, Words};

const FORMS: &str =
    "drop:HOOK, lift:HOOK, merge:HOOK, scale:HOOK=0.5, no-garbage:HOOK or every:HOOK=4";
const LARGEST_SCALE: f64 = 1_000.0;
const LARGEST_EVERY: u32 = 1_000_000;
/// The numbers here only stand for those that the user gives.
const VERBS: [(&str, WhatIfKind); 6] = [
    ("drop", WhatIfKind::Drop),
    ("lift", WhatIfKind::Lift),
    ("merge", WhatIfKind::Merge),
    ("scale", WhatIfKind::Scale(1.0)),
    ("no-garbage", WhatIfKind::NoGarbage),
    ("every", WhatIfKind::Every(1)),
];

/// `VERB:HOOK`, `VERB:HOOK@MOD` or `VERB:@MOD`, and for some verbs `=NUMBER` after that.
#[derive(Clone, Debug, PartialEq)]
pub struct WhatIf {
    /// What happens to the handlers.
    pub kind: WhatIfKind,
    /// The hook point's name, which is checked when the game is assembled. Empty for a frame event.
    pub point: String,
    /// The one mod that it is for, if not all. Its name is checked then too.
    pub only: Option<String>,
}

impl WhatIf {
    /// What it supposes, in a sentence.
    pub fn about(&self) -> String {
        let point = &self.point;
        let subject = match &self.only {
            Some(only) if point.is_empty() => format!("{only}'s frame event"),
            Some(only) => format!("{only}'s handler on {point}"),
            None => format!("the handler on {point}"),
        };
        match self.kind {
            WhatIfKind::Drop => format!("What if {subject} were gone."),
            WhatIfKind::Lift => {
                format!("What if the detour on {point} were lifted while it has no handler.")
            }
            WhatIfKind::Merge => format!("What if each mod's handlers on {point} were one."),
            WhatIfKind::Scale(factor) => format!("What if {subject} took {factor} times as long."),
            WhatIfKind::NoGarbage => format!("What if {subject} made no garbage of its own."),
            WhatIfKind::Every(calls) => format!("What if {subject} worked on one call in {calls}."),
        }
    }

    /// Applies it to a world whose mods are prepared, but have yet to load.
    pub(crate) fn apply(&self, world: &mut World) -> Result<(), UnknownName> {
        let mods = world.resource::<Ledger>().mods().map(|(id, name)| (name, id));
        let only =
            self.only.as_ref().map(|name| UnknownName::choose("mod", name, mods)).transpose()?;
        if self.point.is_empty() {
            world.resource_mut::<Ledger>().change_own_work(only, Purpose::OwnWork, self.kind);
            return Ok(());
        }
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

        world.try_resource_scope(|world, mut declared: Mut<DeclaredCalls>| {
            let point = declared.point(&name)?;
            point.apply_what_if(&mut world.resource_mut(), self.kind, only);
            Some(())
        });
        if let Some(point) = points.iter().find(|point| point.name == name) {
            point.apply_what_if(world, self.kind, only);
        }
        Ok(())
    }
}

impl FromStr for WhatIf {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (verb, rest) = text.split_once(':').ok_or_else(|| format!("expected {FORMS}"))?;
        let kind =
            UnknownName::choose("what-if", verb.trim(), VERBS).map_err(|it| it.to_string())?;
        // A declared function's name may hold a `=` of its own.
        let (before_number, number) = rest.rsplit_once('=').unwrap_or((rest, ""));
        let (kind, target) = match kind {
            WhatIfKind::Scale(_) => {
                let factor =
                    number.trim().parse().ok().filter(|it| (0.0..=LARGEST_SCALE).contains(it));
                let form = || {
                    format!("expected scale:HOOK=FACTOR, with a factor from 0 to {LARGEST_SCALE}")
                };
                (WhatIfKind::Scale(factor.ok_or_else(form)?), before_number)
            }
            WhatIfKind::Every(_) => {
                let calls =
                    number.trim().parse().ok().filter(|it| (1..=LARGEST_EVERY).contains(it));
                let form =
                    || format!("expected every:HOOK=N, with a whole N from 1 to {LARGEST_EVERY}");
                (WhatIfKind::Every(calls.ok_or_else(form)?), before_number)
            }
            _ => (kind, rest),
        };
        let (point, only) =
            target.split_once('@').map_or((target, None), |(a, b)| (a, Some(b.trim())));
        if only.is_some() && matches!(kind, WhatIfKind::Lift | WhatIfKind::Merge) {
            return Err(format!(
                "`{}` is about a whole hook point, so it takes no @MOD",
                verb.trim()
            ));
        } else if point.trim().is_empty() && only.is_none() {
            return Err(format!("it names no hook; expected {FORMS}"));
        }
        Ok(Self { kind, point: point.trim().to_owned(), only: only.map(str::to_owned) })
    }
}

impl fmt::Display for WhatIf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = VERBS.iter().find(|(_, kind)| discriminant(kind) == discriminant(&self.kind));
        write!(f, "{}:{}", verb.map_or("", |it| it.0), self.point)?;
        self.only.iter().try_for_each(|name| write!(f, "@{name}"))?;
        match self.kind {
            WhatIfKind::Scale(factor) => write!(f, "={factor}"),
            WhatIfKind::Every(calls) => write!(f, "={calls}"),
            _ => Ok(()),
        }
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
