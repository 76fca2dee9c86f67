//! One Lua state. This is the border with C, and holds all of this crate's `unsafe`.
//!
//! No use of its safe functions can cause undefined behaviour:
//! - Every index, type, push and pop is checked. A mistake in Rust code panics.
//! - Lua raises errors with `longjmp`, which runs no destructors. So each operation that can raise
//!   is protected, and returns an [`Error`]. A jump only ever leaves the few frames in `native.rs`
//!   and `stack.rs` that call Lua directly, and they own nothing.
//! - A panic is caught before it reaches C, and resumed when Lua has returned.
//! - A state never leaves its thread. The watchdog shares only atomics with it.
#![expect(unsafe_code, reason = "this is the border")]

#[cfg(not(target_pointer_width = "64"))]
compile_error!("a light userdata must hold 64 bits");

mod errors;
mod heap;
mod limits;
mod memory;
mod native;
mod scan;
mod slots;
mod stack;
#[cfg(test)]
mod tests;

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr::{null, null_mut};
use std::rc::Rc;

use bevy_ecs::prelude::World;
use mlua_sys::*;

pub(crate) use errors::{Error, NESTS_TOO_DEEP};
pub(crate) use heap::{Heap, Holder, Item, ObjectId, Origin};
pub(crate) use limits::{Limits, MAX_INSTRUCTIONS, MAX_SECONDS};
pub(crate) use memory::{MAX_BYTES, Memory, Serials};
pub(crate) use native::{Native, enter};
pub(crate) use scan::{Anchors, NativeFunction};
pub(crate) use slots::{Frame, Stack, Value};

use crate::hooks::Original;
use crate::script::Script;

/// Asks [`Frame::call`] for as many results as the function returns.
pub(crate) const ALL_RESULTS: c_int = LUA_MULTRET;

/// What Lua holds pointers to. It is on the heap, so that a [`Vm`] may move.
#[derive(Default)]
struct Shared {
    memory: Memory,
    /// The script that [`enter`] is running. Null at all other times.
    script: Cell<*const Script>,
    /// Lua's first warning since the last was taken, such as an error in a finalizer.
    warning: RefCell<String>,
}

/// A Lua state, with its heap and its limits.
pub(crate) struct Vm {
    pub(crate) limits: Limits,
    shared: Rc<Shared>,
    /// The coroutine that is inside [`Frame::with_world`], or else the main one.
    thread: Cell<*mut lua_State>,
    /// Set while Lua runs, and null while a binding has borrowed the world.
    world: Cell<*mut World>,
    /// The innermost handler's [`Original`]. Null if there is none, or it is borrowed.
    original: Cell<*mut ()>,
    /// The first error after it went over a limit.
    first_stop: RefCell<Option<String>>,
    /// A panic on its way from a binding to [`enter`].
    panic: Cell<Option<Box<dyn Any + Send>>>,
}

impl Vm {
    /// An empty state. `name` is the mod's, for the watchdog's message.
    pub(crate) fn new(name: &str) -> Self {
        let (shared, limits) = (Rc::<Shared>::default(), Limits::start(name));
        let memory = (&raw const shared.memory).cast_mut().cast();
        // SAFETY: `allocate` takes a `Memory`. `drop` closes the state before `shared` is freed.
        let state = limits.during(|| unsafe { lua_newstate(memory::allocate, memory) });
        assert!(!state.is_null(), "there should be memory for an empty Lua state");
        // SAFETY: a state's extra space holds one pointer, which its coroutines copy.
        // `keep_warning` takes this `RefCell`. Both targets are in `shared`, as above.
        unsafe {
            lua_getextraspace(state).cast::<*const Shared>().write(Rc::as_ptr(&shared));
            lua_setwarnf(state, Some(keep_warning), (&raw const shared.warning).cast_mut().cast());
        }
        Self {
            limits,
            shared,
            thread: Cell::new(state),
            world: Cell::new(null_mut()),
            original: Cell::new(null_mut()),
            first_stop: RefCell::default(),
            panic: Cell::new(None),
        }
    }

    pub(crate) fn memory(&self) -> &Memory {
        &self.shared.memory
    }

    /// Lends `original` to [`Self::use_original`] while `work` runs.
    pub(crate) fn with_original<T>(&self, original: &mut Original, work: impl FnOnce() -> T) -> T {
        let _lent = Restore::after_setting(&self.original, (&raw mut *original).cast());
        work()
    }

    /// Runs `work` on the original that has been lent, if any has.
    pub(crate) fn use_original<T>(&self, work: impl FnOnce(Option<&mut Original>) -> T) -> T {
        let borrowed = Restore::after_setting(&self.original, null_mut());
        // SAFETY: the pointer is null unless `with_original`, which holds the `&mut`, is further up
        // the call stack. The cell is null until `work` ends, so there is no second borrow.
        work(unsafe { borrowed.value.cast::<Original>().as_mut() })
    }

    /// Resets the limits on time and instructions.
    pub(crate) fn renew(&self) {
        self.limits.renew();
        self.first_stop.take();
    }

    /// The first warning since the last call.
    pub(crate) fn take_warning(&self) -> Option<String> {
        Some(self.shared.warning.take()).filter(|warning| !warning.is_empty())
    }
}

impl Drop for Vm {
    fn drop(&mut self) {
        // Closing runs finalizers. Those in Lua now stop at once, and bindings do nothing.
        self.limits.stop();
        debug_assert_eq!(self.shared.script.get(), null());
        // SAFETY: `&mut self` shows that no call is under way, so this is the main thread, and it is
        // never used again. Lua catches the errors of finalizers itself.
        self.limits.during(|| unsafe { lua_close(self.thread.get()) });
    }
}

/// Puts a cell's old value back when dropped, so that not even a panic leaves a stale pointer.
struct Restore<'a, T: Copy> {
    cell: &'a Cell<T>,
    value: T,
}

impl<'a, T: Copy> Restore<'a, T> {
    #[inline]
    fn after_setting(cell: &'a Cell<T>, new: T) -> Self {
        Self { cell, value: cell.replace(new) }
    }
}

impl<T: Copy> Drop for Restore<'_, T> {
    #[inline]
    fn drop(&mut self) {
        self.cell.set(self.value);
    }
}

impl Frame<'_> {
    /// Lends the world to `work`. If that enters Lua again, it does so on this coroutine.
    #[inline]
    pub(crate) fn with_world<T>(&self, work: impl FnOnce(&mut World) -> T) -> Result<T, String> {
        unsafe extern "C" {
            fn framelab_is_finalizing(state: *mut lua_State) -> c_int;
        }
        let vm = &self.script.vm;
        // SAFETY: a frame's state is open, and this only reads a flag of it.
        if unsafe { framelab_is_finalizing(self.state) } != 0 || vm.world.get().is_null() {
            return Err("the game cannot be reached from a finalizer".to_owned());
        }
        let world = Restore::after_setting(&vm.world, null_mut());
        let _thread = Restore::after_setting(&vm.thread, self.state);
        // SAFETY: the pointer is not null, so `enter`, which holds the `&mut`, is further up the
        // call stack. The cell is null until `work` ends, so there is no second borrow.
        Ok(work(unsafe { &mut *world.value }))
    }

    /// Runs `work` without counting the running handler against Lua's limit of 200 nested C calls, so
    /// that a long chain of handlers is not taken for recursion. A hook point makes room on the stack
    /// for each handler that it calls.
    #[inline]
    pub(crate) fn beside_handler<T>(&self, work: impl FnOnce() -> T) -> T {
        /// [`enter`] makes one, and calling the handler makes the other.
        const CALLS: c_int = 2;
        unsafe extern "C" {
            fn framelab_add_c_calls(state: *mut lua_State, count: c_int) -> c_int;
        }
        // SAFETY: a frame's state is open. The count stays in range, and is put back below. After a
        // panic, the protected call that this frame is in puts it back.
        let added = unsafe { framelab_add_c_calls(self.state, -CALLS) };
        let result = work();
        // SAFETY: as above.
        unsafe { framelab_add_c_calls(self.state, -added) };
        result
    }

    /// Like [`Self::with_world`], for the host's own work, which the mod's time limit leaves out.
    pub(crate) fn with_host<T>(&self, work: impl FnOnce(&mut World) -> T) -> Result<T, String> {
        self.untimed(|| self.with_world(work))
    }

    /// Runs `work` of framelab's own, which the mod's time limit leaves out.
    pub(crate) fn untimed<T>(&self, work: impl FnOnce() -> T) -> T {
        self.script.vm.limits.with_running(false, work)
    }
}

/// A `lua_WarnFunction`.
///
/// # Safety
///
/// `kept` points to a `RefCell<String>`, and `piece` to a C string.
unsafe extern "C-unwind" fn keep_warning(kept: *mut c_void, piece: *const c_char, goes_on: c_int) {
    const MAX_LENGTH: usize = 300;
    // SAFETY: `Vm::new` gave Lua the first pointer, and Lua passes a C string as the second.
    let (kept, piece) = unsafe { (&*kept.cast::<RefCell<String>>(), CStr::from_ptr(piece)) };
    // No borrow of it lasts across a call of Lua, so this cannot panic.
    let mut kept = kept.borrow_mut();
    // Only the first is kept, as the same warning tends to come a thousand times.
    if !kept.ends_with('\n') {
        let room = MAX_LENGTH.saturating_sub(kept.len());
        kept.extend(
            piece.to_string_lossy().chars().take(room).chain((goes_on == 0).then_some('\n')),
        );
    }
}

/// If `code` does not compile, its line and the cause.
pub fn syntax_error_in(code: &str) -> Option<String> {
    let vm = Vm::new("");
    let (state, start) = (vm.thread.get(), code.as_ptr().cast());
    // SAFETY: a new state has room for the one value that loading pushes. Loading catches its own
    // errors, and each is a string, which is copied here while it is on the stack.
    let error = vm.limits.during(|| unsafe {
        let status = luaL_loadbufferx(state, start, code.len(), c"=".as_ptr(), c"t".as_ptr());
        (status != LUA_OK).then(|| CStr::from_ptr(lua_tostring(state, -1)).to_owned())
    });
    Some(error?.to_string_lossy().trim_start_matches(':').to_owned())
}
