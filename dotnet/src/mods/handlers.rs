//! A hooked call through a handler in C#, and from there to the original.

use std::collections::BTreeMap;

use bevy_ecs::prelude::World;
use framelab_script::ApiValue;
use framelab_sim::{HandlerError, HandlerId, HookPoints, Hooking, ModId, PointInfo, Value, Values};

use super::{RunningMod, working_mod};
use crate::clr::{Reply, Request, with_time_limit};

/// Each is one more level of calls, and a mod with more has a leak.
const MOST_ON_A_POINT: usize = 500;
/// How often a mod may repeat a call of `orig` in one frame. The original's time does not count
/// towards the mod's limit, so nothing else would end such a loop.
const MOST_REPEATS: u32 = 1_000;

/// One mod's handlers.
#[derive(Default)]
pub(super) struct Handlers {
    /// By the id that our assembly has given each, with its point's name.
    added: BTreeMap<i64, (HandlerId, &'static str)>,
    /// Calls of an original beyond the first of each crossing, in this frame.
    repeats: u32,
}

impl Handlers {
    pub(super) fn add(
        &mut self,
        world: &mut World,
        owner: ModId,
        id: i64,
        point: &str,
    ) -> Result<(), String> {
        let point = world.resource::<HookPoints>().named(point).map_err(|it| it.to_string())?;
        if self.added.values().filter(|(_, name)| *name == point.name).count() == MOST_ON_A_POINT {
            let name = point.name;
            return Err(format!(
                "a mod may have {MOST_ON_A_POINT} handlers on {name}. Is one added in every frame?"
            ));
        }
        let handler = point.hook(world, owner, move |world, call, arguments| {
            let mut original = Original { point, call, last_result: None };
            // A crossing that is under way still has a handler that was just removed.
            let has_it = |it: &RunningMod| it.handlers.borrow().added.contains_key(&id);
            if let Some(running) = working_mod(world, owner).filter(|it| has_it(it)) {
                match running.handle(world, id, &mut original, arguments) {
                    Ok(results) => return Ok(results),
                    Err(cause) => running.fail(world, point.name, cause),
                }
            }
            // The game goes on as if the handler were not there, so the original runs just once.
            original.last_result.map_or_else(|| (original.call)(world, arguments), Ok)
        });
        self.added.insert(id, (handler, point.name));
        Ok(())
    }

    pub(super) fn remove(&mut self, world: &mut World, id: i64) {
        self.added.remove(&id).into_iter().for_each(|(handler, _)| _ = world.unhook(handler));
    }

    pub(super) fn renew(&mut self) {
        self.repeats = 0;
    }
}

/// The original of the handler that is running.
pub(super) struct Original<'a> {
    pub(super) point: PointInfo,
    call: &'a mut dyn FnMut(&mut World, Values) -> Result<Values, HandlerError>,
    last_result: Option<Values>,
}

impl Original<'_> {
    pub(super) fn call(
        &mut self,
        caller: &RunningMod,
        world: &mut World,
        arguments: &[ApiValue],
    ) -> Reply {
        if self.last_result.is_some() {
            let repeats = &mut caller.handlers.borrow_mut().repeats;
            *repeats = repeats.saturating_add(1);
            if *repeats > MOST_REPEATS {
                return Err(format!(
                    "originals may be called again only {MOST_REPEATS} times in a frame"
                ));
            }
        }
        let arguments =
            caller.to_game(arguments).map_err(|it| format!("an argument of `orig` {it}"))?;
        let results = with_time_limit(false, || (self.call)(world, arguments));
        let results = *self.last_result.insert(results.map_err(|error| error.to_string())?);
        Ok(caller.to_mod(results).collect())
    }
}

impl RunningMod {
    fn handle(
        &self,
        world: &mut World,
        id: i64,
        original: &mut Original,
        arguments: Values,
    ) -> Result<Values, String> {
        let values =
            Vec::from_iter([ApiValue::Integer(id)].into_iter().chain(self.to_mod(arguments)));
        self.to_game(&self.run(world, Request::RunHandler, &values, Some(original))?)
    }

    fn to_mod(&self, values: Values) -> impl Iterator<Item = ApiValue> {
        values.into_iter().map_while(|value| match value {
            Value::Nil => None,
            Value::Bool(it) => Some(ApiValue::Bool(it)),
            Value::Number(it) => Some(ApiValue::Number(it)),
            Value::Unit(entity) => Some(self.api.unit_of(entity)),
        })
    }

    fn to_game(&self, given: &[ApiValue]) -> Result<Values, String> {
        let mut values = Values::default();
        for (value, given) in values.iter_mut().zip(given) {
            *value = match *given {
                ApiValue::Bool(it) => Value::Bool(it),
                ApiValue::Number(it) => Value::Number(it),
                ApiValue::Object(handle) => Value::Unit(self.api.entity_of(handle)?),
                _ => Value::Nil,
            };
        }
        Ok(values)
    }
}
