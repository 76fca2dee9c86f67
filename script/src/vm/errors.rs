//! Errors as values, and giving each a file and a line.

use std::ffi::{CStr, c_int};

use mlua_sys::*;

use super::native::Exit;
use super::{Frame, MAX_BYTES, Stack, Value};

pub(crate) const NESTS_TOO_DEEP: &str = "its calls nest too deep";
const MAX_CALLERS: usize = 6;
const MAX_MESSAGE_LENGTH: usize = 2_000;

/// Why a Rust function fails. It becomes a Lua error once that function has returned.
#[derive(Debug)]
pub(crate) enum Error {
    /// A new error, which gets the mod's running line in front.
    Message(String),
    /// A new error: the value on top of the stack.
    OnTop,
    /// An error that Lua raised, which is on top of the stack.
    Caught(Status),
}

/// One of Lua's `LUA_ERR...` codes.
#[derive(Debug)]
pub(crate) struct Status(pub(super) c_int);

impl Error {
    /// Changes the text, if this is a [`Self::Message`].
    #[cold]
    pub(crate) fn reword(self, change: impl FnOnce(String) -> String) -> Self {
        if let Self::Message(message) = self { Self::Message(change(message)) } else { self }
    }
}

impl<T: Into<String>> From<T> for Error {
    fn from(message: T) -> Self {
        Self::Message(message.into())
    }
}

impl Frame<'_> {
    /// The file and line of each running function of the mod's own, innermost first.
    fn places(&self) -> impl Iterator<Item = String> {
        // Endless recursion is 200,000 deep, and finding a level takes as many steps.
        let frames = (0..200).map_while(move |level| {
            // SAFETY: all zeros is a valid record. `S` and `l` push and allocate nothing, and are
            // asked only of a level that exists, whose function stays alive, and with it the
            // C string that `S` sets `source` to.
            unsafe {
                let mut frame: lua_Debug = std::mem::zeroed();
                let exists = lua_getstack(self.state, level, &mut frame) != 0
                    && lua_getinfo(self.state, c"Sl".as_ptr(), &mut frame) != 0;
                let source = exists.then(|| CStr::from_ptr(frame.source).to_string_lossy())?;
                // The names of the mod's own chunks start with `@`.
                Some(source.strip_prefix('@').map(|file| format!("{file}:{}", frame.currentline)))
            }
        });
        frames.flatten()
    }

    /// Makes sure that `error` is on top of the stack, and says how to raise it.
    #[cold]
    pub(super) fn prepare(&self, error: Error) -> Exit {
        let exit = match error {
            Error::Message(message) => {
                let place = self.places().next().map(|place| place + ": ").unwrap_or_default();
                if self.room() == 0 && !self.make_room(1) {
                    return Exit::Rethrow(LUA_ERRMEM);
                }
                return self
                    .prepare(self.push_text(place + &message).err().unwrap_or(Error::OnTop));
            }
            Error::OnTop => Exit::Raise,
            Error::Caught(Status(status)) => Exit::Rethrow(status),
        };
        assert!(self.height() > 0, "the error is not on Lua's stack");
        exit
    }
}

/// The message handler. Lua calls it where an error happens, before any call has been unwound.
pub(super) fn add_place(stack: Stack) -> Result<c_int, Error> {
    let overrun = stack.script.vm.limits.overrun().is_some();
    if !overrun && stack.get(1) == Value::Table {
        let name = c"__tostring".as_ptr();
        // SAFETY: index 1 is valid. It works in two slots, and leaves at most one value.
        unsafe { stack.protect(0, 2, |state| _ = luaL_callmeta(state, 1, name)) }?;
    }
    // A stopped mod fails again in every `pcall` and `__close` on the way out. The first error has the true place.
    let message = if overrun {
        stack.script.vm.first_stop.borrow_mut().get_or_insert_with(|| with_places(stack)).clone()
    } else {
        with_places(stack)
    };
    stack.push_text(message).map(|()| 1)
}

fn with_places(stack: Stack) -> String {
    let raised = match stack.get(-1) {
        Value::Text => {
            let text = crate::encoding::shown(stack.text(-1).unwrap_or_default());
            text.chars().take(MAX_MESSAGE_LENGTH).collect()
        }
        Value::Number(number) => number.to_string(),
        other => format!("it raised {} as an error", other.describe()),
    };
    // Lua puts `file:line: ` first, unless it has no such place or is told not to.
    let own_place = raised.split_once(": ").filter(|(start, _)| {
        start.rsplit_once(':').is_some_and(|(_, line)| line.parse::<u32>().is_ok())
    });
    let mut places: Vec<String> = stack.places().collect();
    places.dedup();
    let (place, cause) = match own_place {
        Some((place, cause)) if !place.starts_with("prelude:") => (Some(place), cause),
        other => (places.first().map(String::as_str), other.map_or(&*raised, |(_, cause)| cause)),
    };
    let cause = stack.script.vm.limits.overrun().unwrap_or(cause.to_owned());
    let first = place.map_or(cause.clone(), |place| format!("{place}: {cause}"));
    let callers = places.iter().skip_while(|it| Some(it.as_str()) == place).take(MAX_CALLERS);
    callers.fold(first, |message, caller| format!("{message}\n  called from {caller}"))
}

/// The message for the error on top of the stack.
pub(super) fn describe(stack: Stack, status: c_int) -> String {
    match stack.string_at(-1) {
        _ if status == LUA_ERRMEM => {
            format!("it needs over {} MB of memory", MAX_BYTES / 1_000_000)
        }
        Some(text) if status == LUA_ERRRUN => text,
        _ => stack.script.vm.limits.overrun().unwrap_or(NESTS_TOO_DEEP.to_owned()),
    }
}
