//! One Lua state: the border, and all of this crate's `unsafe`.
//!
//! Lua raises an error by `longjmp`, which runs no destructor. So code that holds a [`Stack`] keeps
//! nothing that has one, such as a `String` or a `RefCell`'s guard, across a method that says that it
//! may raise.
#![expect(unsafe_code, reason = "this is the border")]

#[cfg(not(target_pointer_width = "64"))]
compile_error!("a light userdata must hold 64 bits");

mod errors;
mod limits;
mod memory;
mod slots;
mod stack;

use std::cell::{Cell, RefCell};
use std::ffi::{c_char, c_int, c_void};
use std::ptr::null_mut;
use std::sync::Arc;

use bevy_ecs::prelude::World;
use mlua_sys::*;

pub(crate) use limits::{MOST_INSTRUCTIONS, MOST_SECONDS, Watch};
pub(crate) use memory::{MOST_BYTES, Memory, Serials};
pub(crate) use stack::{Native, Stack, Value};

/// For [`Stack::call`].
pub(crate) const ALL_RESULTS: c_int = LUA_MULTRET;

use crate::hooks::Original;
use crate::script::Script;

/// A state, owned by a [`Script`] that never moves.
pub(crate) struct Vm {
    pub(crate) memory: Memory,
    pub(crate) watch: Arc<Watch>,
    /// The coroutine that has called the host, or else the main one. Null until it is opened.
    thread: Cell<*mut lua_State>,
    /// Set while Lua runs, and null while a binding has the world.
    world: Cell<*mut World>,
    /// That of the innermost handler, unless it is being called.
    original: Cell<*mut ()>,
    /// An error on its way into Lua.
    message: RefCell<String>,
    /// The error with which it was stopped, if it has been.
    first_stop: RefCell<Option<String>>,
    /// What Lua has warned of, such as an error in a finalizer.
    warning: RefCell<String>,
}

impl Vm {
    pub(crate) fn new(name: &str) -> Self {
        Self {
            memory: Memory::default(),
            watch: Watch::start(name),
            thread: Cell::new(null_mut()),
            world: Cell::new(null_mut()),
            original: Cell::new(null_mut()),
            message: RefCell::default(),
            first_stop: RefCell::default(),
            warning: RefCell::default(),
        }
    }

    /// Makes the state of `script`. Being in an `Rc`, that stays where the state points.
    pub(crate) fn open(script: &std::rc::Rc<Script>) {
        let vm = &script.vm;
        let memory = (&raw const vm.memory).cast_mut().cast();
        // SAFETY: the state is closed when `vm` is dropped, so what it points to outlives it.
        vm.watch.during(|| unsafe {
            let state = lua_newstate(memory::allocate, memory);
            assert!(!state.is_null(), "there should be memory for an empty Lua state");
            lua_getextraspace(state).cast::<*const Script>().write(std::rc::Rc::as_ptr(script));
            lua_setwarnf(state, Some(keep_warning), (&raw const vm.warning).cast_mut().cast());
            vm.thread.set(state);
        });
    }

    /// Runs `work` on an empty stack, and catches what Lua raises. Bindings may use `world` meanwhile.
    pub(crate) fn enter<T: Copy>(
        &self,
        world: &mut World,
        mut work: impl FnMut(Stack) -> T,
    ) -> Result<T, String> {
        unsafe extern "C-unwind" fn call(state: *mut lua_State) -> c_int {
            // SAFETY: `enter` passed this pointer, and is waiting for us.
            unsafe {
                let work = lua_touserdata(state, 1).cast::<&mut dyn FnMut(Stack)>();
                lua_settop(state, 0);
                (*work)(Stack::of(state));
            }
            0
        }
        let mut result = None;
        let mut work: &mut dyn FnMut(Stack) = &mut |stack| result = Some(work(stack));
        let (state, outer_world) = (self.thread.get(), self.world.replace(world));
        // SAFETY: the state is open. At rest or in a binding it has room for three more values, and
        // pushing these allocates nothing.
        let error = self.watch.during(|| unsafe {
            let top = lua_gettop(state);
            lua_pushcfunction(state, errors::add_place);
            lua_pushcfunction(state, call);
            lua_pushlightuserdata(state, (&raw mut work).cast());
            let status = lua_pcall(state, 1, 0, top + 1);
            let error = (status != LUA_OK).then(|| errors::describe(Stack::of(state), status));
            lua_settop(state, top);
            error
        });
        self.world.set(outer_world);
        // An error in a finalizer goes no further, but its mod must still stop.
        match error.or_else(|| self.watch.overrun()) {
            None => result.ok_or_else(String::new),
            Some(error) => Err(error),
        }
    }

    /// Lends `original` to [`Self::use_original`] while `work` runs.
    pub(crate) fn with_original<T>(&self, original: &mut Original, work: impl FnOnce() -> T) -> T {
        let outer = self.original.replace((&raw mut *original).cast());
        let result = work();
        self.original.set(outer);
        result
    }

    /// Runs `work`, which must not raise, on the original that has been lent, if any has.
    pub(crate) fn use_original<T>(&self, work: impl FnOnce(Option<&mut Original>) -> T) -> T {
        let lent = self.original.replace(null_mut());
        // SAFETY: its lender is waiting for us, and no one else finds it until we put it back.
        let result = work(unsafe { lent.cast::<Original>().as_mut() });
        self.original.set(lent);
        result
    }

    /// Gives it a whole allowance of time again.
    pub(crate) fn renew(&self) {
        self.watch.renew();
        self.first_stop.take();
    }

    /// The warnings since the last call.
    pub(crate) fn take_warning(&self) -> Option<String> {
        Some(self.warning.take()).filter(|warning| !warning.is_empty())
    }
}

impl Drop for Vm {
    fn drop(&mut self) {
        // Closing runs finalizers, and a script that is going away gets no more turns.
        self.watch.stop();
        if !self.thread.get().is_null() {
            // SAFETY: no call is under way, so this is the main thread. A binding that is itself a
            // finalizer finds the rest of the script whole, since this is its first field.
            self.watch.during(|| unsafe { lua_close(self.thread.get()) });
        }
    }
}

unsafe extern "C-unwind" fn keep_warning(kept: *mut c_void, piece: *const c_char, goes_on: c_int) {
    const LONGEST: usize = 300;
    // SAFETY: `open` passed the first pointer, and Lua gives a C string.
    let (kept, piece) =
        unsafe { (&*kept.cast::<RefCell<String>>(), std::ffi::CStr::from_ptr(piece)) };
    let mut kept = kept.borrow_mut();
    // Only the first is kept, as the same one tends to come a thousand times.
    if !kept.ends_with('\n') {
        let room = LONGEST.saturating_sub(kept.len());
        kept.extend(
            piece.to_string_lossy().chars().take(room).chain((goes_on == 0).then_some('\n')),
        );
    }
}

/// Why `code` does not compile, as its line and the cause, if it does not.
pub fn syntax_error_in(code: &str) -> Option<String> {
    let (memory, watch) = (Memory::default(), Watch::default());
    // SAFETY: the state is closed before its memory goes. It runs nothing, and loading catches its
    // own errors and leaves a string for each.
    watch.during(|| unsafe {
        let state = std::ptr::NonNull::new(lua_newstate(
            memory::allocate,
            (&raw const memory).cast_mut().cast(),
        ))?
        .as_ptr();
        let status =
            luaL_loadbufferx(state, code.as_ptr().cast(), code.len(), c"=".as_ptr(), c"t".as_ptr());
        let error = (status != LUA_OK).then(|| {
            std::ffi::CStr::from_ptr(lua_tostring(state, -1))
                .to_string_lossy()
                .trim_start_matches(':')
                .to_owned()
        });
        lua_close(state);
        error
    })
}
