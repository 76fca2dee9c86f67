//! Plain values, between Lua and Rust.

use std::ffi::c_int;

use super::Typed;
use crate::vm::{Error, Stack, Value};

/// What a binding can take.
pub(crate) trait Argument<'a>: Sized {
    /// An error is the end of a sentence, such as "must be a number, not nil".
    fn read(stack: Stack<'a>, index: c_int) -> Result<Self, String>;
}

/// What a binding can return.
pub(crate) trait Returned {
    /// Returns how many values it pushed.
    fn push(self, stack: Stack) -> Result<c_int, Error>;
}

pub(super) fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['E', 'i']) { "an" } else { "a" })
}

#[cold]
pub(super) fn expected<T: Typed>(found: Value) -> String {
    format!("must be {}, not {}", with_article(&T::type_name()), found.describe())
}

/// Implements [`Argument`] by one pattern on the [`Value`].
macro_rules! arguments {
    ($($type:ty, $place:pat, $pattern:pat => $read:expr;)+) => {$(
        impl<'a> Argument<'a> for $type {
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
    bool, _, Value::Bool(it) => Ok(it);
    f64, _, Value::Number(it) => Ok(it);
    f32, _, Value::Number(it) => Some(it as f32)
        .filter(|it| it.is_finite())
        .ok_or_else(|| format!("must be a finite number that fits a 32-bit float, not {it:e}"));
    u32, _, Value::Number(it) => Some(it as u32)
        .filter(|&whole| f64::from(whole) == it)
        .ok_or_else(|| format!("must be a whole number from 0 to {}, not {it}", u32::MAX));
    Colour, _, Value::Number(it) => match (it as u32).to_be_bytes() {
        [0, red, green, blue] if f64::from(it as u32) == it => Ok(Self([red, green, blue])),
        _ => Err(format!("must be a colour as 0xRRGGBB, not {it}")),
    };
    &'a str, (stack, index), Value::Text =>
        str::from_utf8(stack.text(index).unwrap_or_default()).map_err(|_| "must be UTF-8 text".to_owned());
    Function, (_, index), Value::Function => Ok(Self(index));
    Table, (_, index), Value::Table => Ok(Self(index));
}

/// A string for a function that once took no argument. Anything else is ignored, as it was then, so
/// that a call with a colon still works.
#[derive(Clone, Copy)]
pub(crate) struct AddedText<'a>(pub(crate) Option<&'a str>);

impl<'a> Argument<'a> for AddedText<'a> {
    fn read(stack: Stack<'a>, index: c_int) -> Result<Self, String> {
        Ok(Self(<&str>::read(stack, index).ok()))
    }
}

/// A string, or a number, which spares the script from allocating a string.
#[derive(Clone, Copy)]
pub(crate) enum Text<'a> {
    Bytes(&'a [u8]),
    Number(f64),
}

impl<'a> Argument<'a> for Text<'a> {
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
                crate::encoding::shown(&bytes[..bytes.len().min(MAX_LENGTH)]).fmt(f)
            }
            Self::Number(number) if number.abs() >= 1e15 => write!(f, "{number:.2e}"),
            Self::Number(number) => ((number * 100.0).round() / 100.0).fmt(f),
        }
    }
}

impl<'a, T: Argument<'a>> Argument<'a> for Option<T> {
    #[inline(always)]
    fn read(stack: Stack<'a>, index: c_int) -> Result<Self, String> {
        match stack.get(index) {
            Value::Nil => Ok(None),
            _ => T::read(stack, index).map(Some),
        }
    }
}

/// Implements [`Returned`] for types that are pushed as one value.
macro_rules! returned {
    ($($type:ty, |$stack:ident, $value:ident| $push:expr;)+) => {$(
        impl Returned for $type {
            #[inline]
            fn push(self, $stack: Stack) -> Result<c_int, Error> {
                let $value = self;
                $push;
                Ok(1)
            }
        }
    )+};
}

returned! {
    bool, |stack, it| stack.push_bool(it);
    f64, |stack, it| stack.push_number(it);
    i64, |stack, it| stack.push_integer(it);
    &str, |stack, it| stack.push_text(it)?;
    String, |stack, it| stack.push_text(it)?;
}

impl Returned for () {
    fn push(self, _: Stack) -> Result<c_int, Error> {
        Ok(0)
    }
}

impl<T: Returned> Returned for Option<T> {
    fn push(self, stack: Stack) -> Result<c_int, Error> {
        let Some(value) = self else {
            stack.push_nil();
            return Ok(1);
        };
        value.push(stack)
    }
}

impl<T: Returned, const N: usize> Returned for [T; N] {
    fn push(self, stack: Stack) -> Result<c_int, Error> {
        self.into_iter().map(|value| value.push(stack)).sum()
    }
}
