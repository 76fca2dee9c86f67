//! The API for a mod in another language.
//!
//! Each call goes to the very binding that Lua has, through a state that runs no Lua code. So the
//! checks, the messages and the effect on the game are the same in every language.

use std::ffi::c_int;
use std::rc::Rc;

use bevy_ecs::prelude::{Entity, World};
use framelab_sim::{FrameTime, ModId};
use glam::Vec2;

use crate::api::MODULES;
use crate::binding::{AnyUnit, Argument, Binding, Object, Returned, Tag, Vector};
use crate::script::Script;
use crate::vm::{self, Error, Stack, Value};
use crate::{Options, Source};

/// An argument or a result.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "they are named as the API's types are")]
pub enum ApiValue {
    Nil,
    Bool(bool),
    Integer(i64),
    Number(f64),
    Text(String),
    Vector(Vec2),
    /// The handle of a unit, a camera or an effect.
    Object(u64),
}

/// One mod's way into the API.
pub struct ForeignApi {
    script: Rc<Script>,
    /// In the order of [`signatures`](crate::signatures), each with the number of its results.
    functions: Vec<(&'static Binding, c_int)>,
}

impl ForeignApi {
    /// For the mod `owner`.
    pub fn new(world: &mut World, owner: ModId) -> Self {
        let name = world.resource::<framelab_sim::Ledger>().mod_name(owner).to_owned();
        let bindings = MODULES.iter().flat_map(|module| module.bindings);
        Self {
            script: Script::new(world, Source::blank(&name), Options::default()),
            functions: bindings.map(|it| (it, (it.results)().len() as c_int)).collect(),
        }
    }

    /// Calls the function at `index` of [`signatures`](crate::signatures). Gives its results, in which
    /// a list stands as its elements, and how many units it has looked at.
    pub fn call(
        &self,
        world: &mut World,
        index: usize,
        arguments: &[ApiValue],
    ) -> Result<(Vec<ApiValue>, u64), String> {
        let &(binding, results) = self.functions.get(index).ok_or("there is no such function")?;
        // The other language holds its vectors itself, and limits its own time.
        self.script.temporaries.borrow_mut().rewind(0);
        self.script.vm.renew();
        let values = vm::enter(&self.script, world, |stack| {
            (binding.push)(stack, false);
            arguments.iter().try_for_each(|value| value.push(stack))?;
            stack.call(arguments.len() as c_int, results)?;
            let mut values = Vec::new();
            (1..=results).try_for_each(|index| ApiValue::read(stack, index, &mut values))?;
            Ok(values)
        })?;
        Ok((values, self.script.bill.take_scanned()))
    }

    /// The unit that stands for `entity`.
    pub fn unit_of(&self, entity: Entity) -> ApiValue {
        let id = self.script.units.borrow_mut().id_of(entity);
        ApiValue::Object(Object { tag: Tag::Unit, id }.handle())
    }

    /// The entity that the unit with this handle stands for, even if it has just died.
    pub fn entity_of(&self, handle: u64) -> Result<Entity, String> {
        AnyUnit::with_id(&self.script, Object::from_handle(handle).id).known()
    }

    /// Prints each line that `text` completes, as `io.write` does.
    pub fn write(&self, text: &str) {
        self.script.write(text);
    }

    /// Draws what the mod has asked `Gui` and `Fx` for.
    pub fn draw(&self, world: &mut World) {
        self.script.canvas.borrow_mut().draw(world);
    }

    /// Ages the mod's effects, and renews its allowances for the next frame.
    pub fn end_frame(&self, world: &World) {
        self.script.finish_line();
        self.script.canvas.borrow_mut().end_frame(world.resource::<FrameTime>().dt());
        self.script.begin_frame(world);
    }
}

impl ApiValue {
    fn push(&self, stack: Stack) -> Result<(), Error> {
        match *self {
            Self::Nil => stack.push_nil(),
            Self::Bool(it) => stack.push_bool(it),
            Self::Integer(it) => stack.push_integer(it),
            Self::Number(it) => stack.push_number(it),
            Self::Text(ref it) => stack.push_text(it)?,
            Self::Vector(it) => _ = Vector::from(it).push(stack)?,
            Self::Object(handle) => stack.push_handle(handle),
        }
        Ok(())
    }

    fn read(stack: Stack, index: c_int, into: &mut Vec<Self>) -> Result<(), Error> {
        let value = match stack.get(index) {
            Value::Bool(it) => Self::Bool(it),
            Value::Number(it) => stack.integer_at(index).map_or(Self::Number(it), Self::Integer),
            Value::Text => Self::Text(stack.string_at(index).unwrap_or_default()),
            value @ Value::Handle(_) if Tag::Vector.id_in(value).is_some() => {
                Self::Vector(Vector::read(stack, index)?.0.truncate().as_vec2())
            }
            Value::Handle(handle) => Self::Object(handle),
            Value::Table => {
                for element in 1..=stack.length_of(index) {
                    stack.push_integer(element as i64);
                    stack.get_field(index);
                    Self::read(stack, -1, into)?;
                    stack.pop(1);
                }
                return Ok(());
            }
            _ => Self::Nil,
        };
        into.push(value);
        Ok(())
    }
}
