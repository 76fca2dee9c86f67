//! Objects: handles tagged with their type.

use std::ffi::c_int;

use glam::DVec3;

use super::values::expected;
use super::{Argument, MAX_TEMPORARIES, RegistryKey, Returned, Typed};
use crate::Bindings;
use crate::vm::{Error, Stack, Value};

const ID_BITS: u32 = 60;
pub(super) const ID_MASK: u64 = (1 << ID_BITS) - 1;
const STALE: &str =
    "is a stale vector, from an earlier frame or from before a rewind; keep one in a Vector3Box";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tag {
    Vector,
    VectorBox,
    Unit,
    Camera,
    Effect,
    Hook,
}

impl Tag {
    const ALL: [Self; 6] =
        [Self::Vector, Self::VectorBox, Self::Unit, Self::Camera, Self::Effect, Self::Hook];

    pub(crate) fn name(self) -> &'static str {
        ["Vector3", "Vector3Box", "Unit", "Camera", "Effect", "HookId"][self as usize]
    }

    pub(super) fn methods(self) -> i64 {
        RegistryKey::Methods.key() + self as i64
    }

    /// The id of `value`, if it is an object of this type.
    #[inline]
    pub(crate) fn id_in(self, value: Value) -> Option<u64> {
        let (Value::Handle(handle) | Value::Boxed(handle, _)) = value else { return None };
        (handle >> ID_BITS == self as u64).then_some(handle & ID_MASK)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Object {
    pub(crate) tag: Tag,
    pub(crate) id: u64,
}

impl Object {
    #[inline]
    pub(crate) fn from_handle(handle: u64) -> Self {
        Self { tag: Tag::ALL[(handle >> ID_BITS) as usize % Tag::ALL.len()], id: handle & ID_MASK }
    }

    #[inline]
    pub(crate) fn in_value(value: Value) -> Option<Self> {
        let (Value::Handle(handle) | Value::Boxed(handle, _)) = value else { return None };
        Some(Self::from_handle(handle))
    }

    #[inline]
    pub(crate) fn handle(self) -> u64 {
        (self.tag as u64) << ID_BITS | self.id & ID_MASK
    }

    /// The id of the argument at `index`, which must have `tag`.
    pub(crate) fn read<T: Typed>(stack: Stack, index: c_int, tag: Tag) -> Result<u64, String> {
        tag.id_in(stack.get(index)).ok_or_else(|| expected::<T>(stack.get(index)))
    }

    #[inline]
    pub(crate) fn push(self, stack: Stack) -> Result<c_int, Error> {
        match stack.script.options.bindings {
            Bindings::Light => stack.push_handle(self.handle()),
            Bindings::Boxed => {
                stack.push_boxed(self.handle(), None, RegistryKey::Metatable.key())?
            }
        }
        Ok(1)
    }
}

impl std::fmt::Display for Object {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} {}.{}", self.tag.name(), self.id as u32, self.id >> 32)
    }
}

/// Declares an object that is only its id.
macro_rules! plain_object {
    ($type:ident($id:ty): $tag:expr, $from:expr, $into:expr) => {
        #[derive(Clone, Copy)]
        pub(crate) struct $type(pub(crate) $id);

        $crate::binding::typed! { $type => $tag.name(); }

        impl<'a> $crate::binding::Argument<'a> for $type {
            fn read(stack: $crate::vm::Stack<'a>, index: std::ffi::c_int) -> Result<Self, String> {
                $crate::binding::Object::read::<Self>(stack, index, $tag).map($from).map(Self)
            }
        }

        impl $crate::binding::Returned for $type {
            fn push(self, stack: $crate::vm::Stack) -> Result<std::ffi::c_int, $crate::vm::Error> {
                $crate::binding::Object { tag: $tag, id: $into(self.0) }.push(stack)
            }
        }
    };
}
pub(crate) use plain_object;

plain_object!(TheCamera(()): Tag::Camera, drop, |()| 0);

/// A temporary vector, which lasts until the frame ends.
#[derive(Clone, Copy)]
pub(crate) struct Vector(pub(crate) DVec3);

/// A vector that lasts from frame to frame.
#[derive(Clone, Copy)]
pub(crate) struct VectorBox(pub(crate) DVec3);

fn push_boxed_vector(stack: Stack, tag: Tag, vector: DVec3) -> Result<c_int, Error> {
    let handle = Object { tag, id: 0 }.handle();
    stack.push_boxed(handle, Some(vector.into()), RegistryKey::Metatable.key()).map(|()| 1)
}

impl<'a> Argument<'a> for Vector {
    #[inline(always)]
    fn read(stack: Stack<'a>, index: c_int) -> Result<Self, String> {
        let value = stack.get(index);
        match (value, Tag::Vector.id_in(value)) {
            (Value::Boxed(_, payload), Some(_)) => Ok(Self(payload.into())),
            (_, Some(id)) => {
                let vector = stack.script.temporaries.borrow_mut().get_mut(id).copied();
                vector.map(Self).ok_or_else(|| STALE.to_owned())
            }
            (_, None) => Err(expected::<Self>(value)),
        }
    }
}

impl Returned for Vector {
    #[inline(always)]
    fn push(self, stack: Stack) -> Result<c_int, Error> {
        if stack.script.options.bindings == Bindings::Boxed {
            return push_boxed_vector(stack, Tag::Vector, self.0);
        }
        let id =
            stack.script.temporaries.borrow_mut().add(self.0).ok_or_else(out_of_temporaries)?;
        stack.push_handle(Object { tag: Tag::Vector, id }.handle());
        Ok(1)
    }
}

#[cold]
fn out_of_temporaries() -> String {
    format!(
        "this frame has used all {MAX_TEMPORARIES} temporary vectors. In a long loop, note \
         Script.temp_count() before it, and pass that to Script.set_temp_count in each iteration"
    )
}

impl<'a> Argument<'a> for VectorBox {
    fn read(stack: Stack<'a>, index: c_int) -> Result<Self, String> {
        match stack.get(index) {
            value @ Value::Boxed(_, payload) if Tag::VectorBox.id_in(value).is_some() => {
                Ok(Self(payload.into()))
            }
            other => Err(expected::<Self>(other)),
        }
    }
}

impl Returned for VectorBox {
    fn push(self, stack: Stack) -> Result<c_int, Error> {
        push_boxed_vector(stack, Tag::VectorBox, self.0)
    }
}
