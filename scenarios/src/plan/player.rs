//! Carrying out a plan, in the Events phase.

use bevy_app::App;
use bevy_ecs::prelude::*;
use framelab_mobs::{Bestiary, Campaign};
use framelab_script::Edit;
use framelab_sim::{
    Bytes, Events, FrameTime, HandlerId, HookPoints, Hooking, Keyboard, Ledger, Nanos, Notices,
    UnknownName, same_name,
};

use super::autopilot::Autopilot;
use super::pilot::{HeldArrows, Pilot};
use super::stroll::Stroll;
use super::{Action, Step, StepFields};
use crate::read::Document;
use crate::{Change, InputError, loaded_mods};

/// The mod to which the plan's handlers are billed.
pub(crate) const PLAN_MOD_NAME: &str = "plan";
/// Each handler on a point is one more level of calls on the stack.
const MOST_HANDLERS: usize = 64;

#[derive(Default)]
struct Player {
    /// Each step that is still to happen, with its next time. The soonest is last.
    steps: Vec<(Nanos, StepFields)>,
    pilot: Option<Box<dyn Pilot>>,
    arrows: HeldArrows,
    handlers: Vec<(&'static str, HandlerId)>,
}

/// Refuses a step that names a Lua mod which is not loaded.
pub(crate) fn check_mods(
    world: &World,
    plan: &[Step],
    document: &Document,
) -> Result<(), InputError> {
    let mods = loaded_mods(world);
    for Step(step) in plan {
        if let Action::ReloadMod(name)
        | Action::Edit { name: Some(name), .. }
        | Action::Lua { name: Some(name), .. } = &step.action
        {
            let found = UnknownName::choose("mod", name, mods.iter().map(|(it, _)| (&**it, ())));
            found.map_err(|unknown| document.error_at_name(&unknown))?;
        }
    }
    Ok(())
}

pub(crate) fn install(app: &mut App, plan: &[Step], document: &Document) -> Result<(), InputError> {
    let world = app.world_mut();
    for Step(step) in plan {
        if let Action::Spawn(spawn) = &step.action {
            let kinds = world.resource::<Bestiary>().names().map(|name| (name, ()));
            let found = UnknownName::choose("enemy", &spawn.kind, kinds);
            found.map_err(|unknown| document.error_at_name(&unknown))?;
        }
        if let Action::Hook { point, .. } | Action::Unhook { point } = &step.action {
            let found = world.resource::<HookPoints>().named(point);
            found.map_err(|unknown| document.error_at_name(&unknown))?;
            // Registered now, so that reports list this mod from the first frame.
            world.resource_mut::<Ledger>().register_mod(PLAN_MOD_NAME);
        }
    }
    let mut steps: Vec<_> = plan.iter().map(|Step(step)| (step.at.nanos(), step.clone())).collect();
    // Stable, so that steps at one time keep the file's order.
    steps.sort_by_key(|&(time, _)| time);
    steps.reverse();
    let mut player = Player { steps, ..Player::default() };
    app.add_systems(Events, move |world: &mut World| player.play(world));
    Ok(())
}

impl Player {
    fn play(&mut self, world: &mut World) {
        let now = world.resource::<FrameTime>().now();
        while let Some((time, step)) = self.steps.pop_if(|(time, _)| *time <= now) {
            self.act(world, &step.action);
            if let Some(next) = next_time(&step, time, now) {
                let place = self.steps.partition_point(|&(time, _)| time > next);
                self.steps.insert(place, (next, step));
            }
        }
        let controls = self.pilot.as_mut().map(|pilot| pilot.steer(world)).unwrap_or_default();
        self.arrows.follow(controls, &mut world.resource_mut());
    }

    fn act(&mut self, world: &mut World, action: &Action) {
        let mut keyboard = world.resource_mut::<Keyboard>();
        match action {
            Action::Press(key) => keyboard.set(key.0, true),
            Action::Release(key) => keyboard.set(key.0, false),
            Action::Tap(key) => super::pilot::tap(&mut keyboard, key.0),
            Action::Stroll { cells } => self.pilot = Some(Box::new(Stroll::new(cells.get()))),
            Action::Explore => self.pilot = Some(Box::new(Autopilot::default())),
            Action::Stop => self.pilot = None,
            Action::Spawn(spawn) => spawn.carry_out(world),
            Action::Arrive => framelab_kirby::begin_arrival(world),
            Action::Fix(fixes) => Change::ApplyFixes(fixes.0).make_as_planned(world),
            Action::Edit { name, file, text, .. } => {
                let (name, file, text) =
                    (name.clone(), file.clone(), text.clone().unwrap_or_default());
                Change::Edit(Edit { name, file, text }).make_as_planned(world);
            }
            Action::Reload => {
                for (name, _) in loaded_mods(world) {
                    Change::Reload(name).make_as_planned(world);
                }
            }
            Action::ReloadMod(name) => Change::Reload(name.clone()).make_as_planned(world),
            Action::Lua { name, code } => {
                Change::Evaluate { name: name.clone(), code: code.clone() }.make_as_planned(world);
            }
            Action::NextLevel => world.resource_mut::<Campaign>().go_on(),
            Action::Hook { point, us, bytes } => {
                self.hook(world, point, Nanos::from_seconds(us.0 / 1e6), Bytes(bytes.whole()));
            }
            Action::Unhook { point } => self.unhook(world, point),
        }
    }

    fn hook(&mut self, world: &mut World, point: &str, time: Nanos, garbage: Bytes) {
        let Ok(point) = world.resource::<HookPoints>().named(point) else { return };
        if self.handlers.iter().filter(|(name, _)| *name == point.name).count() >= MOST_HANDLERS {
            let warning =
                format!("the plan may add only {MOST_HANDLERS} handlers to {}", point.name);
            return world.resource_mut::<Notices>().warn(warning);
        }
        let owner = world.resource_mut::<Ledger>().register_mod(PLAN_MOD_NAME);
        let handler = point.hook(world, owner, move |world, original, args| {
            world.resource_mut::<Ledger>().spend(time, garbage);
            original(world, args)
        });
        self.handlers.push((point.name, handler));
    }

    fn unhook(&mut self, world: &mut World, point: &str) {
        let on_point = self.handlers.extract_if(.., |(name, _)| same_name(name, point));
        if on_point.filter(|&(_, handler)| world.unhook(handler)).count() == 0 {
            let warning = format!("the plan unhooks {point}, where it has no handler");
            world.resource_mut::<Notices>().warn(warning);
        }
    }
}

/// When a step that was due at `time` is due again, after `now`.
fn next_time(step: &StepFields, time: Nanos, now: Nanos) -> Option<Nanos> {
    let every = step.every?.0.nanos();
    let next = time + Nanos(every.0 * ((now - time).0 / every.0 + 1));
    step.until.is_none_or(|until| next <= until.nanos()).then_some(next)
}
