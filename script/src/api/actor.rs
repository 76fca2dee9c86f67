use std::ffi::c_int;

use super::world::fill_list;
use crate::actors::{self, Data, Datum, Kind, Troupe};
use crate::binding::{AnyUnit, At, Kept, Object, Returned, Table, Tag, Unit, bindings};
use crate::vm::{Error, Stack, Value};

bindings! {
    /// Creatures with scripted minds, which [run on several threads](actors.md).
    mod Actor;

    /// Gives an enemy the mind in the module `mind`, in place of its own, from the next fixed step.
    /// It starts with a copy of the table `fields`, if one is given, and is awake wherever it is.
    fn add(stack, enemy: At<Unit>, mind: &str, fields: Data) {
        let id = Tag::Unit.id_in(stack.get(enemy.1)).unwrap_or_default();
        if !matches!(stack.get(3), Value::Nil | Value::Table) {
            return Err("its fields must be in a table".into());
        }
        Troupe::add(stack, (id, enemy.0.0), mind, fields.0)?
    }

    /// Gives it its own mind back, and says whether it was an actor.
    fn remove(stack, unit: AnyUnit) -> bool {
        stack.with_world(|world| stack.script.troupe.borrow_mut().remove(world, unit.id))?
    }

    /// Whether it is alive, and has a mind from this mod.
    fn is_actor(stack, unit: AnyUnit) -> bool {
        let in_mind = stack.script.turn.borrow().as_ref().map(|turn| turn.is_actor(unit.id));
        let in_main = || stack.with_world(|world| stack.script.troupe.borrow().has(world, unit.id));
        in_mind.map_or_else(in_main, Ok)?
    }

    /// Has its `method` called with copies of the other arguments, as the next step begins. The
    /// sender does not wait, and a message for one that has died by then is dropped.
    fn send(stack, actor: AnyUnit, method: &str, arguments: Data) {
        let values = [Datum::text(method)].into_iter().chain(arguments.0);
        let data = Data(values.collect(), arguments.1);
        match &mut *stack.script.turn.borrow_mut() {
            Some(turn) => turn.post(Kind::Send, actor.id, 0, data)?,
            None => stack.script.troupe.borrow_mut().send(actor.id, data)?,
        }
    }

    /// Only in a mind: the other actors within `radius` as this step began, nearest first, and
    /// at most `most` of them. It fills `into` if it is given, and suspends nobody.
    fn near(stack, radius: f32, most: Option<u32>, into: Option<Table>) -> Near {
        let mut turn = stack.script.turn.borrow_mut();
        let turn = turn.as_mut().ok_or("only a mind can ask; use World.units_near here")?;
        stack.script.bill.count_scanned(turn.look_around(radius, most.unwrap_or(u32::MAX) as usize));
        Near(into)
    }

    /// Only outside a mind, and any hook that one sets off: a copy of one of its fields. A mind writes `other.field`.
    fn get(stack, actor: AnyUnit, field: &str) -> Answer {
        let script = stack.script;
        stack.with_host(|world| {
            let mut value = actors::read_field(script, world, actor.id, field)?;
            value.resize(1, Datum::Nil);
            // The copy is billed as one more call into Lua.
            script.run(world, |stack| {
                Datum::push_all(stack, &value)?;
                stack.register(Kept::Answer.key())
            })
        })??;
        Answer
    }
}

#[derive(Clone, Copy)]
struct Near(Option<Table>);

impl Returned for Near {
    fn type_names() -> Vec<String> {
        vec!["Unit[]".to_owned()]
    }

    fn push(self, stack: Stack) -> Result<c_int, Error> {
        let id = |index| stack.script.turn.borrow().as_ref()?.found(index);
        fill_list(stack, self.0, |index| id(index).map(|id| Object { tag: Tag::Unit, id }))
    }
}

/// The value that is kept as [`Kept::Answer`].
#[derive(Clone, Copy)]
struct Answer;

impl Returned for Answer {
    fn type_names() -> Vec<String> {
        vec!["any".to_owned()]
    }

    fn push(self, stack: Stack) -> Result<c_int, Error> {
        stack.push_registered(Kept::Answer.key());
        Ok(1)
    }
}
