//! Making the declared calls in each frame.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use framelab_mobs::{FIXED_STEP_METER, Mob, Presence};
use framelab_render_soft::{DrawSet, Screen};
use framelab_sim::{
    Clock, DeclaredPoint, Draw, Failure, FrameTime, HookPoints, Ledger, Meter, MeterKind, ModId,
    Notices, Process, RootProcess,
};
use indexmap::IndexMap;

use super::function::{Function, rate_of};
use super::row::CheckedRow;
use super::units::{Rate, Unit};
use super::{HookTable, first_few, names};
use crate::InputError;

/// More garbage in one frame would take the real loader a minute, and slow the heap model too.
const MOST_BYTES_IN_A_FRAME: f64 = 1e10;

/// The functions of all tables. Two mods that name the same function share its calls and its detour.
#[derive(Resource)]
pub(crate) struct DeclaredCalls {
    pub(super) functions: IndexMap<String, Function>,
    steps: Meter,
    /// How many of each unit the run has had so far.
    pub(super) units_so_far: Rate,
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
        let (mut functions, mut blind_guesses) = (IndexMap::new(), Vec::new());
        for (&name, rows) in &rows {
            let (rate, warning) = rate_of(name, rows)?;
            functions.insert(name.to_owned(), Function::new(world, name, rate, rows)?);
            blind_guesses.extend(warning);
        }
        for warning in [names::near_matches(&first_rows, &known), blind_guesses]
            .into_iter()
            .flat_map(first_few)
        {
            world.resource_mut::<Notices>().warn(warning);
        }
        let steps = world.resource_mut::<Ledger>().meter_of(MeterKind::FixedStep, FIXED_STEP_METER);
        Ok(Self { functions, steps, units_so_far: Rate::default() })
    }

    /// Those of its functions. A what-if names an event by its mod.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.functions.keys().map(String::as_str).filter(|it| !names::is_event(it))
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
        Unit::all().for_each(|it| self.units_so_far[it] += units[it]);
        let mut bytes = 0.0;
        for (name, function) in &mut self.functions {
            let calls = function.calls_due(units);
            bytes += calls * function.most_bytes_a_call;
            if bytes > MOST_BYTES_IN_A_FRAME {
                let cause = format!(
                    "with {calls} calls of `{name}`, one frame's garbage passes 10 GB; is the rate's unit right?"
                );
                let (culprit, place) = ("the table".to_owned(), function.place.clone());
                return notices.fail_on_input(Failure { culprit, place, cause });
            }
            function.call(ledger, calls as u64);
        }
    }
}

/// It runs after the game's own processes, so this frame's fixed steps have been counted.
fn call_in_update(
    mut declared: ResMut<DeclaredCalls>,
    mut ledger: ResMut<Ledger>,
    mut notices: ResMut<Notices>,
    time: Res<FrameTime>,
    entities: Query<(&Presence, Has<Mob>)>,
) {
    declared.functions.values_mut().for_each(|it| it.switch_handlers(time.now(), &mut ledger));
    let mut units = Rate::default();
    for (presence, is_mob) in entities {
        let is_awake = presence.always_updates || !presence.frozen;
        let counted = [
            (Unit::Entity, true),
            (Unit::AwakeEntity, is_awake),
            (Unit::Mob, is_mob),
            (Unit::AwakeMob, is_mob && is_awake),
        ];
        counted.into_iter().for_each(|(unit, counts)| units[unit] += f64::from(counts));
    }
    let steps = ledger.in_frame(declared.steps) as f64;
    (units[Unit::Frame], units[Unit::Second], units[Unit::Step]) =
        (1.0, time.dt().seconds(), steps);
    units[Unit::MobStep] = steps * units[Unit::AwakeMob];
    units[Unit::EntityStep] = steps * units[Unit::AwakeEntity];
    declared.call(units, &mut ledger, &mut notices);
}

fn call_for_sprites(
    mut declared: ResMut<DeclaredCalls>,
    mut ledger: ResMut<Ledger>,
    mut notices: ResMut<Notices>,
    screen: Res<Screen>,
) {
    let units = Rate::only(Unit::Sprite, screen.list.counts().sprites as f64);
    declared.call(units, &mut ledger, &mut notices);
}
