//! A hooked call through a Lua handler, and from there to the original.

use std::ffi::c_int;

use bevy_ecs::prelude::World;
use framelab_sim::{
    ENDLESS_RECURSION, HandlerError, HandlerId, ModId, PointInfo, Value as HookValue, Values,
    recursing_mod,
};
use slotmap::KeyData;

use super::{HookKey, Part};
use crate::binding::{AnyUnit, Argument, Returned, Unit};
use crate::mods::script_of;
use crate::script::Script;
use crate::vm::{Error, NESTS_TOO_DEEP, Stack};

/// How often a mod may repeat a call of `orig` in one frame. The original's time does not count
/// towards the mod's limit, so nothing else would end such a loop.
const MAX_REPEATS: u32 = 1_000;

type CallOriginal<'a> = &'a mut dyn FnMut(&mut World, Values) -> Result<Values, HandlerError>;

/// The original of the handler that is running.
pub(crate) struct Original<'a> {
    key: HookKey,
    point: PointInfo,
    call: CallOriginal<'a>,
    last_result: Option<Values>,
}

pub(super) fn attach(world: &mut World, owner: ModId, point: PointInfo, key: HookKey) -> HandlerId {
    point.hook(world, owner, move |world, call, arguments| {
        let mut original = Original { key, point, call, last_result: None };
        // A crossing that is under way still has a handler that was just removed.
        let is_there =
            |script: &Script| script.is_on.get() && script.hooks.borrow().all.contains_key(key);
        if let Some(script) = script_of(world, owner).filter(|script| is_there(script)) {
            match handle(&script, world, &mut original, arguments) {
                Ok(results) => return Ok(results),
                Err(cause) => fail(&script, world, point.name, cause),
            }
        }
        // The game goes on as if the handler were not there, so the original runs just once.
        original.last_result.map_or_else(|| (original.call)(world, arguments), Ok)
    })
}

/// One mod's recursion may use up the stack of another, which only passes the calls on.
fn fail(script: &Script, world: &mut World, point: &str, cause: String) {
    let is_overflow = cause.contains("C stack overflow") || cause.contains(NESTS_TOO_DEEP);
    match recursing_mod(world).filter(|_| is_overflow).and_then(|it| script_of(world, it)) {
        Some(culprit) if culprit.owner != script.owner => {
            culprit.fail(world, point, format!("{NESTS_TOO_DEEP}. {ENDLESS_RECURSION}"));
        }
        Some(_) => script.fail(world, point, format!("{cause}\n{ENDLESS_RECURSION}")),
        None => script.fail(world, point, cause),
    }
}

fn handle(
    script: &Script,
    world: &mut World,
    original: &mut Original,
    arguments: Values,
) -> Result<Values, String> {
    let Original { key, point, .. } = *original;
    script.vm.with_original(original, || {
        script.run(world, |stack| {
            stack.push_registered(key.registry_key(Part::Handler));
            stack.push_registered(key.registry_key(Part::Original));
            let count = push(stack, point.arguments, arguments)?;
            stack.call(1 + count, point.results.len() as c_int)?;
            read(stack, point.results).map_err(|cause| wrong_result(script, key, cause).into())
        })
    })
}

fn wrong_result(script: &Script, key: HookKey, (number, cause): (c_int, String)) -> String {
    let place = script.hooks.borrow().all.get(key).and_then(|hook| hook.place.clone());
    let place = place.map(|place| format!("{place}: ")).unwrap_or_default();
    format!(
        "{place}this handler's result {number} {cause}. To pass the call on, `return orig(...)`"
    )
}

/// Returns how many values it pushed.
fn push(stack: Stack, types: &[&str], values: Values) -> Result<c_int, Error> {
    for (&kind, value) in types.iter().zip(values) {
        match value {
            HookValue::Nil => stack.push_nil(),
            HookValue::Bool(value) => stack.push_bool(value),
            HookValue::Number(value) if kind == "integer" => stack.push_integer(value as i64),
            HookValue::Number(value) => stack.push_number(value),
            HookValue::Unit(entity) => _ = Unit(entity).push(stack)?,
        }
    }
    Ok(types.len() as c_int)
}

/// The values from the bottom of the stack, or the number of the first that is wrong, and why.
fn read(stack: Stack, types: &[&str]) -> Result<Values, (c_int, String)> {
    let mut values = Values::default();
    for ((index, &kind), value) in (1..).zip(types).zip(&mut values) {
        let read = match kind {
            "boolean" => bool::read(stack, index).map(HookValue::Bool),
            "integer" => u32::read(stack, index).map(|it| HookValue::Number(it.into())),
            "number" => f32::read(stack, index).map(|it| HookValue::Number(it.into())),
            // The host's functions take a unit that has just died, and so must their originals.
            _ => AnyUnit::read(stack, index).and_then(AnyUnit::known).map(HookValue::Unit),
        };
        *value = read.map_err(|cause| (index, cause))?;
    }
    Ok(values)
}

/// A handler's `orig`. Its closure holds the hook's key.
pub(super) fn call_original(stack: Stack) -> Result<c_int, Error> {
    let key = KeyData::from_ffi(stack.own_handle()).into();
    let called = stack.script.vm.use_original(|original| {
        let original = original
            .filter(|original| original.key == key)
            .ok_or("it can be called only by its own handler, while that runs")?;
        original.call_with(stack).map(|results| (original.point.results, results))
    });
    let (types, results) = called.map_err(|cause| format!("orig: {cause}"))?;
    push(stack, types, results)
}

impl Original<'_> {
    fn call_with(&mut self, stack: Stack) -> Result<Values, String> {
        let (script, PointInfo { name, arguments: types, .. }) = (stack.script, self.point);
        let arguments = read(stack, types).map_err(|(number, cause)| {
            format!("{name} takes ({}), and argument {number} {cause}", types.join(", "))
        })?;
        if self.last_result.is_some() {
            let repeats = &mut script.hooks.borrow_mut().repeats;
            *repeats = repeats.saturating_add(1);
            if *repeats > MAX_REPEATS {
                return Err(format!(
                    "originals may be called again only {MAX_REPEATS} times in a frame"
                ));
            }
        }
        let results = stack.with_host(|world| {
            script.bill.settle(&script.vm, &mut world.resource_mut());
            stack.beside_handler(|| (self.call)(world, arguments))
        })?;
        Ok(*self.last_result.insert(results.map_err(|error| error.to_string())?))
    }
}
