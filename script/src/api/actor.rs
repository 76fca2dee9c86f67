use std::ffi::c_int;

use super::world::fill_list;
use crate::actors::{self, Actors, Kind, OwnedValue, OwnedValues};
use crate::binding::{AnyUnit, Object, RegistryKey, Returned, Table, Tag, Unit, bindings, typed};
use crate::vm::{Error, Stack, Value};

bindings! {
    /// Creatures with scripted minds, which [run on several threads](actors.md).
    mod Actor;

    /// Gives an enemy the mind in the module `mind`, in place of its built-in one, from the next fixed step.
    /// The actor starts with a copy of the table `fields`, if one is given, and stays awake even far from the screen.
    fn add(stack, enemy: Unit, mind: &str, fields: OwnedValues) {
        let id = Tag::Unit.id_in(stack.get(1)).unwrap_or_default();
        if !matches!(stack.get(3), Value::Nil | Value::Table) {
            return Err("its fields must be in a table".into());
        }
        Actors::add(stack, (id, enemy.0), mind, fields.0)?
    }

    /// Gives the unit its built-in mind back, and says whether it was an actor.
    fn remove(stack, unit: AnyUnit) -> bool {
        stack.with_world(|world| stack.script.actors.borrow_mut().remove(world, unit.id))?
    }

    /// Whether the unit is alive, and has a mind from this mod.
    fn is_actor(stack, unit: AnyUnit) -> bool {
        let in_mind = stack.script.context.borrow().as_ref().map(|context| context.is_actor(unit.id));
        let in_main = || stack.with_world(|world| stack.script.actors.borrow().has(world, unit.id));
        in_mind.map_or_else(in_main, Ok)?
    }

    /// Calls the actor's `method` with copies of the other arguments, as the next step begins. The
    /// sender does not wait, and a message for an actor that has died by then is dropped.
    fn send(stack, actor: AnyUnit, method: &str, arguments: OwnedValues) {
        let values = [OwnedValue::text(method)].into_iter().chain(arguments.0);
        let data = OwnedValues(values.collect(), arguments.1);
        match &mut *stack.script.context.borrow_mut() {
            Some(context) => context.post(Kind::Send, actor.id, 0, data)?,
            None => stack.script.actors.borrow_mut().send(actor.id, data)?,
        }
    }

    /// Only in a mind: the other actors within `radius` as this step began, nearest first, and
    /// at most `most` of them. It fills the table `into` if one is given, and does not suspend the mind.
    fn near(stack, radius: f32, most: Option<u32>, into: Option<Table>) -> Near {
        let mut context = stack.script.context.borrow_mut();
        let context = context.as_mut().ok_or("only a mind can call this; use World.units_near here")?;
        stack.script.bill.count_scanned(context.find_nearby(radius, most.unwrap_or(u32::MAX) as usize));
        Near(into)
    }

    /// A copy of one of the actor's fields. Not for use in a mind, which reads `other.field`, nor in a hook that a mind triggers.
    fn get(stack, actor: AnyUnit, field: &str) -> Answer {
        let script = stack.script;
        stack.with_host(|world| {
            let mut value = actors::read_field(script, world, actor.id, field)?;
            value.resize(1, OwnedValue::Nil);
            // The copy is billed as one more call into Lua.
            script.run(world, |stack| {
                OwnedValue::push_all(stack, &value)?;
                stack.register(RegistryKey::Answer.key())
            })
        })??;
        Answer
    }
}

typed! {
    Near => "Unit[]";
    Answer => "any";
}

struct Near(Option<Table>);

impl Returned for Near {
    fn push(self, stack: Stack) -> Result<c_int, Error> {
        let id = |index| stack.script.context.borrow().as_ref()?.found(index);
        fill_list(stack, self.0, |index| id(index).map(|id| Object { tag: Tag::Unit, id }))
    }
}

/// The value that the registry has under [`RegistryKey::Answer`].
struct Answer;

impl Returned for Answer {
    fn push(self, stack: Stack) -> Result<c_int, Error> {
        stack.push_registered(RegistryKey::Answer.key());
        Ok(1)
    }
}
