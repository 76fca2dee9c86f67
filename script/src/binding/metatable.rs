//! The one metatable that all objects share: a vector's operators, and every object's methods.

use std::ffi::c_int;

use glam::DVec3;

use super::{Argument, Object, RegistryKey, Returned, Tag, Vector, VectorBox};
use crate::vm::{Error, Stack, Value};

/// Gives the metatable to all light userdata, and registers it for boxed objects.
pub(super) fn install(stack: Stack) -> Result<(), Error> {
    /// Sets a metamethod, by its key, its name in error messages and a body that returns a [`Returned`].
    macro_rules! set {
        ($key:literal, $name:literal, $body:expr) => {
            stack.set_native($key, |it: Stack| {
                super::call(it, $name, "", || ($body as fn(Stack) -> _)(it))
            })?
        };
    }
    stack.push_handle(0);
    stack.push_table()?;
    set!("__add", "`+`", |it| Ok(Vector(operand(it, 1)? + operand(it, 2)?)));
    set!("__sub", "`-`", |it| Ok(Vector(operand(it, 1)? - operand(it, 2)?)));
    set!("__unm", "`-`", |it| Ok(Vector(-operand(it, 1)?)));
    set!("__mul", "`*`", |it| match it.get(1) {
        Value::Number(factor) => Ok(Vector(factor * operand(it, 2)?)),
        _ => Ok(Vector(operand(it, 1)? * scalar(it)?)),
    });
    set!("__div", "`/`", |it| Ok(Vector(operand(it, 1)? / scalar(it)?)));
    set!("__index", "`.`", member);
    set!("__newindex", "`=`", set_member);
    const NO_STRING: &str = "an object is not a string; pass it to tostring first";
    set!("__concat", "`..`", |_| Err::<(), _>(NO_STRING.into()));
    set!("__tostring", "tostring", to_string);
    // Lua calls this only for two full userdata. Two boxed vectors are unequal, like two light ones.
    set!("__eq", "`==`", |it| Ok(matches!(it.get(1), Value::Handle(_)) && it.get(1) == it.get(2)));
    stack.push_text("__metatable")?;
    stack.push_bool(false);
    stack.set_field(-3)?;
    stack.push_copy(-1);
    stack.register(RegistryKey::Metatable.key())?;
    stack.set_metatable(-2);
    stack.pop(1);
    Ok(())
}

#[inline(always)]
fn operand(stack: Stack, index: c_int) -> Result<DVec3, String> {
    let side = if index == 1 { "left" } else { "right" };
    Ok(Vector::read(stack, index).map_err(|cause| format!("its {side} side {cause}"))?.0)
}

fn scalar(stack: Stack) -> Result<f64, String> {
    f64::read(stack, 2).map_err(|cause| format!("its right side {cause}"))
}

fn axis(stack: Stack) -> Option<usize> {
    let &[letter @ b'x'..=b'z'] = stack.text(2)? else { return None };
    Some(usize::from(letter - b'x'))
}

/// A vector's element, or else a function of the object's module.
enum Member {
    Element(f64),
    /// It is on top of the stack.
    Method,
}

fn member(stack: Stack) -> Result<Member, Error> {
    let tag = Object::in_value(stack.get(1)).ok_or("that is not an object")?.tag;
    if let Some(axis) = axis(stack).filter(|_| tag == Tag::Vector) {
        let vector = Vector::read(stack, 1).map_err(|cause| format!("this {cause}"))?;
        return Ok(Member::Element(vector.0[axis]));
    }
    stack.push_registered(tag.methods());
    stack.push_copy(2);
    stack.get_field(-2);
    if stack.get(-1) != Value::Nil {
        return Ok(Member::Method);
    }
    let object = stack.get(1).describe();
    Err(Error::Message(match stack.string_at(2) {
        Some(name) => format!("{object} has no `{name}`"),
        None => format!("{object} is not a table"),
    }))
}

impl Returned for Member {
    fn push(self, stack: Stack) -> Result<c_int, Error> {
        if let Self::Element(element) = self {
            stack.push_number(element);
        }
        Ok(1)
    }
}

fn set_member(stack: Stack) -> Result<(), Error> {
    let element = Tag::Vector.id_in(stack.get(1)).zip(axis(stack));
    let (id, axis) =
        element.ok_or("an object has no fields to set, except a vector's x, y and z")?;
    let mut vector = operand(stack, 1)?;
    vector[axis] = f64::read(stack, 3).map_err(|cause| format!("an element {cause}"))?;
    if let Value::Boxed(..) = stack.get(1) {
        stack.set_payload(1, vector.into());
    } else if let Some(temporary) = stack.script.temporaries.borrow_mut().get_mut(id) {
        *temporary = vector;
    }
    Ok(())
}

fn to_string(stack: Stack) -> Result<String, Error> {
    let object = Object::in_value(stack.get(1)).ok_or("that is not an object")?;
    let vector = match object.tag {
        Tag::Vector => Some(operand(stack, 1)?),
        _ => VectorBox::read(stack, 1).ok().map(|it| it.0),
    };
    Ok(match vector {
        Some(DVec3 { x, y, z }) => format!("{}({x}, {y}, {z})", object.tag.name()),
        None => object.to_string(),
    })
}
