//! Carrying out a plan, in the Events phase.

use bevy_app::App;
use bevy_ecs::prelude::*;
use framelab_sim::{
    Bytes, Events, FrameTime, HandlerId, HookPoints, Hooking, Keyboard, Ledger, Nanos, Notices,
};

use super::stroll::Stroll;
use super::{Action, Step};
use crate::InputError;
use crate::profile::check;
use crate::read::Document;

/// The name in the bill of the plan's handlers.
const STAND_IN: &str = "plan";
/// Each handler on a point is one more level of calls on the stack.
const MOST_HANDLERS: usize = 64;

struct Player {
    /// Each step that is still to happen, with its next time.
    steps: Vec<(Nanos, Step)>,
    stroll: Option<Stroll>,
    handlers: Vec<(&'static str, HandlerId)>,
}

pub(crate) fn install(app: &mut App, plan: &[Step], document: &Document) -> Result<(), InputError> {
    for step in plan {
        validate(app.world_mut(), step, document)?;
    }
    let mut steps: Vec<_> = plan.iter().map(|step| (step.at.nanos(), step.clone())).collect();
    // Stable, so that steps at one time keep the file's order.
    steps.sort_by_key(|&(time, _)| time);
    let mut player = Player { steps, stroll: None, handlers: Vec::new() };
    app.add_systems(Events, move |world: &mut World| player.play(world));
    Ok(())
}

fn validate(world: &mut World, step: &Step, document: &Document) -> Result<(), InputError> {
    let (Action::Hook { point, .. } | Action::Unhook { point }) = &step.action else {
        return Ok(());
    };
    let refuse = |cause: String| document.error_at(&format!("\"{point}\""), cause);
    world.resource::<HookPoints>().named(point).map_err(|unknown| refuse(unknown.to_string()))?;
    if let Action::Hook { us, bytes, .. } = step.action {
        check("us", us, 0.0..=1e7).and(check("bytes", bytes as f64, 0.0..=1e6)).map_err(refuse)?;
        // Now, so that it has its line in the bill from the start.
        world.resource_mut::<Ledger>().register_mod(STAND_IN);
    }
    Ok(())
}

impl Player {
    fn play(&mut self, world: &mut World) {
        let now = world.resource::<FrameTime>().now();
        while self.steps.first().is_some_and(|&(time, _)| time <= now) {
            let (time, step) = self.steps.remove(0);
            self.act(world, &step.action);
            if let Some(next) = next_time(&step, time, now) {
                let place = self.steps.partition_point(|&(time, _)| time <= next);
                self.steps.insert(place, (next, step));
            }
        }
        if let Some(stroll) = &mut self.stroll {
            stroll.steer(world);
        }
    }

    fn act(&mut self, world: &mut World, action: &Action) {
        let mut keyboard = world.resource_mut::<Keyboard>();
        match action {
            Action::Press(key) => keyboard.set(key.0, true),
            Action::Release(key) => keyboard.set(key.0, false),
            Action::Tap(key) => {
                [true, false].into_iter().for_each(|down| keyboard.set(key.0, down))
            }
            Action::Stroll { cells } => self.stroll = Stroll::start(world, *cells),
            Action::Stop => self.stroll.take().into_iter().for_each(|it| it.stop(&mut keyboard)),
            Action::Hook { point, us, bytes } => {
                self.hook(world, point, Nanos::from_seconds(us / 1e6), Bytes(*bytes));
            }
            Action::Unhook { point } => {
                let on_point = |(name, _): &mut (&str, _)| framelab_sim::same_name(name, point);
                for (_, handler) in self.handlers.extract_if(.., on_point) {
                    world.unhook(handler);
                }
            }
        }
    }

    fn hook(&mut self, world: &mut World, point: &str, time: Nanos, garbage: Bytes) {
        let Ok(point) = world.resource::<HookPoints>().named(point) else { return };
        if self.handlers.iter().filter(|(name, _)| *name == point.name).count() >= MOST_HANDLERS {
            let warning =
                format!("the plan may add only {MOST_HANDLERS} handlers to {}", point.name);
            return world.resource_mut::<Notices>().warn(warning);
        }
        let owner = world.resource_mut::<Ledger>().register_mod(STAND_IN);
        let handler = point.hook(world, owner, move |world, original, args| {
            world.resource_mut::<Ledger>().spend(time, garbage);
            original(world, args)
        });
        self.handlers.push((point.name, handler));
    }
}

/// When a step that was due at `time` is due again, after `now`.
fn next_time(step: &Step, time: Nanos, now: Nanos) -> Option<Nanos> {
    let every = step.every?.nanos();
    let next = time + Nanos(every.0 * ((now - time).0 / every.0 + 1));
    step.until.is_none_or(|until| next <= until.nanos()).then_some(next)
}
