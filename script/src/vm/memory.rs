//! Lua's allocator: it counts, it limits, and it numbers objects.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::ffi::{c_int, c_void};

use mimalloc::MiMalloc;
use mlua_sys::{LUA_TFUNCTION, LUA_TTABLE, LUA_TTHREAD, LUA_TUSERDATA};

/// The memory limit of each state.
pub(crate) const MAX_BYTES: u64 = 256_000_000;

/// The header in front of every block. c/user.h reads `serial`.
#[repr(C, align(8))]
#[derive(Clone, Copy)]
struct Header {
    /// The collector's cycle in which the block was made.
    cycle: u32,
    serial: u32,
}

/// The last serial number given to a table, function or coroutine, and to a userdata. Objects are
/// hashed by these numbers, and not by their addresses.
pub(crate) type Serials = [u32; 2];

/// One state's heap.
#[derive(Default)]
pub(crate) struct Memory {
    /// Private, because `allocate` relies on its being within the limit.
    total: Cell<u64>,
    /// Bytes ever asked for, and the number of requests.
    pub(crate) allocated: Cell<u64>,
    pub(crate) allocations: Cell<u64>,
    pub(crate) frees: Cell<u64>,
    /// The part of `total` that is older than this cycle.
    old: Cell<u64>,
    cycle: Cell<u32>,
    /// Tables, functions and coroutines are numbered apart from userdata, so that no choice of
    /// bindings or collector changes the order of `pairs`.
    serials: Cell<Serials>,
    serials_aside: Cell<Serials>,
}

impl Memory {
    /// Bytes in use, live or not.
    pub(crate) fn total(&self) -> u64 {
        self.total.get()
    }

    /// Starts the next cycle. Returns the bytes that lived through the whole of the last one.
    pub(crate) fn turn_cycle(&self) -> u64 {
        self.cycle.update(|it| it.wrapping_add(1));
        self.old.replace(self.total.get())
    }

    /// Numbers new objects from `serials` on, and returns the numbers that were in use.
    pub(crate) fn swap_serials(&self, serials: Serials) -> Serials {
        self.serials.replace(serials)
    }

    /// The number of the newest table, function or coroutine.
    pub(crate) fn last_serial(&self) -> u32 {
        self.serials.get()[0]
    }

    /// Runs `work`, whose objects are framelab's own. They are numbered apart from the mod's, so the
    /// order of `pairs` does not depend on them.
    pub(crate) fn aside<T>(&self, work: impl FnOnce() -> T) -> T {
        const FIRST: u32 = 1 << 31;
        let own = self.serials.replace(self.serials_aside.get().map(|it| it | FIRST));
        let result = work();
        self.serials_aside.set(self.serials.replace(own));
        result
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

/// A `lua_Alloc`. For a new block, `old_size` is the type of its object.
///
/// # Safety
///
/// `memory` points to a [`Memory`]. `block` is null, or came from here and has `old_size` bytes.
pub(super) unsafe extern "C" fn allocate(
    memory: *mut c_void,
    block: *mut c_void,
    old_size: usize,
    new_size: usize,
) -> *mut c_void {
    let (kind, old_size) = (old_size as c_int, if block.is_null() { 0 } else { old_size });
    // SAFETY: `Vm::new` gave Lua this pointer, and its target outlives the state.
    let memory = unsafe { &*memory.cast::<Memory>() };
    let growth = new_size.saturating_sub(old_size) as u64;
    if growth > MAX_BYTES - memory.total.get() || new_size + old_size == 0 {
        return std::ptr::null_mut();
    }
    // SAFETY: both sizes are within the memory limit, far below `isize::MAX`.
    let layout = |size| unsafe { Layout::from_size_align_unchecked(size + size_of::<Header>(), 8) };
    let start = block.cast::<Header>().wrapping_sub(1);
    // SAFETY: every block from here has a header in front.
    let header = if block.is_null() { memory.new_header(kind) } else { unsafe { start.read() } };
    // SAFETY: no layout is empty, and an old block was allocated at `start` with its old layout.
    let moved = unsafe {
        if new_size == 0 {
            memory.frees.update(|it| it + 1);
            MiMalloc.dealloc(start.cast(), layout(old_size));
            memory.note_resize(header, old_size as u64, 0);
            return std::ptr::null_mut();
        } else if block.is_null() {
            MiMalloc.alloc(layout(new_size))
        } else {
            MiMalloc.realloc(start.cast(), layout(old_size), layout(new_size).size())
        }
    };
    let Some(moved) = std::ptr::NonNull::new(moved.cast::<Header>()) else {
        return std::ptr::null_mut();
    };
    memory.note_resize(header, old_size as u64, new_size as u64);
    // SAFETY: the allocation is aligned for a header, and has `new_size` bytes after it.
    unsafe {
        moved.write(header);
        moved.add(1).as_ptr().cast()
    }
}
