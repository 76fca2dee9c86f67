//! Lua's allocator: it counts, it limits, and it numbers objects.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::ffi::{c_int, c_void};

use mimalloc::MiMalloc;
use mlua_sys::{LUA_TFUNCTION, LUA_TTABLE, LUA_TTHREAD, LUA_TUSERDATA};

/// For each mod.
pub(crate) const MOST_BYTES: u64 = 256_000_000;

/// In front of every block. c/user.h reads `serial`.
#[repr(C, align(8))]
#[derive(Clone, Copy)]
struct Header {
    /// The collector's cycle in which the block was made.
    cycle: u32,
    serial: u32,
}

/// How many objects have been made that can be hashed by their number: those of Lua, and userdata.
pub(crate) type Serials = [u32; 2];

/// One state's heap.
#[derive(Default)]
pub(crate) struct Memory {
    /// Bytes in use, live or not.
    pub(crate) total: Cell<u64>,
    /// Bytes ever asked for, and how many times.
    pub(crate) allocated: Cell<u64>,
    pub(crate) allocations: Cell<u64>,
    pub(crate) frees: Cell<u64>,
    /// The part of `total` that is older than this cycle.
    old: Cell<u64>,
    cycle: Cell<u32>,
    /// Tables, functions and coroutines are numbered apart from userdata, so that no choice of
    /// bindings or collector changes the order of `pairs`.
    serials: Cell<Serials>,
}

impl Memory {
    /// Starts the next cycle. Gives the bytes that lived through the whole of the last one.
    pub(crate) fn turn_cycle(&self) -> u64 {
        self.cycle.update(|it| it.wrapping_add(1));
        self.old.replace(self.total.get())
    }

    /// Numbers objects on from `serials`, and gives where they had got to.
    pub(crate) fn swap_serials(&self, serials: Serials) -> Serials {
        self.serials.replace(serials)
    }

    fn new_header(&self, kind: c_int) -> Header {
        let (mut serials, cycle) = (self.serials.get(), self.cycle.get());
        let series = match kind {
            LUA_TTABLE | LUA_TFUNCTION | LUA_TTHREAD => 0,
            LUA_TUSERDATA => 1,
            _ => return Header { cycle, serial: 1 },
        };
        serials[series] = serials[series].wrapping_add(1);
        self.serials.set(serials);
        Header { cycle, serial: serials[series] }
    }

    fn note_resize(&self, header: Header, old_size: u64, new_size: u64) {
        self.total.update(|it| it + new_size - old_size);
        if header.cycle != self.cycle.get() {
            self.old.update(|it| it + new_size - old_size);
        }
        if new_size > old_size {
            self.allocated.update(|it| it + new_size - old_size);
            self.allocations.update(|it| it + 1);
        }
    }
}

/// A `lua_Alloc`, whose user data is a [`Memory`]. For a new block, `old_size` is its kind.
pub(super) unsafe extern "C" fn allocate(
    memory: *mut c_void,
    block: *mut c_void,
    old_size: usize,
    new_size: usize,
) -> *mut c_void {
    let (kind, old_size) = (old_size as c_int, if block.is_null() { 0 } else { old_size });
    // SAFETY: the memory outlives its state, and a block is one that we gave, of `old_size` bytes
    // after its header. Sizes are below the limit, so they make valid layouts.
    unsafe {
        let memory = &*memory.cast::<Memory>();
        let growth = new_size.saturating_sub(old_size) as u64;
        if growth > MOST_BYTES - memory.total.get() || new_size + old_size == 0 {
            return std::ptr::null_mut();
        }
        let layout = |size| Layout::from_size_align_unchecked(size + size_of::<Header>(), 8);
        let start = block.cast::<Header>().wrapping_sub(1);
        let header = if block.is_null() { memory.new_header(kind) } else { start.read() };
        let moved = if new_size == 0 {
            memory.frees.update(|it| it + 1);
            MiMalloc.dealloc(start.cast(), layout(old_size));
            memory.note_resize(header, old_size as u64, 0);
            return std::ptr::null_mut();
        } else if block.is_null() {
            MiMalloc.alloc(layout(new_size))
        } else {
            MiMalloc.realloc(start.cast(), layout(old_size), layout(new_size).size())
        };
        let Some(moved) = std::ptr::NonNull::new(moved.cast::<Header>()) else {
            return std::ptr::null_mut();
        };
        moved.write(header);
        memory.note_resize(header, old_size as u64, new_size as u64);
        moved.add(1).as_ptr().cast()
    }
}
