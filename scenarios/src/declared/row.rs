//! One row of a table: a function, its rate and a handler.

use framelab_sim::{Bytes, Nanos};
use serde::Deserialize;

use super::range::{Figure, Ranged};
use crate::read::{Bounded, Garbage, Microseconds};
use crate::{InputError, Seconds};

const LONGEST_NAME: usize = 200;

type Calls = Ranged<Bounded<0, 10_000_000>>;

/// What a rate can be counted against, in the order of [`Rate`]'s numbers.
pub(super) const UNITS: [&str; 6] = ["frame", "second", "step", "mob", "awake_mob", "sprite"];

/// Calls for each of the [`UNITS`]. They add up.
pub(super) type Rate = [f64; UNITS.len()];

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
    pub(super) handlers: Option<Bounded<0, 64>>,
    pub(super) us: Option<Ranged<Microseconds>>,
    pub(super) bytes: Option<Ranged<Garbage>>,
    pub(super) from_s: Option<Seconds>,
    pub(super) until_s: Option<Seconds>,
    pub(super) every_s: Option<Seconds>,
    #[serde(rename = "note")]
    pub(super) _note: String,
}

/// A row, checked.
#[derive(Debug)]
pub(super) struct CheckedRow {
    pub(super) place: String,
    pub(super) name: String,
    /// Only a function's first row must give its rate.
    pub(super) rate: Option<[Figure; UNITS.len()]>,
    /// With 0 handlers, the function still has a detour.
    pub(super) handlers: usize,
    pub(super) us: Figure,
    pub(super) bytes: Figure,
    pub(super) when: When,
}

impl CheckedRow {
    pub(super) fn garbage(&self) -> Bytes {
        Bytes(self.bytes.middle().round() as u64)
    }

    /// A warning if it gives a handler's costs, and no handler.
    pub(super) fn unused_costs(&self) -> Option<String> {
        let Self { place, name, .. } = self;
        let unused = match (self.us.high > 0.0, self.bytes.high > 0.0) {
            (true, true) => "`us` and `bytes` are",
            (true, false) => "`us` is",
            (false, true) => "`bytes` is",
            (false, false) => return None,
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
    /// Its calls for each of the [`UNITS`], if it gives any.
    pub(super) fn rate(&mut self) -> Option<Rate> {
        self.rate_figures().map(|figures| figures.map(Figure::middle))
    }

    fn rate_figures(&mut self) -> Option<[Figure; UNITS.len()]> {
        let rates = self.rates().map(|rate| *rate);
        rates.iter().any(Option::is_some).then(|| rates.map(|it| it.unwrap_or_default().figure))
    }

    pub(super) fn rates(&mut self) -> [&mut Option<Calls>; UNITS.len()] {
        [
            &mut self.calls_per_frame,
            &mut self.calls_per_second,
            &mut self.calls_per_step,
            &mut self.calls_per_mob,
            &mut self.calls_per_awake_mob,
            &mut self.calls_per_sprite,
        ]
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
            us: self.us.unwrap_or_default().figure,
            bytes: self.bytes.unwrap_or_default().figure,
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
