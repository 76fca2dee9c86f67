//! A copy of a Lua value, which can pass from one state to another.

use std::ffi::c_int;

use glam::DVec3;

use crate::binding::{Argument, Object, Returned, Tag, Vector, VectorBox, typed};
use crate::vm::{Error, Stack, Value};

const MAX_DEPTH: u32 = 16;
/// A copy's weight is its number of values, with each 32 bytes of text counted as one more.
const MAX_WEIGHT: usize = 10_000;

#[derive(Clone, Debug)]
pub(crate) enum OwnedValue {
    Nil,
    Bool(bool),
    Integer(i64),
    Number(f64),
    Text(Box<[u8]>),
    Vector(DVec3),
    VectorBox(DVec3),
    /// With the id that it has in the mod's main state.
    Object(Object),
    Table(Vec<[OwnedValue; 2]>),
}

/// Copies of all the arguments from some index on, and their weight.
#[derive(Default)]
pub(crate) struct OwnedValues(pub(crate) Vec<OwnedValue>, pub(crate) usize);

typed! { OwnedValues => "any..."; }

impl<'a> Argument<'a> for OwnedValues {
    fn read(stack: Stack<'a>, first: c_int) -> Result<Self, String> {
        let mut weight = 0;
        let values =
            (first..=stack.height()).map(|index| OwnedValue::read(stack, index, 0, &mut weight));
        Ok(Self(values.collect::<Result<_, _>>()?, weight))
    }
}

impl OwnedValue {
    pub(crate) fn text(text: &str) -> Self {
        Self::Text(text.as_bytes().into())
    }

    pub(super) fn unit(id: u64) -> Self {
        Self::Object(Object { tag: Tag::Unit, id })
    }

    pub(super) fn as_text(&self) -> String {
        let Self::Text(text) = self else { return String::new() };
        String::from_utf8_lossy(text).into_owned()
    }

    fn read(stack: Stack, index: c_int, depth: u32, weight: &mut usize) -> Result<Self, String> {
        let value = stack.get(index);
        *weight += 1 + if value == Value::Text { stack.length_of(index) / 32 } else { 0 };
        if *weight > MAX_WEIGHT || depth > MAX_DEPTH || !stack.make_room(3) {
            return Err(format!(
                "is too large to pass to another state, or holds itself: the limits are {MAX_WEIGHT} values, {MAX_DEPTH} deep"
            ));
        }
        Ok(match (value, Object::in_value(value)) {
            (_, Some(Object { tag: Tag::Vector, .. })) => {
                Self::Vector(Vector::read(stack, index)?.0)
            }
            (_, Some(Object { tag: Tag::VectorBox, .. })) => {
                Self::VectorBox(VectorBox::read(stack, index)?.0)
            }
            (_, Some(object)) => Self::Object(object),
            (Value::Nil, _) => Self::Nil,
            (Value::Bool(it), _) => Self::Bool(it),
            (Value::Number(it), _) => {
                stack.integer_at(index).map_or(Self::Number(it), Self::Integer)
            }
            (Value::Text, _) => Self::Text(stack.copy_text(index).unwrap_or_default().into()),
            (Value::Table, _) => {
                let (mut entries, key) = (Vec::new(), stack.height() + 1);
                stack.push_nil();
                while stack.next_entry(index).map_err(|_| "changed while it was being copied")? {
                    let mut read = |index| Self::read(stack, index, depth + 1, weight);
                    entries.push([read(key)?, read(key + 1)?]);
                    stack.pop(1);
                }
                Self::Table(entries)
            }
            (other, _) => {
                let value = other.describe();
                return Err(format!("holds {value}, which cannot pass to another state"));
            }
        })
    }

    /// Pushes each of `values`, and returns their count.
    pub(crate) fn push_all(stack: Stack, values: &[Self]) -> Result<c_int, Error> {
        values.iter().try_for_each(|value| value.push(stack))?;
        Ok(values.len() as c_int)
    }

    fn push(&self, stack: Stack) -> Result<(), Error> {
        if !stack.make_room(8) {
            return Err("too many values".into());
        }
        match *self {
            Self::Nil => stack.push_nil(),
            Self::Bool(it) => stack.push_bool(it),
            Self::Integer(it) => stack.push_integer(it),
            Self::Number(it) => stack.push_number(it),
            Self::Text(ref text) => stack.push_text(text)?,
            Self::Vector(it) => _ = Vector(it).push(stack)?,
            Self::VectorBox(it) => _ = VectorBox(it).push(stack)?,
            Self::Object(it) => _ = it.push(stack)?,
            Self::Table(ref entries) => {
                stack.push_table()?;
                for entry in entries {
                    Self::push_all(stack, entry)?;
                    stack.set_field(-3)?;
                }
            }
        }
        Ok(())
    }
}
