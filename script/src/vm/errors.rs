//! Giving every error a file and a line.

use std::ffi::{CStr, c_int};

use mlua_sys::*;

use super::{MOST_BYTES, Stack, Value};

const MOST_CALLERS: usize = 6;
const LONGEST_MESSAGE: usize = 2_000;

impl Stack<'_> {
    /// The file and line of each running function of the mod's own, innermost first.
    pub(crate) fn places(self) -> impl Iterator<Item = String> {
        // Endless recursion is 200,000 deep, and finding a level takes as many steps.
        let frames = (0..200).map_while(move |level| {
            // SAFETY: all zeros is a valid record, and these options push and allocate nothing.
            unsafe {
                let mut frame: lua_Debug = std::mem::zeroed();
                let exists = lua_getstack(self.state, level, &mut frame) != 0
                    && lua_getinfo(self.state, c"Sl".as_ptr(), &mut frame) != 0;
                exists.then(|| place(&frame, frame.currentline))
            }
        });
        frames.flatten()
    }

    /// Where the function at `index` begins, unless it is built in.
    pub(crate) fn place_of_function(self, index: c_int) -> Option<String> {
        // SAFETY: as above. `>` pops the copy, which is a function.
        unsafe {
            let mut function: lua_Debug = std::mem::zeroed();
            matches!(self.get(index), Value::Function).then_some(())?;
            lua_pushvalue(self.state, index);
            lua_getinfo(self.state, c">S".as_ptr(), &mut function);
            place(&function, function.linedefined)
        }
    }

    /// Raises `message`, at the line of the mod that is running.
    #[cold]
    pub(crate) fn raise(self, message: String) -> ! {
        let placed = self.at_running_line(message);
        self.push_message(placed);
        self.raise_top()
    }

    fn at_running_line(self, message: String) -> String {
        self.places().next().map(|place| format!("{place}: {message}")).unwrap_or(message)
    }

    /// Raises the value on top of the stack.
    pub(crate) fn raise_top(self) -> ! {
        // SAFETY: the caller holds nothing with a destructor, as for any method that may raise.
        unsafe { lua_error(self.state) }
    }

    /// Pushes a string that Rust owns. It may raise, by when the string is safely elsewhere.
    pub(crate) fn push_message(self, message: String) {
        let kept = &self.script.vm.message;
        kept.replace(message);
        let (start, length) = (kept.borrow().as_ptr(), kept.borrow().len());
        // SAFETY: Lua copies the bytes before it runs any finalizer that could replace them.
        unsafe { lua_pushlstring(self.state, start.cast(), length) };
    }
}

/// The names of a mod's own chunks start with `@`.
unsafe fn place(function: &lua_Debug, line: c_int) -> Option<String> {
    // SAFETY: the caller has asked for `S`, which gives this C string.
    let source = unsafe { CStr::from_ptr(function.source) }.to_string_lossy();
    source.strip_prefix('@').map(|file| format!("{file}:{line}"))
}

/// Lua calls this where an error happens, with the stack still standing.
pub(super) unsafe extern "C-unwind" fn add_place(state: *mut lua_State) -> c_int {
    // SAFETY: Lua is calling us.
    let stack = unsafe { Stack::of(state) };
    let overrun = stack.script.vm.watch.overrun().is_some();
    if !overrun && matches!(stack.get(1), Value::Table) {
        // SAFETY: it has room on the stack, and we hold nothing.
        unsafe { luaL_callmeta(state, 1, c"__tostring".as_ptr()) };
    }
    stack.push_message(first_stop_or(stack, overrun));
    1
}

/// Once a mod is stopped, every `pcall` and `__close` on the way out is stopped too.
fn first_stop_or(stack: Stack, is_stopped: bool) -> String {
    let first_stop = &stack.script.vm.first_stop;
    if !is_stopped {
        return with_places(stack);
    }
    first_stop.borrow_mut().get_or_insert_with(|| with_places(stack)).clone()
}

fn with_places(stack: Stack) -> String {
    let raised = match stack.get(-1) {
        Value::Text(text) => String::from_utf8_lossy(text).chars().take(LONGEST_MESSAGE).collect(),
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
    let cause = stack.script.vm.watch.overrun().unwrap_or(cause.to_owned());
    let first = place.map_or(cause.clone(), |place| format!("{place}: {cause}"));
    let callers = places.iter().skip_while(|it| Some(it.as_str()) == place).take(MOST_CALLERS);
    callers.fold(first, |message, caller| format!("{message}\n  called from {caller}"))
}

/// The error that is on top of the stack.
pub(super) fn describe(stack: Stack, status: c_int) -> String {
    match stack.get(-1) {
        _ if status == LUA_ERRMEM => {
            format!("it needs over {} MB of memory", MOST_BYTES / 1_000_000)
        }
        Value::Text(text) if status == LUA_ERRRUN => String::from_utf8_lossy(text).into_owned(),
        _ => stack.script.vm.watch.overrun().unwrap_or("its calls nest too deep".to_owned()),
    }
}
