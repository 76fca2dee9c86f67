//! One row of a table: a function, its rate and a handler.

use framelab_sim::Nanos;
use serde::Deserialize;

use super::guesses::Column;
use super::range::{Figure, Ranged};
use super::units::{Rate, Unit};
use crate::read::{Bounded, Garbage, Microseconds};
use crate::{InputError, Seconds};

const LONGEST_NAME: usize = 200;

type Calls = Ranged<Bounded<0, 10_000_000>>;

/// A row as it stands in a file.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Hook")]
pub(super) struct Row {
    #[serde(alias = "name")]
    pub(super) hook: String,
    pub(super) calls_per_frame: Option<Calls>,
    pub(super) calls_per_second: Option<Calls>,
    pub(super) calls_per_step: Option<Calls>,
    pub(super) calls_per_mob: Option<Calls>,
    pub(super) calls_per_awake_mob: Option<Calls>,
    pub(super) calls_per_sprite: Option<Calls>,
    pub(super) calls_per_entity: Option<Calls>,
    pub(super) calls_per_awake_entity: Option<Calls>,
    pub(super) calls_per_mob_step: Option<Calls>,
    pub(super) calls_per_entity_step: Option<Calls>,
    pub(super) handlers: Option<Bounded<0, 64>>,
    pub(super) us: Option<Ranged<Microseconds>>,
    pub(super) bytes: Option<Ranged<Garbage>>,
    pub(super) game_calls: Option<Ranged<Bounded<0, 100_000>>>,
    pub(super) from_s: Option<Seconds>,
    pub(super) until_s: Option<Seconds>,
    pub(super) every_s: Option<Seconds>,
    #[serde(rename = "note")]
    pub(super) _note: String,
}

/// A row, checked.
#[derive(Clone, Debug)]
pub(super) struct CheckedRow {
    pub(super) place: String,
    pub(super) name: String,
    /// If no row of a function gives one, the catalogue does.
    pub(super) rate: Option<Rate<Figure>>,
    /// With 0 handlers, the function still has a detour.
    pub(super) handlers: usize,
    pub(super) costs: Costs,
    pub(super) when: When,
}

/// What one handler does in one call.
#[derive(Clone, Copy, Debug)]
pub(super) struct Costs {
    pub(super) us: Figure,
    pub(super) bytes: Figure,
    pub(super) game_calls: Figure,
}

impl Costs {
    const COLUMNS: [Column; 3] = [Column::Us, Column::Bytes, Column::GameCalls];

    pub(super) fn figure(self, column: Column) -> Figure {
        match column {
            Column::Calls => Figure::default(),
            Column::Us => self.us,
            Column::Bytes => self.bytes,
            Column::GameCalls => self.game_calls,
        }
    }
}

impl CheckedRow {
    /// It as a line of a table in RON.
    pub(super) fn to_ron(&self) -> String {
        let rates = self
            .rate
            .iter()
            .flat_map(|rate| Unit::all().map(|it| (format!("calls_per_{}", it.name()), rate[it])));
        let figures = rates.chain(Costs::COLUMNS.map(|it| (it.to_string(), self.costs.figure(it))));
        let figures =
            figures.map(|(name, Figure { low, high })| format!(", {name}: \"{low}..{high}\""));
        let When { from, length, every } = self.when;
        let times =
            [("from_s", Some(from)), ("until_s", length.map(|it| from + it)), ("every_s", every)];
        let times = times
            .into_iter()
            .filter_map(|(name, time)| Some(format!(", {name}: {}", time?.seconds())));
        format!(
            "(hook: {:?}, handlers: {}{}),\n",
            self.name,
            self.handlers,
            String::from_iter(figures.chain(times))
        )
    }

    /// A warning if it gives a handler's costs, and no handler.
    pub(super) fn unused_costs(&self) -> Option<String> {
        let Self { place, name, .. } = self;
        let given = Costs::COLUMNS.into_iter().filter(|&it| self.costs.figure(it).high > 0.0);
        let unused = match &Vec::from_iter(given.map(|it| format!("`{it}`")))[..] {
            [] => return None,
            [only] => format!("{only} is"),
            several => format!("{} are", several.join(" and ")),
        };
        (self.handlers == 0).then(|| {
            format!(
                "{place}: `{name}` has `handlers` 0, a bare detour, so its {unused} not counted"
            )
        })
    }
}

/// When a handler is on.
#[derive(Clone, Copy, Debug)]
pub(super) struct When {
    from: Nanos,
    length: Option<Nanos>,
    every: Option<Nanos>,
}

impl When {
    pub(super) fn holds(self, now: Nanos) -> bool {
        let Some(since) = now.0.checked_sub(self.from.0) else { return false };
        let since = self.every.map_or(since, |every| since % every.0);
        self.length.is_none_or(|length| since < length.0)
    }
}

impl Row {
    /// Its calls for each unit, if it gives any.
    pub(super) fn rate(&mut self) -> Option<Rate> {
        self.rate_figures().map(|figures| Rate::from_fn(|it| figures[it].middle()))
    }

    fn rate_figures(&mut self) -> Option<Rate<Figure>> {
        let is_given = Unit::all().any(|it| self.calls_per(it).is_some());
        is_given.then(|| Rate::from_fn(|it| self.calls_per(it).unwrap_or_default().figure))
    }

    pub(super) fn calls_per(&mut self, unit: Unit) -> &mut Option<Calls> {
        match unit {
            Unit::Frame => &mut self.calls_per_frame,
            Unit::Second => &mut self.calls_per_second,
            Unit::Step => &mut self.calls_per_step,
            Unit::Mob => &mut self.calls_per_mob,
            Unit::AwakeMob => &mut self.calls_per_awake_mob,
            Unit::Sprite => &mut self.calls_per_sprite,
            Unit::Entity => &mut self.calls_per_entity,
            Unit::AwakeEntity => &mut self.calls_per_awake_entity,
            Unit::MobStep => &mut self.calls_per_mob_step,
            Unit::EntityStep => &mut self.calls_per_entity_step,
        }
    }

    pub(super) fn check(mut self, place: String) -> Result<CheckedRow, InputError> {
        let refuse = |cause: &str| InputError::new(&place, cause);
        let name = self.hook.trim().to_owned();
        let handlers = self.handlers.unwrap_or(Bounded(1.0));
        if name.is_empty() {
            return Err(refuse("this row names no function under `hook`"));
        } else if name.len() > LONGEST_NAME || name.contains(|c: char| c.is_control() || c == '@') {
            return Err(refuse(&format!(
                "a name is one line of at most {LONGEST_NAME} bytes, with no `@`"
            )));
        } else if handlers.0.fract() != 0.0 {
            return Err(refuse("`handlers` must be a whole number"));
        }
        Ok(CheckedRow {
            rate: self.rate_figures(),
            handlers: handlers.whole() as usize,
            costs: Costs {
                us: self.us.unwrap_or_default().figure,
                bytes: self.bytes.unwrap_or_default().figure,
                game_calls: self.game_calls.unwrap_or_default().figure,
            },
            when: self.when().map_err(refuse)?,
            name,
            place,
        })
    }

    fn when(&self) -> Result<When, &'static str> {
        let from = self.from_s.unwrap_or_default().nanos();
        let length = self.until_s.map(|until| until.nanos().saturating_sub(from));
        match (length, self.every_s.map(Seconds::nanos)) {
            (Some(Nanos::ZERO), _) => Err("`until_s` must be after `from_s`"),
            (None, Some(_)) => Err("`every_s` needs `until_s`, or the handler is never off"),
            (Some(length), Some(every)) if every < length => {
                Err("`every_s` is shorter than the time from `from_s` to `until_s`")
            }
            (length, every) => Ok(When { from, length, every }),
        }
    }
}
