//! Calls in both directions: from Lua to a Rust function, and from Rust into Lua.

use std::ffi::c_int;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use bevy_ecs::prelude::World;
use mlua_sys::*;

use super::errors::{self, add_place};
use super::{Error, Frame, Restore, Shared, Stack};
use crate::script::Script;

unsafe extern "C-unwind" {
    fn framelab_throw(state: *mut lua_State, status: c_int) -> !;
}

/// A Rust function that Lua can call. It returns how many values on top of the stack are its results.
///
/// Lua keeps only a pointer to code, so a closure that captures any data does not compile.
pub(crate) trait Native: Fn(Stack) -> Result<c_int, Error> + Copy + 'static {}

impl<F: Fn(Stack) -> Result<c_int, Error> + Copy + 'static> Native for F {}

/// How a Rust function ends. This has no destructor, so Lua may jump past it.
#[derive(Clone, Copy)]
pub(super) enum Exit {
    Return(c_int),
    /// The top value is a new error, for the message handler.
    Raise,
    /// An error with this status goes on. It is the top value, unless it is a lack of memory.
    Rethrow(c_int),
}

/// The function as Lua takes it. Only Lua may call the result, in a state that a [`Vm`](super::Vm) made.
pub(super) fn c_function<F: Native>(_: F) -> lua_CFunction {
    unsafe extern "C-unwind" fn trampoline<F: Native>(state: *mut lua_State) -> c_int {
        const { assert!(size_of::<F>() == 0, "a function for Lua cannot capture data") };
        // SAFETY: `F` has no bytes and is `Copy`, so this is a copy of what `c_function` was given.
        let function: F = unsafe { std::mem::zeroed() };
        // SAFETY: Lua has just called this function, which owns nothing and does no more afterwards.
        unsafe { leave(state, run(state, function)) }
    }
    trampoline::<F>
}

/// Runs `work` as the body of a C function. Neither an error nor a panic gets out of this.
///
/// # Safety
///
/// `state` belongs to a [`Vm`](super::Vm), and has called the C function that calls this.
#[inline(always)]
unsafe fn run(state: *mut lua_State, work: impl FnOnce(Stack) -> Result<c_int, Error>) -> Exit {
    // SAFETY: `Vm::new` put this pointer there, and its target outlives the state.
    let shared = unsafe { &**lua_getextraspace(state).cast::<*const Shared>() };
    // SAFETY: it is null unless `enter`, which borrows the script, is further up the call stack.
    let Some(script) = (unsafe { shared.script.get().as_ref() }) else { return Exit::Return(0) };
    // SAFETY: the state is the script's and is in a C function, which outlasts this variable.
    let frame = unsafe { Frame::new(state, script) };
    let exit = catch_unwind(AssertUnwindSafe(|| match work(&frame) {
        Ok(count) => {
            assert!((0..=frame.height()).contains(&count), "the results are not on Lua's stack");
            Exit::Return(count)
        }
        Err(error) => frame.prepare(error),
    }));
    exit.unwrap_or_else(|panic| {
        // Dropping an earlier panic could itself panic.
        std::mem::forget(script.vm.panic.replace(Some(panic)));
        // So that a script's `pcall` cannot carry on. A memory error needs no value and no handler.
        script.vm.limits.stop();
        Exit::Rethrow(LUA_ERRMEM)
    })
}

/// # Safety
///
/// `exit` is what [`run`] has just returned, and the calling C function owns nothing.
#[inline(always)]
unsafe fn leave(state: *mut lua_State, exit: Exit) -> c_int {
    match exit {
        Exit::Return(count) => count,
        // SAFETY: `prepare` saw a value on top, and the jump skips no destructor.
        Exit::Raise => unsafe { lua_error(state) },
        // SAFETY: `prepare` saw a value on top, or this is a memory error, which takes none. Every
        // C function runs inside a protected call, which is where the jump lands.
        Exit::Rethrow(status) => unsafe { framelab_throw(state, status) },
    }
}

type Work<'a> = &'a mut dyn FnMut(Stack) -> Result<c_int, Error>;

/// # Safety
///
/// Only Lua may call it, with a pointer to a [`Work`] as its one argument.
unsafe extern "C-unwind" fn call_work(state: *mut lua_State) -> c_int {
    // SAFETY: no script can get hold of this function, so the caller is `enter`, whose `work` lives
    // until the call returns. This frame owns nothing.
    unsafe {
        let work = &mut *lua_touserdata(state, 1).cast::<Work>();
        lua_settop(state, 0);
        leave(state, run(state, work))
    }
}

/// Runs `work` on an empty stack of the script's state. Bindings may use `world` meanwhile.
pub(crate) fn enter<T>(
    script: &Script,
    world: &mut World,
    work: impl FnOnce(Stack) -> Result<T, Error>,
) -> Result<T, String> {
    let (vm, mut work, mut result) = (&script.vm, Some(work), None);
    let mut work: Work = &mut |stack| {
        result = work.take().map(|work| work(stack)).transpose()?;
        Ok(0)
    };
    let _script = Restore::after_setting(&vm.shared.script, script);
    let _world = Restore::after_setting(&vm.world, world);
    // SAFETY: `thread` is the script's. Rust code is running, so it is at rest or waits in a C
    // function, and stays so until this function returns.
    let outer = unsafe { Frame::new(vm.thread.get(), script) };
    let error = vm.limits.during(|| {
        if outer.room() < 3 && !outer.make_room(3) {
            return Some(errors::describe(&outer, LUA_ERRMEM));
        }
        let (state, height) = (outer.state, outer.height());
        // SAFETY: there is room for these three values, which allocate nothing. `call_work` gets the
        // argument that it needs, and `lua_pcall` catches every error.
        let status = unsafe {
            lua_pushcfunction(state, c_function(add_place));
            lua_pushcfunction(state, call_work);
            lua_pushlightuserdata(state, (&raw mut work).cast());
            lua_pcall(state, 1, 0, height + 1)
        };
        let error = (status != LUA_OK).then(|| errors::describe(&outer, status));
        outer.pop(outer.height() - height);
        error
    });
    if let Some(panic) = vm.panic.take() {
        resume_unwind(panic);
    }
    // An error in a finalizer goes no further, but a mod that is over a limit must still stop.
    match error.or_else(|| vm.limits.overrun()) {
        None => result.ok_or_else(String::new),
        Some(error) => Err(error),
    }
}
