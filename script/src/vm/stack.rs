//! The stack of a Rust function that Lua has called.
//!
//! Such a function has room for 20 values, and one that pushes more makes room first.

use std::ffi::{CStr, c_int};

use bevy_ecs::prelude::World;
use mlua_sys::*;

use crate::script::Script;

/// A Rust function, as Lua calls it. It gives the number of its results.
pub(crate) trait Native {
    fn call(stack: Stack) -> c_int;
}

/// What a full userdata holds after its handle.
pub(crate) type Payload = [f64; 3];

/// A value on the stack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value<'a> {
    Nil,
    Bool(bool),
    Number(f64),
    /// It lasts while the value stays on the stack.
    Text(&'a [u8]),
    /// Light userdata, or full userdata that holds only such a handle.
    Handle(u64),
    /// Full userdata with a payload.
    Boxed(u64, Payload),
    Table,
    Function,
    Coroutine,
}

#[derive(Clone, Copy)]
pub(crate) struct Stack<'a> {
    pub(super) state: *mut lua_State,
    pub(crate) script: &'a Script,
}

impl<'a> Stack<'a> {
    /// # Safety
    ///
    /// `state` is a thread of a [`Vm`](super::Vm), and is running us.
    #[inline]
    pub(super) unsafe fn of(state: *mut lua_State) -> Self {
        // SAFETY: the main thread was given this pointer, and the others copy it.
        Self { state, script: unsafe { &**lua_getextraspace(state).cast::<*const Script>() } }
    }

    /// Lends the world to `work`. Lua that this sets off in turn runs on this coroutine.
    #[inline]
    pub(crate) fn with_world<T>(self, work: impl FnOnce(&mut World) -> T) -> Result<T, String> {
        let vm = &self.script.vm;
        // SAFETY: this question changes nothing. Its answer is -1 in a finalizer.
        let is_finalizing = unsafe { lua_gc(self.state, LUA_GCISRUNNING) } < 0;
        if is_finalizing || vm.world.get().is_null() {
            return Err("the game cannot be reached from a finalizer".to_owned());
        }
        let (world, thread) =
            (vm.world.replace(std::ptr::null_mut()), vm.thread.replace(self.state));
        // SAFETY: `enter` holds the world for us, and no one else finds this pointer until we put it back.
        let result = work(unsafe { &mut *world });
        vm.world.set(world);
        vm.thread.set(thread);
        Ok(result)
    }

    /// Like [`Self::with_world`], for work that is the host's and does not count as the mod's time.
    pub(crate) fn with_host<T>(self, work: impl FnOnce(&mut World) -> T) -> Result<T, String> {
        self.script.vm.watch.with_running(false, || self.with_world(work))
    }

    /// [`Self::get`], for any type.
    pub(super) fn get_by_interface(self, index: c_int) -> Value<'a> {
        let state = self.state;
        // SAFETY: each value is read as the type that it has, which neither converts nor allocates.
        // Scripts see no userdata but those of `push_boxed`.
        unsafe {
            match lua_type(state, index) {
                LUA_TLIGHTUSERDATA => Value::Handle(lua_touserdata(state, index).addr() as u64),
                LUA_TNUMBER => Value::Number(lua_tonumber(state, index)),
                LUA_TBOOLEAN => Value::Bool(lua_toboolean(state, index) != 0),
                LUA_TSTRING => {
                    let mut length = 0;
                    let start = lua_tolstring(state, index, &mut length);
                    Value::Text(std::slice::from_raw_parts(start.cast(), length))
                }
                LUA_TUSERDATA => {
                    let handle = lua_touserdata(state, index).cast::<u64>();
                    match lua_rawlen(state, index) {
                        8 => Value::Handle(handle.read()),
                        _ => Value::Boxed(handle.read(), handle.add(1).cast::<Payload>().read()),
                    }
                }
                LUA_TTABLE => Value::Table,
                LUA_TFUNCTION => Value::Function,
                LUA_TTHREAD => Value::Coroutine,
                _ => Value::Nil,
            }
        }
    }

    /// Changes the payload of the value at `index`, if it has one.
    pub(crate) fn set_payload(self, index: c_int, payload: Payload) {
        if let Value::Boxed(..) = self.get(index) {
            // SAFETY: `get` has just read a payload from there.
            unsafe {
                lua_touserdata(self.state, index)
                    .cast::<u64>()
                    .add(1)
                    .cast::<Payload>()
                    .write(payload)
            };
        }
    }

    /// Pushes a new full userdata, with the metatable kept at `metatable`. It may raise.
    pub(crate) fn push_boxed(self, handle: u64, payload: Option<Payload>, metatable: i64) {
        let size = size_of::<u64>() + payload.map_or(0, |it| size_of_val(&it));
        // SAFETY: the block has that size, and is aligned for both.
        unsafe {
            let block = lua_newuserdatauv(self.state, size, 0).cast::<u64>();
            block.write(handle);
            payload.into_iter().for_each(|it| block.add(1).cast::<Payload>().write(it));
        }
        self.push_kept(metatable);
        self.set_metatable(-2);
    }

    /// Pushes a function, which takes the top `upvalues` values with it. It may raise.
    pub(crate) fn push_native<F: Native>(self, upvalues: c_int) {
        unsafe extern "C-unwind" fn call<F: Native>(state: *mut lua_State) -> c_int {
            // SAFETY: Lua is calling us.
            F::call(unsafe { Stack::of(state) })
        }
        // SAFETY: the caller has pushed the upvalues.
        unsafe { lua_pushcclosure(self.state, call::<F>, upvalues) };
    }

    /// The running function's first upvalue.
    pub(crate) fn upvalue(self) -> Value<'a> {
        self.get(lua_upvalueindex(1))
    }

    /// Pushes the function that `text` compiles to and gives true, or pushes the error.
    pub(crate) fn compile(self, text: &str, name: &CStr) -> bool {
        let (start, mode) = (text.as_ptr().cast(), c"t".as_ptr());
        // SAFETY: it catches its own errors, and takes no binary chunk, which could do anything.
        unsafe { luaL_loadbufferx(self.state, start, text.len(), name.as_ptr(), mode) == LUA_OK }
    }

    /// Opens the libraries that reach nothing outside the state. It may raise.
    pub(crate) fn open_libraries(self) {
        let libraries: [(&CStr, lua_CFunction); 6] = [
            (c"_G", luaopen_base),
            (c"coroutine", luaopen_coroutine),
            (c"math", luaopen_math),
            (c"string", luaopen_string),
            (c"table", luaopen_table),
            (c"utf8", luaopen_utf8),
        ];
        for (name, open) in libraries {
            // SAFETY: it pushes one value.
            unsafe { luaL_requiref(self.state, name.as_ptr(), open, 1) };
            self.pop(1);
        }
    }

    /// The value at `index`, if Lua holds it as an integer.
    pub(crate) fn integer_at(self, index: c_int) -> Option<i64> {
        // SAFETY: neither converts nor allocates.
        unsafe { (lua_isinteger(self.state, index) != 0).then(|| lua_tointeger(self.state, index)) }
    }

    /// Stops Lua's own pacing, and makes each step small.
    pub(crate) fn set_collector_by_hand(self) {
        const STEP_SIZE_LOG2: c_int = 9;
        // SAFETY: each option is given the arguments that it takes. A zero leaves a setting alone.
        unsafe {
            lua_gc(self.state, LUA_GCINC, 0 as c_int, 0 as c_int, STEP_SIZE_LOG2);
            lua_gc(self.state, LUA_GCSTOP);
        }
    }
}

/// Defines methods that each make one call of Lua's interface.
macro_rules! calls {
    ($($(#[$doc:meta])* fn $name:ident($($arg:ident: $type:ty),*) $(-> $result:ty)? = |$state:ident| $call:expr;)*) => {
        impl Stack<'_> {$(
            $(#[$doc])*
            #[inline]
            pub(crate) fn $name(self, $($arg: $type),*) $(-> $result)? {
                let $state = self.state;
                // SAFETY: there is room on the stack, and callers name values that are on it, of the
                // types that the method asks for.
                let result = unsafe { $call };
                result $(as $result)?
            }
        )*}
    };
}

calls! {
    fn push_nil() = |it| lua_pushnil(it);
    fn push_bool(value: bool) = |it| lua_pushboolean(it, value.into());
    fn push_integer(value: i64) = |it| lua_pushinteger(it, value);
    /// It may raise.
    fn push_text(text: &str) = |it| _ = lua_pushlstring(it, text.as_ptr().cast(), text.len());
    /// It may raise.
    fn push_table() = |it| lua_createtable(it, 0, 0);
    fn push_globals() = |it| _ = lua_pushglobaltable(it);
    fn push_copy(index: c_int) = |it| lua_pushvalue(it, index);
    /// Pushes what [`Self::keep`] put under `key`.
    fn push_kept(key: i64) = |it| _ = lua_rawgeti(it, LUA_REGISTRYINDEX, key);
    /// Pops a value, and keeps it where no script can reach it. It may raise.
    fn keep(key: i64) = |it| lua_rawseti(it, LUA_REGISTRYINDEX, key);
    /// Pops a key, and pushes its value in the table at `table`.
    fn get_field(table: c_int) = |it| _ = lua_rawget(it, table);
    /// Pops a value and then its key into the table at `table`. It may raise.
    fn set_field(table: c_int) = |it| lua_rawset(it, table);
    /// Pops a value into the table at `table`. It may raise.
    fn set_element(table: c_int, key: i64) = |it| lua_rawseti(it, table, key);
    fn length_of(table: c_int) -> i64 = |it| lua_rawlen(it, table);
    /// Pops a table, as the metatable of the value at `index`.
    fn set_metatable(index: c_int) = |it| _ = lua_setmetatable(it, index);
    /// Pops a key of the table at `table`, and pushes the next with its value. Gives 0 if there is none.
    fn next_entry(table: c_int) -> c_int = |it| lua_next(it, table);
    /// Says whether there is now room for so many more values.
    fn make_room(values: c_int) -> bool = |it| lua_checkstack(it, values) != 0;
    fn height() -> c_int = |it| lua_gettop(it);
    /// The function that gives an error its file and line, for `xpcall`.
    fn push_error_handler() = |it| lua_pushcfunction(it, super::errors::add_place);
    /// It may raise.
    fn push_bytes(bytes: &[u8]) = |it| _ = lua_pushlstring(it, bytes.as_ptr().cast(), bytes.len());
    fn pop(count: c_int) = |it| lua_pop(it, count);
    fn remove(index: c_int) = |it| lua_remove(it, index);
    /// Calls the value under its `arguments`. It may raise.
    fn call(arguments: c_int, results: c_int) = |it| lua_call(it, arguments, results);
    /// One step of the collector, which may run finalizers. Says whether that ended a cycle.
    fn collect_a_step() -> bool = |it| lua_gc(it, LUA_GCSTEP, 0 as c_int) == 1;
    fn collect_all() = |it| _ = lua_gc(it, LUA_GCCOLLECT);
}
