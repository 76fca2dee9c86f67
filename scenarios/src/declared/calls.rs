//! Making the declared calls in each frame.

use std::collections::BTreeSet;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use framelab_mobs::{FIXED_STEP_METER, Mob, Presence};
use framelab_render_soft::{DrawSet, Screen};
use framelab_sim::{
    Clock, DeclaredHandler, DeclaredPoint, Draw, Failure, FrameTime, HookPoints, Ledger, Meter,
    MeterKind, ModId, Notices, Process, RootProcess,
};
use indexmap::IndexMap;

use super::range::{DeclaredRanges, Figure};
use super::row::{CheckedRow, Rate, UNITS, When};
use super::{HookTable, first_few, names};
use crate::InputError;

/// Each handler is one more level of calls in the real loader.
const MOST_HANDLERS: usize = 64;
/// More garbage in one frame would take the real loader a minute, and slow the heap model too.
const MOST_BYTES_IN_A_FRAME: f64 = 1e10;
/// About what the real loader allocates for one handler.
const TOLL_BYTES: f64 = 1e3;

/// The functions of all tables. Two mods that name the same function share its calls and its detour.
#[derive(Resource)]
pub(crate) struct DeclaredCalls {
    functions: IndexMap<String, Function>,
    steps: Meter,
    /// How many of each of the [`UNITS`] the run has had so far.
    units_so_far: Rate,
}

struct Function {
    point: DeclaredPoint,
    place: String,
    /// The middle of each of `rate_figures`.
    rate: Rate,
    rate_figures: [Figure; UNITS.len()],
    handlers: Vec<Handler>,
    most_bytes_a_call: f64,
    /// The fraction of a call that is carried over to the next frame.
    carried: f64,
    has_been_called: bool,
}

struct Handler {
    place: String,
    owner: ModId,
    us: Figure,
    bytes: Figure,
    when: When,
    /// Whether it is removed as soon as it is added, which leaves only a detour.
    is_removed_at_once: bool,
    /// Whether it is on now, or else has left its detour.
    is_on: bool,
    has_met_a_call: bool,
}

/// A warning for each declared hook that has cost nothing in the frames so far, with the reason.
#[doc(hidden)]
pub fn declared_hook_warnings(world: &World) -> Vec<String> {
    let declared = world.get_resource::<DeclaredCalls>();
    let Some(declared) = declared.filter(|it| it.units_so_far != Rate::default()) else {
        return Vec::new();
    };
    let functions = || declared.functions.iter();
    let rates = functions().filter_map(|(name, it)| it.zero_rate(name, declared.units_so_far));
    let times = functions().filter_map(|(name, it)| it.idle_handler(name));
    [first_few(rates), first_few(times)].concat()
}

/// The ranges of each declared function and mod that has any.
#[doc(hidden)]
pub fn declared_ranges(world: &World) -> Vec<DeclaredRanges> {
    let declared = world.get_resource::<DeclaredCalls>().into_iter();
    declared
        .flat_map(|all| all.functions.values().flat_map(|it| it.ranges(all.units_so_far)))
        .collect()
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct DeclaredUpdate;

impl DeclaredCalls {
    /// The functions of `tables`, each of which comes with its mod.
    pub(crate) fn new(
        world: &mut World,
        tables: &[(ModId, &HookTable)],
    ) -> Result<Self, InputError> {
        let mut rows = IndexMap::<&str, Vec<(ModId, &CheckedRow)>>::new();
        for &(owner, table) in tables {
            table.rows.iter().for_each(|row| rows.entry(&row.name).or_default().push((owner, row)));
            table.warnings.iter().for_each(|it| world.resource_mut::<Notices>().warn(it.clone()));
        }
        let known = Vec::from_iter(world.resource::<HookPoints>().all().iter().map(|it| it.name));
        let first_rows: Vec<_> = rows.values().map(|rows| rows[0].1).collect();
        for warning in first_few(names::near_matches(&first_rows, &known)) {
            world.resource_mut::<Notices>().warn(warning);
        }
        let functions = rows
            .iter()
            .map(|(&name, rows)| Ok((name.to_owned(), Function::new(world, name, rows)?)));
        let functions = functions.collect::<Result<_, InputError>>()?;
        let steps = world.resource_mut::<Ledger>().meter_of(MeterKind::FixedStep, FIXED_STEP_METER);
        Ok(Self { functions, steps, units_so_far: Rate::default() })
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.functions.keys().map(String::as_str)
    }

    pub(crate) fn point(&mut self, name: &str) -> Option<&mut DeclaredPoint> {
        self.functions.get_mut(name).map(|function| &mut function.point)
    }

    /// Starts the calls of the resource in `app`, unless they have been started.
    pub(crate) fn install(app: &mut App) {
        if app.get_schedule(DeclaredUpdate).is_some() {
            return;
        }
        app.add_systems(DeclaredUpdate, call_in_update)
            .add_systems(Draw, call_for_sprites.in_set(DrawSet::Overlay));
        let world = app.world_mut();
        let boot = world.resource::<RootProcess>().0;
        world.spawn((Process::new("declared calls").on_update(DeclaredUpdate), ChildOf(boot)));
        if *world.resource::<Clock>() == Clock::Wall {
            let warning = match world.resource::<Ledger>().has_real_runtime() {
                true => {
                    "declared handlers run no code, so their own time is modelled and is in no measured frame"
                }
                false => {
                    "declared calls run no code, so their time is modelled and is in no measured frame"
                }
            };
            world.resource_mut::<Notices>().warn(warning.to_owned());
        }
    }

    /// Makes the calls that are due. `units` counts each unit of a rate in this part of the frame.
    fn call(&mut self, units: Rate, ledger: &mut Ledger, notices: &mut Notices) {
        self.units_so_far.iter_mut().zip(units).for_each(|(sum, count)| *sum += count);
        let mut bytes = 0.0;
        for (name, function) in &mut self.functions {
            function.carried +=
                function.rate.iter().zip(units).map(|(rate, count)| rate * count).sum::<f64>();
            // Ten tenths must make a call, whatever rounding does.
            let calls = (function.carried + 1e-9).floor();
            function.carried -= calls;
            bytes += calls * function.most_bytes_a_call;
            if bytes > MOST_BYTES_IN_A_FRAME {
                let cause = format!(
                    "with {calls} calls of `{name}`, one frame's garbage passes 10 GB; is the rate's unit right?"
                );
                let (culprit, place) = ("the table".to_owned(), function.place.clone());
                return notices.fail_on_input(Failure { culprit, place, cause });
            }
            function.point.call(ledger, calls as u64);
            if calls > 0.0 {
                function.has_been_called = true;
                function.handlers.iter_mut().for_each(|it| it.has_met_a_call |= it.is_on);
            }
        }
    }
}

impl Function {
    fn new(
        world: &mut World,
        name: &str,
        rows: &[(ModId, &CheckedRow)],
    ) -> Result<Self, InputError> {
        let first = rows[0].1;
        let refuse = |lack: &str| InputError::new(&first.place, format!("`{name}` has {lack}"));
        let rate = first.rate.ok_or_else(|| refuse("no rate, such as `calls_per_frame`"))?;
        if let Some((_, other)) = rows.iter().find(|(_, row)| row.rate.is_some_and(|it| it != rate))
        {
            let cause = format!(
                "`{name}` has another rate at {}. A further row adds a handler to the same calls, so \
                 leave its rate empty",
                first.place
            );
            return Err(InputError::new(&other.place, cause));
        }
        let handlers = rows.iter().flat_map(|it| std::iter::repeat_n(*it, it.1.handlers.max(1)));
        if handlers.clone().count() > MOST_HANDLERS {
            return Err(refuse(&format!("over {MOST_HANDLERS} handlers")));
        }
        let declared = handlers.clone().map(|(owner, row)| DeclaredHandler {
            owner,
            us: row.us.middle(),
            garbage: row.garbage(),
        });
        let states = handlers.clone().map(|(owner, row)| Handler {
            place: row.place.clone(),
            owner,
            us: row.us,
            bytes: row.bytes,
            when: row.when,
            is_removed_at_once: row.handlers == 0,
            is_on: false,
            has_met_a_call: false,
        });
        Ok(Self {
            point: DeclaredPoint::new(world, name, declared),
            place: first.place.clone(),
            rate: rate.map(Figure::middle),
            rate_figures: rate,
            handlers: states.collect(),
            most_bytes_a_call: handlers.map(|(_, row)| TOLL_BYTES + row.bytes.middle()).sum(),
            carried: 0.0,
            has_been_called: false,
        })
    }

    /// `units` weighs the parts of its rate.
    fn ranges(&self, units: Rate) -> impl Iterator<Item = DeclaredRanges> {
        let calls = Figure::factors_of_sum(self.rate_figures.into_iter().zip(units));
        let owners = BTreeSet::from_iter(self.handlers.iter().map(|it| it.owner));
        let all = owners.into_iter().map(move |owner| {
            let own = || self.handlers.iter().filter(move |it| it.owner == owner);
            let us = Figure::factors_of_sum(own().map(|it| (it.us, 1.0)));
            let bytes = Figure::factors_of_sum(own().map(|it| (it.bytes, 1.0)));
            DeclaredRanges { hook: self.point.id(), owner, calls, us, bytes }
        });
        all.filter(|it| it.calls.or(it.us).or(it.bytes).is_some())
    }

    /// A warning if its rate, or a part of it, has made no call out of `units`.
    fn zero_rate(&self, name: &str, units: Rate) -> Option<String> {
        let mut parts = UNITS.into_iter().zip(self.rate).zip(units);
        let cause = match parts.find(|&((_, rate), count)| rate > 0.0 && count == 0.0) {
            Some(((unit, _), _)) => format!(
                "`calls_per_{unit}` comes to zero calls in this scene, which has no {}",
                unit.replace('_', " ")
            ),
            None if self.has_been_called => return None,
            None if self.rate == Rate::default() => "rate is zero".to_owned(),
            None => "rate is so low that it comes to zero calls in this run".to_owned(),
        };
        let effect = if self.has_been_called { "is undercounted" } else { "costs nothing" };
        Some(format!("{}: `{name}` {effect}: its {cause}", self.place))
    }

    /// A warning if it has been called, but never while one of its handlers was on.
    fn idle_handler(&self, name: &str) -> Option<String> {
        let idle = self.handlers.iter().find(|it| self.has_been_called && !it.has_met_a_call)?;
        Some(format!(
            "{}: this handler of `{name}` costs nothing: no call of this run comes between its \
             `from_s` and `until_s`",
            idle.place
        ))
    }
}

/// It runs after the game's own processes, so this frame's fixed steps have been counted.
fn call_in_update(
    mut declared: ResMut<DeclaredCalls>,
    mut ledger: ResMut<Ledger>,
    mut notices: ResMut<Notices>,
    time: Res<FrameTime>,
    mobs: Query<&Presence, With<Mob>>,
) {
    for Function { point, handlers, .. } in declared.functions.values_mut() {
        for (index, handler) in handlers.iter_mut().enumerate() {
            let is_on =
                handler.when.holds(time.now()) || handler.is_removed_at_once && handler.is_on;
            if std::mem::replace(&mut handler.is_on, is_on) != is_on {
                point.switch(&mut ledger, index, is_on);
                if handler.is_removed_at_once {
                    point.switch(&mut ledger, index, false);
                }
            }
        }
    }
    let awake = mobs.iter().filter(|presence| !presence.frozen).count();
    let steps = ledger.in_frame(declared.steps) as f64;
    let units = [1.0, time.dt().seconds(), steps, mobs.count() as f64, awake as f64, 0.0];
    declared.call(units, &mut ledger, &mut notices);
}

fn call_for_sprites(
    mut declared: ResMut<DeclaredCalls>,
    mut ledger: ResMut<Ledger>,
    mut notices: ResMut<Notices>,
    screen: Res<Screen>,
) {
    let units = [0.0, 0.0, 0.0, 0.0, 0.0, screen.list.counts().sprites as f64];
    declared.call(units, &mut ledger, &mut notices);
}
