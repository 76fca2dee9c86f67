//! Operations that call Lua's API. Each that can raise an error is protected, and returns it.

use std::ffi::{CStr, c_int, c_void};

use mlua_sys::*;

use super::errors::{Status, add_place};
use super::native::c_function;
use super::slots::Payload;
use super::{ALL_RESULTS, Error, Frame, Native, Value};

unsafe extern "C-unwind" {
    fn framelab_protect(
        state: *mut lua_State,
        taken: c_int,
        work: unsafe extern "C-unwind" fn(*mut lua_State, *mut c_void),
        data: *mut c_void,
    ) -> c_int;
}

impl Frame<'_> {
    /// Runs `work`, which replaces the top `taken` values with at most `given` others. If it raises
    /// an error, that replaces them instead.
    ///
    /// # Safety
    ///
    /// Given those values and that room, `work` is a correct use of Lua's API. It does not panic, and
    /// owns nothing with a destructor, since an error jumps out of it.
    #[inline(always)]
    pub(super) unsafe fn protect<F: FnMut(*mut lua_State)>(
        &self,
        taken: c_int,
        given: c_int,
        mut work: F,
    ) -> Result<(), Error> {
        unsafe extern "C-unwind" fn run<F: FnMut(*mut lua_State)>(
            state: *mut lua_State,
            work: *mut c_void,
        ) {
            // SAFETY: `protect` passed a pointer to its `F`, and is waiting for this call.
            unsafe { (*work.cast::<F>())(state) }
        }
        self.check_exchange(taken, given.max(1));
        // SAFETY: the values are there, with room for the results or the error. `run` gets an `F`.
        match unsafe { framelab_protect(self.state, taken, run::<F>, (&raw mut work).cast()) } {
            LUA_OK => Ok(()),
            status => Err(Error::Caught(Status(status))),
        }
    }

    /// The absolute index of the table at `index`. Panics if it is not a table.
    #[inline]
    fn table_at(&self, index: c_int) -> c_int {
        assert!(self.has_type(index, LUA_TTABLE), "that Lua value is not a table");
        self.absolute(index)
    }

    /// Says whether there is now room for `count` more values.
    pub(crate) fn make_room(&self, count: u16) -> bool {
        self.check_exchange(0, 0);
        // SAFETY: this is the innermost call, and the count is not negative. It never raises.
        unsafe { lua_checkstack(self.state, count.into()) != 0 }
    }

    #[inline]
    pub(crate) fn push_text(&self, text: impl AsRef<[u8]>) -> Result<(), Error> {
        let text = text.as_ref();
        let (start, length) = (text.as_ptr().cast(), text.len());
        // SAFETY: it copies `length` bytes from a slice that has them, and pushes one value.
        unsafe { self.protect(0, 1, |state| _ = lua_pushlstring(state, start, length)) }
    }

    pub(crate) fn push_table(&self) -> Result<(), Error> {
        // SAFETY: it pushes one value.
        unsafe { self.protect(0, 1, |state| lua_createtable(state, 0, 0)) }
    }

    /// Pushes a new full userdata, with the metatable that the registry has under `metatable`.
    pub(crate) fn push_boxed(
        &self,
        handle: u64,
        payload: Option<Payload>,
        metatable: i64,
    ) -> Result<(), Error> {
        let size = size_of::<u64>() + payload.map_or(0, |it| size_of_val(&it));
        // SAFETY: it pushes one value. The block has room for what is written, and is aligned to 8.
        unsafe {
            self.protect(0, 1, |state| {
                let block = lua_newuserdatauv(state, size, 0).cast::<u64>();
                block.write(handle);
                if let Some(payload) = payload {
                    block.add(1).cast::<Payload>().write(payload);
                }
            })?;
        }
        self.push_registered(metatable);
        self.set_metatable(-2);
        Ok(())
    }

    /// Changes the payload of the value at `index`, if it has one.
    pub(crate) fn set_payload(&self, index: c_int, payload: Payload) {
        if let Value::Boxed(..) = self.get(index) {
            // SAFETY: `get` has just read a payload from there, and no reference to one is ever made.
            unsafe {
                let block = lua_touserdata(self.state, index).cast::<u64>();
                block.add(1).cast::<Payload>().write(payload);
            }
        }
    }

    pub(crate) fn push_native(&self, function: impl Native) {
        self.check_exchange(0, 1);
        // SAFETY: there is room, and a function with no upvalue allocates nothing.
        unsafe { lua_pushcfunction(self.state, c_function(function)) };
    }

    /// Sets the field `name` of the table on top to `function`.
    pub(crate) fn set_native(&self, name: &str, function: impl Native) -> Result<(), Error> {
        self.push_text(name)?;
        self.push_native(function);
        self.set_field(-3)
    }

    /// Pushes the message handler that gives an error its file and line.
    pub(crate) fn push_error_handler(&self) {
        self.push_native(add_place);
    }

    /// Pushes a function that finds `handle` in [`Self::own_handle`].
    pub(crate) fn push_closure(&self, function: impl Native, handle: u64) -> Result<(), Error> {
        self.push_handle(handle);
        // SAFETY: it replaces one value, its upvalue, with the function.
        unsafe { self.protect(1, 1, |state| lua_pushcclosure(state, c_function(function), 1)) }
    }

    /// The handle that [`Self::push_closure`] gave the running function, or else 0.
    pub(crate) fn own_handle(&self) -> u64 {
        self.check_exchange(0, 0);
        // SAFETY: the innermost call is of a C function, which may ask for any upvalue.
        unsafe { lua_touserdata(self.state, lua_upvalueindex(1)).addr() as u64 }
    }

    pub(crate) fn push_globals(&self) {
        self.push_registered(LUA_RIDX_GLOBALS);
    }

    /// Pushes what the registry has under `key`.
    #[inline]
    pub(crate) fn push_registered(&self, key: i64) {
        self.check_exchange(0, 1);
        // SAFETY: there is room, the registry is a table, and a raw read never raises.
        unsafe { lua_rawgeti(self.state, LUA_REGISTRYINDEX, key) };
    }

    /// Pops a value into the registry, where no script can reach it.
    pub(crate) fn register(&self, key: i64) -> Result<(), Error> {
        assert!(key > LUA_RIDX_LAST, "that key of the registry is Lua's own");
        // SAFETY: it takes one value, and leaves alone the entries that Lua relies on.
        unsafe { self.protect(1, 0, |state| lua_rawseti(state, LUA_REGISTRYINDEX, key)) }
    }

    /// Replaces the key on top with its value in the table at `table`.
    #[inline]
    pub(crate) fn get_field(&self, table: c_int) {
        let table = self.table_at(table);
        self.check_exchange(1, 1);
        // SAFETY: the table and the key are there, and a raw read never raises.
        unsafe { lua_rawget(self.state, table) };
    }

    /// Pushes the global at `path`, such as `package.path`, or nil if there is none.
    pub(crate) fn push_global(&self, path: &[&str]) -> Result<(), Error> {
        self.push_globals();
        for name in path {
            if self.get(-1) == Value::Table {
                self.push_text(name)?;
                self.get_field(-2);
            } else {
                self.push_nil();
            }
            self.remove(-2);
        }
        Ok(())
    }

    /// Pops a value, and then its key, into the table at `table`.
    pub(crate) fn set_field(&self, table: c_int) -> Result<(), Error> {
        let table = self.table_at(table);
        // SAFETY: it takes two values, and `table` is a table.
        unsafe { self.protect(2, 0, |state| lua_rawset(state, table)) }
    }

    /// Pops a value into the table at `table`.
    #[inline]
    pub(crate) fn set_element(&self, table: c_int, key: i64) -> Result<(), Error> {
        let table = self.table_at(table);
        if self.is_in_array(table, key) {
            self.check_exchange(1, 0);
            // SAFETY: the value is there and the table has a place for it, so this cannot raise.
            unsafe { lua_rawseti(self.state, table, key) };
            return Ok(());
        }
        // SAFETY: it takes one value, and `table` is a table.
        unsafe { self.protect(1, 0, |state| lua_rawseti(state, table, key)) }
    }

    /// The length of the table or string at `index`.
    pub(crate) fn length_of(&self, index: c_int) -> usize {
        // SAFETY: the index is valid. It takes a value of any type, and never raises.
        unsafe { lua_rawlen(self.state, self.absolute(index)) }
    }

    /// Pops a table, and makes it the metatable of the value at `index`.
    #[inline]
    pub(crate) fn set_metatable(&self, index: c_int) {
        self.table_at(-1);
        self.check_exchange(1, 0);
        // SAFETY: the index is valid, the top value is a table, and this allocates nothing.
        unsafe { lua_setmetatable(self.state, self.absolute(index)) };
    }

    /// Pops a key of the table at `table`, and pushes the next key and its value, if there is one.
    pub(crate) fn next_entry(&self, table: c_int) -> Result<bool, Error> {
        let (table, mut has_next) = (self.table_at(table), false);
        // SAFETY: it replaces one value with at most two, and `table` is a table.
        unsafe { self.protect(1, 2, |state| has_next = lua_next(state, table) != 0) }?;
        Ok(has_next)
    }

    /// Calls the value that is under the top `arguments` values.
    #[inline]
    pub(crate) fn call(&self, arguments: c_int, results: c_int) -> Result<(), Error> {
        let fits = (0..c_int::MAX).contains(&arguments) && (ALL_RESULTS..256).contains(&results);
        assert!(fits, "a Lua call cannot have that many arguments or results");
        // SAFETY: it replaces the function and its arguments with the results. For `ALL_RESULTS`,
        // Lua makes the room.
        unsafe { self.protect(arguments + 1, results, |state| lua_call(state, arguments, results)) }
    }

    /// Pushes the function that `text` compiles to and returns true, or else pushes the error.
    pub(crate) fn compile(&self, text: impl AsRef<[u8]>, name: &CStr) -> bool {
        self.check_exchange(0, 1);
        let text = text.as_ref();
        let (start, mode) = (text.as_ptr().cast(), c"t".as_ptr());
        // SAFETY: there is room for the one value. It catches its own errors, and takes only text.
        unsafe { luaL_loadbufferx(self.state, start, text.len(), name.as_ptr(), mode) == LUA_OK }
    }

    /// Opens the standard libraries, except `io`, `os`, `package` and `debug`.
    pub(crate) fn open_libraries(&self) -> Result<(), Error> {
        let libraries: [(&CStr, lua_CFunction); 6] = [
            (c"_G", luaopen_base),
            (c"coroutine", luaopen_coroutine),
            (c"math", luaopen_math),
            (c"string", luaopen_string),
            (c"table", luaopen_table),
            (c"utf8", luaopen_utf8),
        ];
        for (name, open) in libraries {
            // SAFETY: it works in under five slots, and leaves one value. No function of these
            // libraries is unsafe, since c/user.h makes `load` and its like refuse binary chunks.
            unsafe { self.protect(0, 5, |state| luaL_requiref(state, name.as_ptr(), open, 1)) }?;
            self.pop(1);
        }
        Ok(())
    }

    /// Pushes Lua's own `os` and `debug` in full. No script may get hold of either.
    pub(crate) fn push_unsafe_libraries(&self) -> Result<(), Error> {
        for open in [luaopen_os as lua_CFunction, luaopen_debug] {
            self.check_exchange(0, 1);
            // SAFETY: there is room, and a function with no upvalue allocates nothing. The one caller
            // gives the tables to src/standard, which keeps what could break Lua's state from scripts.
            unsafe { lua_pushcfunction(self.state, open) };
            self.call(0, 1)?;
        }
        Ok(())
    }

    /// Lets the collector run by itself, or stops it.
    pub(crate) fn set_collecting(&self, is_on: bool) {
        self.check_exchange(0, 0);
        // SAFETY: neither option takes an argument.
        unsafe { lua_gc(self.state, if is_on { LUA_GCRESTART } else { LUA_GCSTOP }) };
    }

    /// Stops the collector from running by itself, and makes each of its steps small.
    pub(crate) fn set_manual_collection(&self) {
        const STEP_SIZE_LOG2: c_int = 9;
        self.check_exchange(0, 0);
        // SAFETY: each option gets the arguments that it takes, where 0 leaves a setting alone.
        unsafe {
            lua_gc(self.state, LUA_GCINC, 0 as c_int, 0 as c_int, STEP_SIZE_LOG2);
            lua_gc(self.state, LUA_GCSTOP);
        }
    }

    /// Runs one step of the collector, and says whether that ended a cycle.
    pub(crate) fn collect_a_step(&self) -> bool {
        self.check_exchange(0, 0);
        // SAFETY: this option takes one `int`. Lua catches the errors of finalizers itself.
        unsafe { lua_gc(self.state, LUA_GCSTEP, 0 as c_int) == 1 }
    }

    /// Runs a whole cycle of the collector.
    pub(crate) fn collect_all(&self) {
        self.check_exchange(0, 0);
        // SAFETY: this option takes no argument. Lua catches the errors of finalizers itself.
        unsafe { lua_gc(self.state, LUA_GCCOLLECT) };
    }
}
