//! Lua's stack as memory: its bounds, and the values that are read and pushed in place.
//!
//! Through Lua's API each number or handle takes two calls, which would be most of a vector's cost.
//! c/user.h does not compile unless Lua is laid out as it is here.

use std::cell::Cell;
use std::ffi::c_int;
use std::mem::MaybeUninit;

use mlua_sys::*;

use crate::script::Script;

/// Lua's tags. The low four bits are the type.
const NIL: u8 = 0;
const FALSE: u8 = 1;
const TRUE: u8 = 17;
const LIGHT_USERDATA: u8 = 2;
const INTEGER: u8 = 3;
const FLOAT: u8 = 19;

/// A `StackValue`. Nil and booleans leave `bits` unset.
#[repr(C)]
pub(super) struct Slot {
    pub(super) bits: MaybeUninit<u64>,
    pub(super) tag: u8,
}

/// The start of a `lua_State`.
#[repr(C)]
struct StateHead {
    _header: [u8; 16],
    /// The first free slot.
    top: *mut Slot,
    _globals: *const (),
    call: *const CallHead,
}

/// The start of a `CallInfo`.
#[repr(C)]
struct CallHead {
    /// The running function. Its values follow it.
    function: *mut Slot,
    /// The end of the slots that it may use.
    limit: *mut Slot,
}

/// The start of a `Table`.
#[repr(C)]
struct TableHead {
    _header: [u8; 12],
    /// At most the size of its array part.
    array_limit: u32,
}

/// What a full userdata may hold after its handle.
pub(crate) type Payload = [f64; 3];

/// A value on the stack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value {
    Nil,
    Bool(bool),
    Number(f64),
    /// [`Frame::text`] and [`Frame::copy_text`] give its bytes.
    Text,
    /// Light userdata, or full userdata that holds only a handle.
    Handle(u64),
    /// Full userdata with a payload.
    Boxed(u64, Payload),
    Table,
    Function,
    Coroutine,
}

/// One call's part of Lua's stack. It starts with room for at least 20 values above its arguments.
///
/// Indices count from 1, or back from -1 at the top. A method panics if its values are missing or
/// of the wrong type, if there is no room for its results, or if a call inside this one is running.
pub(crate) struct Frame<'a> {
    pub(crate) script: &'a Script,
    pub(super) state: *mut lua_State,
    call: *const CallHead,
    /// The highest index whose text has been lent out. No value up to it may be removed.
    lent: Cell<c_int>,
}

/// A frame is only ever lent, so it cannot be changed or outlive its call.
pub(crate) type Stack<'a> = &'a Frame<'a>;

impl<'a> Frame<'a> {
    /// # Safety
    ///
    /// `state` is a thread of `script`, at rest or in a C function that outlasts the frame. The frame
    /// removes no value that another frame of the same call has lent out.
    #[inline(always)]
    pub(super) unsafe fn new(state: *mut lua_State, script: &'a Script) -> Self {
        // SAFETY: the caller promises an open state, which starts with a `StateHead`.
        let call = unsafe { (*state.cast::<StateHead>()).call };
        Self { script, state, call, lent: Cell::new(0) }
    }

    /// The function's slot, the first free slot and the limit. They hold until Lua is next called.
    #[inline(always)]
    fn bounds(&self) -> [*mut Slot; 3] {
        // SAFETY: by the contract of `new`, the state is open and the call's record is in use.
        let (head, call) = unsafe { (&*self.state.cast::<StateHead>(), &*self.call) };
        assert!(head.call == self.call, "this Lua call is not the innermost one");
        [call.function, head.top, call.limit]
    }

    /// How many values there are.
    #[inline(always)]
    pub(crate) fn height(&self) -> c_int {
        let [function, top, _] = self.bounds();
        ((top.addr() - function.addr()) / size_of::<Slot>()) as c_int - 1
    }

    /// How many more values fit.
    #[inline(always)]
    pub(super) fn room(&self) -> c_int {
        let [_, top, limit] = self.bounds();
        (limit.addr().saturating_sub(top.addr()) / size_of::<Slot>()) as c_int
    }

    /// Panics unless the top `taken` values may be replaced by `given` others.
    #[inline(always)]
    pub(super) fn check_exchange(&self, taken: c_int, given: c_int) {
        let removable = self.height() - self.lent.get();
        assert!((0..=removable).contains(&taken), "those Lua values are missing, or lent out");
        assert!(given <= taken + self.room(), "Lua's stack has no room");
    }

    /// The slot at `index`, if it holds one of this call's values.
    #[inline(always)]
    fn slot(&self, index: c_int) -> Option<*mut Slot> {
        let [function, top, _] = self.bounds();
        if index > 0 {
            Some(function.wrapping_offset(index as isize)).filter(|&slot| slot < top)
        } else {
            (index < 0 && index >= -self.height()).then(|| top.wrapping_offset(index as isize))
        }
    }

    /// The tag and bits of the value at `index`. Where there is none, those of nil.
    #[inline(always)]
    pub(super) fn read(&self, index: c_int) -> Slot {
        let nil = Slot { bits: MaybeUninit::uninit(), tag: NIL };
        // SAFETY: `slot` gives only slots that hold values.
        self.slot(index).map_or(nil, |it| unsafe { Slot { bits: (*it).bits, tag: (*it).tag } })
    }

    /// `index` counted from 1. Panics if there is no such value.
    #[inline]
    pub(super) fn absolute(&self, index: c_int) -> c_int {
        assert!(self.slot(index).is_some(), "Lua's stack has no value at that index");
        if index > 0 { index } else { self.height() + 1 + index }
    }

    /// Whether there is a value at `index`, of the type `LUA_T...`.
    #[inline(always)]
    pub(super) fn has_type(&self, index: c_int, wanted: c_int) -> bool {
        c_int::from(self.read(index).tag & 15) == wanted
    }

    /// The value at `index`, or nil if there is none.
    #[inline(always)]
    pub(crate) fn get(&self, index: c_int) -> Value {
        let Slot { bits, tag } = self.read(index);
        // SAFETY: this is called only for the three tags whose values set all 64 bits.
        let bits = || unsafe { bits.assume_init() };
        match tag {
            LIGHT_USERDATA => Value::Handle(bits()),
            FLOAT => Value::Number(f64::from_bits(bits())),
            INTEGER => Value::Number(bits() as i64 as f64),
            NIL => Value::Nil,
            _ => self.get_other(index, tag),
        }
    }

    fn get_other(&self, index: c_int, tag: u8) -> Value {
        match c_int::from(tag & 15) {
            LUA_TBOOLEAN => Value::Bool(tag == TRUE),
            LUA_TSTRING => Value::Text,
            LUA_TTABLE => Value::Table,
            LUA_TFUNCTION => Value::Function,
            LUA_TTHREAD => Value::Coroutine,
            // SAFETY: `get` found a full userdata at this index. Only `push_boxed` makes one of
            // these two sizes, and it fills the whole block.
            LUA_TUSERDATA => unsafe {
                let block = lua_touserdata(self.state, index).cast::<u64>();
                match lua_rawlen(self.state, index) {
                    8 => Value::Handle(block.read()),
                    32 => Value::Boxed(block.read(), block.add(1).cast::<Payload>().read()),
                    _ => Value::Nil,
                }
            },
            _ => Value::Nil,
        }
    }

    /// The value at `index`, if Lua holds it as an integer.
    pub(crate) fn integer_at(&self, index: c_int) -> Option<i64> {
        let Slot { bits, tag } = self.read(index);
        // SAFETY: an integer sets all 64 bits.
        (tag == INTEGER).then(|| unsafe { bits.assume_init() } as i64)
    }

    /// Lends the string at `index`. It and the values under it must then stay until the call ends.
    #[inline]
    pub(crate) fn text(&self, index: c_int) -> Option<&[u8]> {
        self.has_type(index, LUA_TSTRING).then(|| {
            self.lent.update(|lent| lent.max(self.absolute(index)));
            let mut length = 0;
            // SAFETY: it is a string, so nothing is converted. Lua neither changes nor frees one
            // that is on a stack, and `lent` keeps it there for as long as `self` is borrowed.
            unsafe {
                let start = lua_tolstring(self.state, index, &mut length);
                std::slice::from_raw_parts(start.cast(), length)
            }
        })
    }

    /// A copy of the string at `index`, which may still be popped.
    pub(crate) fn copy_text(&self, index: c_int) -> Option<Vec<u8>> {
        let _lent = super::Restore::after_setting(&self.lent, self.lent.get());
        self.text(index).map(<[u8]>::to_vec)
    }

    /// A copy of the string at `index`, as text to show.
    pub(crate) fn string_at(&self, index: c_int) -> Option<String> {
        Some(crate::encoding::shown(&self.copy_text(index)?).into_owned())
    }

    /// Whether the value at `table` is a table with a place for `key` in its array part.
    #[inline]
    pub(super) fn is_in_array(&self, table: c_int, key: i64) -> bool {
        self.has_type(table, LUA_TTABLE) && {
            // SAFETY: a table's bits point to its `Table`, which lives while it is on the stack.
            let limit = unsafe {
                (*self.read(table).bits.as_ptr().cast::<*const TableHead>().read()).array_limit
            };
            (1..=i64::from(limit)).contains(&key)
        }
    }

    #[inline]
    pub(crate) fn push_nil(&self) {
        self.push_plain(0, NIL);
    }

    #[inline]
    pub(crate) fn push_bool(&self, value: bool) {
        self.push_plain(0, if value { TRUE } else { FALSE });
    }

    #[inline]
    pub(crate) fn push_integer(&self, value: i64) {
        self.push_plain(value as u64, INTEGER);
    }

    #[inline]
    pub(crate) fn push_number(&self, value: f64) {
        self.push_plain(value.to_bits(), FLOAT);
    }

    #[inline]
    pub(crate) fn push_handle(&self, handle: u64) {
        self.push_plain(handle, LIGHT_USERDATA);
    }

    #[inline(always)]
    fn push_plain(&self, bits: u64, tag: u8) {
        // SAFETY: the callers above pass only tags that are valid with any bits.
        unsafe { self.push_slot(Slot { bits: MaybeUninit::new(bits), tag }) };
    }

    /// Pushes the value at `index` again, or nil if there is none.
    #[inline]
    pub(crate) fn push_copy(&self, index: c_int) {
        // SAFETY: the value is nil, or is on this stack already.
        unsafe { self.push_slot(self.read(index)) };
    }

    /// # Safety
    ///
    /// `value` is a live value of this state.
    #[inline(always)]
    pub(super) unsafe fn push_slot(&self, value: Slot) {
        let [_, top, limit] = self.bounds();
        assert!(top < limit, "Lua's stack has no room");
        // SAFETY: `top` is under the call's limit, so it is inside the stack. The collector needs no
        // barrier for a write to a stack.
        unsafe {
            ((*top).bits, (*top).tag) = (value.bits, value.tag);
            (*self.state.cast::<StateHead>()).top = top.add(1);
        }
    }

    #[inline]
    pub(crate) fn pop(&self, count: c_int) {
        self.check_exchange(count, 0);
        // SAFETY: the values are this call's own and not lent out. Rust marks none as to be closed.
        unsafe {
            let top = &mut (*self.state.cast::<StateHead>()).top;
            *top = top.sub(count as usize);
        }
    }

    /// Removes the value at `index`, if there is one, and moves those above it down.
    #[inline]
    pub(crate) fn remove(&self, index: c_int) {
        let Some(mut slot) = self.slot(index) else { return };
        assert!(self.absolute(index) > self.lent.get(), "that Lua value is lent out");
        // SAFETY: every slot from this one to the top holds a value of this call, and none is lent
        // out. They move field by field, as Lua has just written them: a wider read would stall.
        unsafe {
            let head = self.state.cast::<StateHead>();
            let last = (*head).top.sub(1);
            (*head).top = last;
            while slot < last {
                (*slot).bits = (&raw const (*slot.add(1)).bits).read_volatile();
                (*slot).tag = (*slot.add(1)).tag;
                slot = slot.add(1);
            }
        }
    }
}
