//! One declared function or event, with the handlers that all tables give it.

use bevy_ecs::prelude::World;
use framelab_sim::{DeclaredHandler, DeclaredPoint, Ledger, ModId, Nanos};

use super::catalogue::RateRule;
use super::names::is_event;
use super::range::Figure;
use super::row::{CheckedRow, Costs, When};
use super::units::{Rate, Unit};
use crate::InputError;

/// Each handler is one more level of calls in the real loader.
const MOST_HANDLERS: usize = 64;
/// About what the real loader allocates for one handler, or for one call into the game.
const TOLL_BYTES: f64 = 1e3;

pub(super) struct Function {
    pub(super) point: DeclaredPoint,
    pub(super) place: String,
    /// The middle of each of `rate_figures`.
    rate: Rate,
    pub(super) rate_figures: Rate<Figure>,
    pub(super) handlers: Vec<Handler>,
    pub(super) most_bytes_a_call: f64,
    /// The fraction of a call that is carried over to the next frame.
    carried: f64,
    has_been_called: bool,
}

pub(super) struct Handler {
    place: String,
    pub(super) owner: ModId,
    pub(super) costs: Costs,
    when: When,
    /// Whether it is removed as soon as it is added, which leaves only a detour.
    is_removed_at_once: bool,
    /// Whether it is on now, or else has left its detour.
    is_on: bool,
    pub(super) calls_met: u64,
}

/// The rate that `rows` give, or else the catalogue's. That comes with a warning if it is a blind guess.
pub(super) fn rate_of(
    name: &str,
    rows: &[(ModId, &CheckedRow)],
) -> Result<(Rate<Figure>, Option<String>), InputError> {
    let mut given = rows.iter().filter_map(|(_, row)| Some((&row.place, row.rate?)));
    let Some((place, rate)) = given.next() else {
        let (rule, place) = (RateRule::of(name), &rows[0].1.place);
        let ([low, high], per) = (rule.calls, rule.per());
        let warning = format!(
            "{place}: `{name}` has no rate, and no rule knows its name, so the guess is {low}..{high} calls a {per}"
        );
        return Ok((rule.rate(), rule.is_last_resort().then_some(warning)));
    };
    given.find(|(_, other)| *other != rate).map_or(Ok((rate, None)), |(other, _)| {
        let cause = format!(
            "`{name}` has another rate at {place}. A further row adds a handler to the same calls, so \
             leave its rate empty"
        );
        Err(InputError::new(other, cause))
    })
}

impl Function {
    pub(super) fn new(
        world: &mut World,
        name: &str,
        rate: Rate<Figure>,
        rows: &[(ModId, &CheckedRow)],
    ) -> Result<Self, InputError> {
        let place = rows[0].1.place.clone();
        let handlers = rows.iter().flat_map(|it| std::iter::repeat_n(*it, it.1.handlers.max(1)));
        if handlers.clone().count() > MOST_HANDLERS {
            return Err(InputError::new(
                place,
                format!("`{name}` has over {MOST_HANDLERS} handlers"),
            ));
        }
        let declared = handlers.clone().map(|(owner, row)| DeclaredHandler {
            owner,
            us: row.costs.us.middle(),
            bytes: row.costs.bytes.middle(),
            game_calls: row.costs.game_calls.middle(),
        });
        let states = handlers.map(|(owner, row)| Handler {
            place: row.place.clone(),
            owner,
            costs: row.costs,
            when: row.when,
            is_removed_at_once: row.handlers == 0,
            is_on: false,
            calls_met: 0,
        });
        Ok(Self {
            most_bytes_a_call: declared
                .clone()
                .map(|it| TOLL_BYTES * (1.0 + it.game_calls) + it.bytes)
                .sum(),
            point: DeclaredPoint::new(world, Some(name).filter(|it| !is_event(it)), declared),
            place,
            rate: Rate::from_fn(|unit| rate[unit].middle()),
            rate_figures: rate,
            handlers: states.collect(),
            carried: 0.0,
            has_been_called: false,
        })
    }

    /// Adds and removes the handlers whose time has come.
    pub(super) fn switch_handlers(&mut self, now: Nanos, ledger: &mut Ledger) {
        for (index, handler) in self.handlers.iter_mut().enumerate() {
            let is_on = handler.when.holds(now) || handler.is_removed_at_once && handler.is_on;
            if std::mem::replace(&mut handler.is_on, is_on) != is_on {
                self.point.switch(ledger, index, is_on);
                if handler.is_removed_at_once {
                    self.point.switch(ledger, index, false);
                }
            }
        }
    }

    /// The calls that so many more `units` bring.
    pub(super) fn calls_due(&mut self, units: Rate) -> f64 {
        self.carried += Unit::all().map(|it| self.rate[it] * units[it]).sum::<f64>();
        // Ten tenths must make a call, whatever rounding does.
        let calls = (self.carried + 1e-9).floor();
        self.carried -= calls;
        calls
    }

    pub(super) fn call(&mut self, ledger: &mut Ledger, calls: u64) {
        self.point.call(ledger, calls);
        self.has_been_called |= calls > 0;
        self.handlers.iter_mut().filter(|it| it.is_on).for_each(|it| it.calls_met += calls);
    }

    /// A warning if its rate, or a part of it, has made no call out of `units`.
    pub(super) fn zero_rate(&self, name: &str, units: Rate) -> Option<String> {
        let cause =
            match Unit::all().find(|&it| self.rate[it] > 0.0 && units[it] == 0.0).map(Unit::name) {
                Some(unit) => format!(
                    "`calls_per_{unit}` comes to zero calls in this run, which has no {}",
                    unit.strip_suffix("_step")
                        .map_or(unit.replace('_', " "), |it| format!("awake {it}"))
                ),
                // A range that is so low is that of a rare event, and no mistake.
                None if self.has_been_called
                    || Unit::all().any(|it| self.rate_figures[it].is_range()) =>
                {
                    return None;
                }
                None if self.rate == Rate::default() => "rate is zero".to_owned(),
                None => "rate is so low that it comes to zero calls in this run".to_owned(),
            };
        let effect = if self.has_been_called { "is undercounted" } else { "costs nothing" };
        Some(format!("{}: `{name}` {effect}: its {cause}", self.place))
    }

    /// A warning if it has been called, but never while one of its handlers was on.
    pub(super) fn idle_handler(&self, name: &str) -> Option<String> {
        let idle = self.handlers.iter().find(|it| self.has_been_called && it.calls_met == 0)?;
        Some(format!(
            "{}: this handler of `{name}` costs nothing: no call of this run comes between its \
             `from_s` and `until_s`",
            idle.place
        ))
    }
}
