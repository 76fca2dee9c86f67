//! Plain values, between Lua and Rust.

use std::ffi::c_int;

use crate::vm::{Error, Frame, Stack, Value};

/// What a binding can take.
pub(crate) trait Argument<'a>: Sized {
    /// The type's name, as LuaLS writes it.
    fn type_name() -> String;

    /// An error is the end of a sentence, such as "must be a number, not nil".
    fn read(stack: Stack<'a>, index: c_int) -> Result<Self, String>;
}

/// What a binding can return.
pub(crate) trait Returned {
    fn type_names() -> Vec<String>;

    /// Returns how many values it pushed.
    fn push(self, stack: Stack) -> Result<c_int, Error>;
}

pub(super) fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['E', 'i']) { "an" } else { "a" })
}

#[cold]
pub(super) fn expected<'a, T: Argument<'a>>(found: Value) -> String {
    format!("must be {}, not {}", with_article(&T::type_name()), found.describe())
}

/// Implements [`Argument`] by one pattern on the [`Value`].
macro_rules! arguments {
    ($($type:ty, $name:literal, $place:pat, $pattern:pat => $read:expr;)+) => {$(
        impl<'a> Argument<'a> for $type {
            fn type_name() -> String {
                $name.to_owned()
            }

            #[inline(always)]
            fn read(stack: Stack<'a>, index: c_int) -> Result<Self, String> {
                let $place = (stack, index);
                match stack.get(index) {
                    $pattern => $read,
                    other => Err(expected::<Self>(other)),
                }
            }
        }
    )+};
}

/// A function or a table, by its index on the stack.
#[derive(Clone, Copy)]
pub(crate) struct Function(pub(crate) c_int);
#[derive(Clone, Copy)]
pub(crate) struct Table(pub(crate) c_int);

/// `0xRRGGBB`.
#[derive(Clone, Copy)]
pub(crate) struct Colour(pub(crate) [u8; 3]);

arguments! {
    bool, "boolean", _, Value::Bool(it) => Ok(it);
    f64, "number", _, Value::Number(it) => Ok(it);
    f32, "number", _, Value::Number(it) => Some(it as f32)
        .filter(|it| it.is_finite())
        .ok_or_else(|| format!("must be a finite number that fits a 32-bit float, not {it:e}"));
    u32, "integer", _, Value::Number(it) => Some(it as u32)
        .filter(|&whole| f64::from(whole) == it)
        .ok_or_else(|| format!("must be a whole number from 0 to {}, not {it}", u32::MAX));
    Colour, "integer", _, Value::Number(it) => match (it as u32).to_be_bytes() {
        [0, red, green, blue] if f64::from(it as u32) == it => Ok(Self([red, green, blue])),
        _ => Err(format!("must be a colour as 0xRRGGBB, not {it}")),
    };
    &'a str, "string", (stack, index), Value::Text =>
        str::from_utf8(stack.text(index).unwrap_or_default()).map_err(|_| "must be UTF-8 text".to_owned());
    Function, "function", (_, index), Value::Function => Ok(Self(index));
    Table, "Unit[]", (_, index), Value::Table => Ok(Self(index));
}

/// A string, or a number, which spares the script from allocating a string.
#[derive(Clone, Copy)]
pub(crate) enum Text<'a> {
    Bytes(&'a [u8]),
    Number(f64),
}

impl<'a> Argument<'a> for Text<'a> {
    fn type_name() -> String {
        "string|number".to_owned()
    }

    fn read(stack: Stack<'a>, index: c_int) -> Result<Self, String> {
        match stack.get(index) {
            Value::Text => Ok(Self::Bytes(stack.text(index).unwrap_or_default())),
            Value::Number(number) => Ok(Self::Number(number)),
            other => Err(expected::<&str>(other)),
        }
    }
}

impl std::fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        /// In bytes. That is wider than the screen.
        const MAX_LENGTH: usize = 200;
        match *self {
            Self::Bytes(bytes) => {
                String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_LENGTH)]).fmt(f)
            }
            Self::Number(number) if number.abs() >= 1e15 => write!(f, "{number:.2e}"),
            Self::Number(number) => ((number * 100.0).round() / 100.0).fmt(f),
        }
    }
}

/// An argument, with its index on the stack.
pub(crate) struct At<T>(pub(crate) T, pub(crate) c_int);

impl<'a, T: Argument<'a>> Argument<'a> for At<T> {
    fn type_name() -> String {
        T::type_name()
    }

    fn read(stack: Stack<'a>, index: c_int) -> Result<Self, String> {
        Ok(Self(T::read(stack, index)?, index))
    }
}

impl<'a, T: Argument<'a>> Argument<'a> for Option<T> {
    fn type_name() -> String {
        T::type_name() + "?"
    }

    #[inline(always)]
    fn read(stack: Stack<'a>, index: c_int) -> Result<Self, String> {
        if matches!(stack.get(index), Value::Nil) {
            Ok(None)
        } else {
            T::read(stack, index).map(Some)
        }
    }
}

macro_rules! returned {
    ($($type:ty, $name:literal, $push:expr;)+) => {$(
        impl Returned for $type {
            fn type_names() -> Vec<String> {
                vec![$name.to_owned()]
            }

            #[inline]
            fn push(self, stack: Stack) -> Result<c_int, Error> {
                $push(stack, self);
                Ok(1)
            }
        }
    )+};
}

returned! {
    bool, "boolean", Frame::push_bool;
    f64, "number", Frame::push_number;
    i64, "integer", Frame::push_integer;
}

impl Returned for &str {
    fn type_names() -> Vec<String> {
        vec!["string".to_owned()]
    }

    fn push(self, stack: Stack) -> Result<c_int, Error> {
        stack.push_text(self).map(|()| 1)
    }
}

impl Returned for String {
    fn type_names() -> Vec<String> {
        <&str>::type_names()
    }

    fn push(self, stack: Stack) -> Result<c_int, Error> {
        Returned::push(self.as_str(), stack)
    }
}

impl Returned for () {
    fn type_names() -> Vec<String> {
        Vec::new()
    }

    fn push(self, _: Stack) -> Result<c_int, Error> {
        Ok(0)
    }
}

impl<T: Returned> Returned for Option<T> {
    fn type_names() -> Vec<String> {
        T::type_names().into_iter().map(|name| name + "?").collect()
    }

    fn push(self, stack: Stack) -> Result<c_int, Error> {
        let Some(value) = self else {
            stack.push_nil();
            return Ok(1);
        };
        value.push(stack)
    }
}

impl<T: Returned, const N: usize> Returned for [T; N] {
    fn type_names() -> Vec<String> {
        vec![T::type_names(); N].concat()
    }

    fn push(self, stack: Stack) -> Result<c_int, Error> {
        self.into_iter().map(|value| value.push(stack)).sum()
    }
}
