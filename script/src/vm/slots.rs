//! Numbers and handles, read and pushed straight on Lua's stack.
//!
//! Through Lua's interface each takes two calls, which are most of a vector's cost. c/user.h does
//! not compile unless Lua is laid out as it is here.

use std::ffi::c_int;
use std::mem::MaybeUninit;

use super::{Stack, Value};

const LIGHT_USERDATA: u8 = 2;
const INTEGER: u8 = 3;
const FLOAT: u8 = 19;

#[repr(C)]
#[derive(Clone, Copy)]
struct Slot {
    bits: u64,
    tag: u8,
}

/// The start of a `lua_State`.
#[repr(C)]
struct Head {
    _header: [u8; 16],
    top: *mut Slot,
    _globals: *const (),
    /// The running call, whose first field is its function's slot.
    call: *const *mut Slot,
}

impl<'a> Stack<'a> {
    /// A negative `index` counts from the top. Past the top, it is nil.
    #[inline(always)]
    pub(crate) fn get(self, index: c_int) -> Value<'a> {
        if index <= 0 {
            return self.get_by_interface(index);
        }
        // SAFETY: the slots between the function and the top hold values, and the bits are read
        // only of those types that set them all.
        unsafe {
            let head = self.state.cast::<Head>();
            let slot = (*(*head).call).wrapping_add(index as usize);
            if slot >= (*head).top {
                return Value::Nil;
            }
            match (*slot).tag {
                LIGHT_USERDATA => Value::Handle((*slot).bits),
                FLOAT => Value::Number(f64::from_bits((*slot).bits)),
                INTEGER => Value::Number((*slot).bits as i64 as f64),
                _ => self.get_by_interface(index),
            }
        }
    }

    #[inline]
    pub(crate) fn push_number(self, value: f64) {
        self.push_slot(value.to_bits(), FLOAT);
    }

    #[inline]
    pub(crate) fn push_handle(self, handle: u64) {
        self.push_slot(handle, LIGHT_USERDATA);
    }

    /// Removes the first argument, if there is one.
    #[inline]
    pub(crate) fn remove_first(self) {
        // SAFETY: values move down within the running call's own slots, none of which is to be
        // closed. They are moved field by field, as Lua has just written them.
        unsafe {
            let head = self.state.cast::<Head>();
            let (mut slot, last) = ((*(*head).call).add(1), (*head).top.sub(1));
            if slot <= last {
                (*head).top = last;
            }
            while slot < last {
                let bits = slot.add(1).cast::<MaybeUninit<u64>>().read_volatile();
                slot.cast::<MaybeUninit<u64>>().write(bits);
                (*slot).tag = (*slot.add(1)).tag;
                slot = slot.add(1);
            }
        }
    }

    #[inline(always)]
    fn push_slot(self, bits: u64, tag: u8) {
        // SAFETY: there is room on the stack, and the collector has no interest in these types.
        unsafe {
            let top = &mut (*self.state.cast::<Head>()).top;
            ((**top).bits, (**top).tag) = (bits, tag);
            *top = top.add(1);
        }
    }
}
