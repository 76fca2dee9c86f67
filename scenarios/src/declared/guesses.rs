//! What the tables leave open, and a scenario with one such figure settled.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::World;
use framelab_document::Document;
use framelab_sim::{HookId, ModId, STATIC_CALL_METER};
use serde::{Deserialize, Serialize};

use super::HookTable;
use super::calls::DeclaredCalls;
use super::function::Function;
use super::range::Figure;
use super::row::CheckedRow;
use super::units::{Rate, Unit};
use crate::{InputError, Mod, Scenario};

/// A figure of a table that may be a range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, derive_more::Display)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each is named as its column is")]
pub enum Column {
    #[default]
    #[display("calls")]
    Calls,
    #[display("us")]
    Us,
    #[display("bytes")]
    Bytes,
    #[display("game_calls")]
    GameCalls,
}

/// A figure as the run has played it.
#[derive(Clone, Copy, Debug)]
pub struct Played {
    /// Which figure it is.
    pub column: Column,
    /// The calls of the whole run, or else what one handler costs in one call.
    pub value: f64,
    /// The ends of its range, in times `value`. `None` if it is one number.
    pub factors: Option<[f64; 2]>,
}

/// What the tables leave open about one mod's handlers on one function, or on one event.
#[derive(Clone, Debug)]
pub struct DeclaredRanges {
    /// The function's or the event's name.
    pub name: String,
    /// `None` for an event.
    pub hook: Option<HookId>,
    /// The mod.
    pub owner: ModId,
    /// The function's calls, which all its mods share.
    pub calls: Played,
    /// The handlers' own costs, each with its shares of the own time and the own garbage in the mod's
    /// bill for that hook. A mod's events have one bill between them.
    pub own: [(Played, [f64; 2]); 3],
}

/// The ranges of each declared function and mod that has any.
#[doc(hidden)]
pub fn declared_ranges(world: &World, scenario: &Scenario) -> Vec<DeclaredRanges> {
    let Some(declared) = world.get_resource::<DeclaredCalls>() else { return Vec::new() };
    let price = scenario.profile().prices.remove(STATIC_CALL_METER);
    let game_call_price = price.map_or([0.0; 2], |it| [it.us, it.managed_bytes as f64]);
    let each = declared.functions.iter().flat_map(|(name, function)| {
        let owners = BTreeSet::from_iter(function.handlers.iter().map(|it| it.owner));
        owners.into_iter().map(|owner| function.ranges(name, owner, declared, game_call_price))
    });
    let (mut all, mut bills) = (Vec::from_iter(each), BTreeMap::<_, [f64; 2]>::new());
    for it in &all {
        let bill = bills.entry((it.hook, it.owner)).or_default();
        it.own.iter().for_each(|(_, [us, bytes])| *bill = [bill[0] + us, bill[1] + bytes]);
    }
    for DeclaredRanges { hook, owner, own, .. } in &mut all {
        let bill = bills[&(*hook, *owner)].map(|it| it.max(f64::MIN_POSITIVE));
        own.iter_mut().for_each(|(_, part)| *part = [part[0] / bill[0], part[1] / bill[1]]);
    }
    all.retain(|it| it.own.iter().map(|it| it.0).chain([it.calls]).any(|it| it.factors.is_some()));
    all
}

impl Function {
    /// With the run's microseconds and bytes in place of the shares. The price is in those too.
    fn ranges(
        &self,
        name: &str,
        owner: ModId,
        declared: &DeclaredCalls,
        game_call_price: [f64; 2],
    ) -> DeclaredRanges {
        let parts = Unit::all().map(|it| (self.rate_figures[it], declared.units_so_far[it]));
        let value = parts.clone().map(|(rate, count)| rate.middle() * count).sum();
        let calls = Played { column: Column::Calls, value, factors: Figure::factors_of_sum(parts) };
        let handlers = || self.handlers.iter().filter(|it| it.owner == owner);
        let prices = [
            (Column::Us, [1.0, 0.0]),
            (Column::Bytes, [0.0, 1.0]),
            (Column::GameCalls, game_call_price),
        ];
        let own = prices.map(|(column, price)| {
            let figures = || handlers().map(|it| (it.costs.figure(column), it.calls_met as f64));
            let total: f64 = figures().map(|(figure, calls)| figure.middle() * calls).sum();
            let value = figures().map(|(figure, _)| figure.middle()).sum::<f64>()
                / handlers().count() as f64;
            (
                Played { column, value, factors: Figure::factors_of_sum(figures()) },
                price.map(|it| it * total),
            )
        });
        DeclaredRanges { name: name.to_owned(), hook: self.point.id(), owner, calls, own }
    }
}

impl Scenario {
    /// This scenario with one figure of `function` set to `value`: its calls a frame, or else a cost
    /// of each handler that the mod `owner` has on it.
    #[doc(hidden)]
    pub fn with_declared(
        &self,
        function: &str,
        owner: &str,
        column: Column,
        value: f64,
    ) -> Result<Self, InputError> {
        let figure = Figure { low: value, high: value };
        let changed = |it: &Mod| {
            let Some(table) = it.content.declared_hooks() else { return Ok(it.clone()) };
            let rows = table.rows.iter().cloned().map(|mut row: CheckedRow| {
                match column {
                    _ if row.name != function => {}
                    Column::Calls => row.rate = Some(Rate::only(Unit::Frame, figure)),
                    _ if it.name() != owner => {}
                    Column::Us => row.costs.us = figure,
                    Column::Bytes => row.costs.bytes = figure,
                    Column::GameCalls => row.costs.game_calls = figure,
                }
                row.to_ron()
            });
            let text = format!("(hooks: [\n{}])", String::from_iter(rows));
            let table =
                HookTable::from_ron(Document::built_in(&format!("{}.ron", it.name()), &text))?;
            Ok(Mod::new(it.name().to_owned(), table))
        };
        Ok(Self {
            mods: self.mods.iter().map(changed).collect::<Result<_, InputError>>()?,
            ..self.clone()
        })
    }
}
